import type { LanguageFn } from 'highlight.js';

/** By the names that a fence may give. Each loads by itself, so a page pays only for those that it uses. */
const GRAMMARS: Record<string, () => Promise<{ default: LanguageFn }>> = {
  'bash sh shell zsh': () => import('highlight.js/lib/languages/bash'),
  'c h': () => import('highlight.js/lib/languages/c'),
  'cpp c++ cc hpp': () => import('highlight.js/lib/languages/cpp'),
  'csharp cs c#': () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  'diff patch': () => import('highlight.js/lib/languages/diff'),
  'dockerfile docker': () => import('highlight.js/lib/languages/dockerfile'),
  'dos bat cmd batch': () => import('highlight.js/lib/languages/dos'),
  'go golang': () => import('highlight.js/lib/languages/go'),
  'ini toml': () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  'javascript js jsx mjs cjs': () => import('highlight.js/lib/languages/javascript'),
  'json jsonc json5 jsonl': () => import('highlight.js/lib/languages/json'),
  'kotlin kt': () => import('highlight.js/lib/languages/kotlin'),
  'makefile make': () => import('highlight.js/lib/languages/makefile'),
  'markdown md': () => import('highlight.js/lib/languages/markdown'),
  nginx: () => import('highlight.js/lib/languages/nginx'),
  php: () => import('highlight.js/lib/languages/php'),
  'powershell ps1 pwsh': () => import('highlight.js/lib/languages/powershell'),
  'python py': () => import('highlight.js/lib/languages/python'),
  r: () => import('highlight.js/lib/languages/r'),
  'ruby rb': () => import('highlight.js/lib/languages/ruby'),
  'rust rs': () => import('highlight.js/lib/languages/rust'),
  'sql mysql postgresql': () => import('highlight.js/lib/languages/sql'),
  swift: () => import('highlight.js/lib/languages/swift'),
  'typescript ts tsx': () => import('highlight.js/lib/languages/typescript'),
  'xml html svg vue': () => import('highlight.js/lib/languages/xml'),
  'yaml yml': () => import('highlight.js/lib/languages/yaml'),
};

/** Some grammars take quadratic time, so longer blocks and lines stay plain. */
const LONGEST_BLOCK = 12_000;
const LONG_LINE = /^.{500}/m;
const MOST_REMEMBERED = 2_000_000;

const remembered = new Map<string, string>();
let rememberedLength = 0;

/** The code as HTML, unless its language is unknown or it is too long. */
export async function highlight(code: string, name: string): Promise<string | undefined> {
  const [language, load] = Object.entries(GRAMMARS).find(([names]) => names.split(' ').includes(name)) ?? [];
  if (!language || !load || code.length > LONGEST_BLOCK || LONG_LINE.test(code)) return undefined;
  const key = `${name} ${code}`;
  const known = remembered.get(key);
  if (known !== undefined) return known;

  const { default: highlighter } = await import('highlight.js/lib/core');
  if (!highlighter.getLanguage(language)) highlighter.registerLanguage(language, (await load()).default);
  const { value } = highlighter.highlight(code, { language, ignoreIllegals: true });
  rememberedLength += key.length + value.length;
  if (rememberedLength > MOST_REMEMBERED) {
    remembered.clear();
    rememberedLength = 0;
  }
  remembered.set(key, value);
  return value;
}
