import { invalid, readYaml } from '../core/index.js';

export interface Source {
  /** Front matter by lower-cased key. Every scalar is text, and a key with no value is null. */
  meta: Record<string, unknown>;
  /** The text with blank lines in place of its front matter, so that line numbers still hold. */
  body: string;
}

const FRONT_MATTER = /^(\s*)---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const STARTS_WITH_KEY = /^(?:[ \t]*(?:#[^\n]*)?\n)*(?:[ \t]*["']?[\p{L}\p{N}_$-][^\n:]*:(?:\s|$)|$)/u;

/** Takes normalized text. Two rules with prose between them are not front matter. */
export async function splitFrontMatter(text: string, name: string): Promise<Source> {
  const [block, before = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  if (block === undefined || !STARTS_WITH_KEY.test(yaml)) return { meta: {}, body: text };
  const values = (await readYaml(yaml, name, before.split('\n').length + 1)) ?? {};
  if (typeof values !== 'object')
    throw invalid(`The front matter of ${name} is not keys and values.`, 'Write it as "key: value" lines.');
  return {
    meta: Object.fromEntries(Object.entries(values).map(([key, value]) => [key.toLowerCase(), value])),
    body: block.replace(/[^\n]/g, '') + text.slice(block.length),
  };
}
