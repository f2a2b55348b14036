/** The values of YAML that starts at `firstLine` of the file `name`. Every scalar is text, and a key with no value is null. */
export async function readYaml(text: string, name: string, firstLine = 1): Promise<unknown> {
  const { plainValues } = await import('./plain.js');
  try {
    return plainValues(text);
  } catch {
    // The editor's parser is five times slower, but it words a fault well and expands aliases within a limit.
    return (await loadYamlEditor()).parseYaml(text, name, firstLine).values;
  }
}

/** The parser that keeps comments and knows each key's line. */
export function loadYamlEditor(): Promise<typeof import('./document.js')> {
  return import('./document.js');
}
