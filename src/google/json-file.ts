import { MIB, readText } from '../core/index.js';

/** The content of a credential file, or undefined if it is not JSON. The parser's own error would quote the file. */
export function readJsonFile(path: string): unknown {
  const text = readText(path, MIB);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
