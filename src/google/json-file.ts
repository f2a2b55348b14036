import { MIB, readText } from '../core/index.js';

/** The content of a credential file. The parser's own error would quote the file. */
export function readJsonFile(path: string, refuse: (path: string, fault: string) => Error): Record<string, unknown> {
  const text = readText(path, MIB);
  try {
    return Object(JSON.parse(text));
  } catch {
    throw refuse(path, text.trim() ? 'is not valid JSON' : 'is empty');
  }
}
