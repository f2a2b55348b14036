/** Colour codes come along with a pasted error. Node's function for this is slow to compile in a hook. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it starts what is removed
  return text.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, '');
}
