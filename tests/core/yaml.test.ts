import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from '../../src/core/yaml/document.js';
import { readYaml } from '../../src/core/yaml/read.js';

const WORDS = [
  'a',
  'b',
  '김민수',
  '0123',
  '1e3',
  'true',
  '~',
  'null',
  'Null',
  '',
  'a b',
  '#x',
  'x: y',
  '__proto__',
  '<<',
  "it's",
];
const PIECES = [
  ...WORDS,
  ': ',
  ':',
  '- ',
  '\n',
  '\n  ',
  '\n    ',
  ' ',
  '[',
  ']',
  '{',
  '}',
  ', ',
  '"',
  "'",
  ' # c',
  '|',
  '>-',
];
const word = fc.constantFrom(...WORDS);
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 3 }, word, fc.constant(null), fc.array(tie('tree')), fc.dictionary(word, tie('tree'))),
}));

test('a file reads as the editor of the settings sees it', async () => {
  const style = fc.record({ collectionStyle: fc.constantFrom('block', 'flow'), lineWidth: fc.constantFrom(0, 20) });
  await fc.assert(
    fc.asyncProperty(tree, style, async (value, options) => {
      const text = stringify(value, options);
      expect(JSON.stringify(await readYaml(text, 'f'))).toBe(JSON.stringify(parseYaml(text, 'f').values));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('so does whatever is typed under a key', async () => {
  const typed = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((pieces) => `key: ${pieces.join('')}\n`);
  await fc.assert(
    fc.asyncProperty(typed, async (text) => {
      const outcome = async (read) => read().then(JSON.stringify, () => 'refused');
      const edited = await outcome(async () => parseYaml(text, 'f').values);
      // The two differ only in what they call a key that is empty, and in a few things that the editor alone refuses.
      fc.pre(edited !== 'refused' && !edited.includes('"":'));
      expect(await outcome(() => readYaml(text, 'f'))).toBe(edited);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('aliases are expanded, unless they would fill the memory', async () => {
  expect(await readYaml('a: &team [x]\nb: *team', 'f')).toEqual({ a: ['x'], b: ['x'] });
  const doubling = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`);
  await expect(readYaml(['k0: &k0 x', ...doubling].join('\n'), 'f')).rejects.toThrow('alias that cannot be expanded');
});

test('what follows a second --- is refused, and not dropped', async () => {
  await expect(readYaml('a: b\n---\nc: d\n', 'f')).rejects.toThrow(/line 2: .* a second document/);
  for (const text of ['---\na: b\n', 'a: b\n---\n', 'a: b\r\n---\r\n\r\n# the end\r\n']) {
    expect(await readYaml(text, 'f')).toEqual({ a: 'b' });
    expect(parseYaml(text, 'f').document.toString()).toContain('a: b');
  }
});
