import { expect, test } from 'vitest';
import { DIALECTS, partsOf, say } from './say.js';

test.each([
  ['slack', '*중요*\u200b합니다 _a_ ~b~ `c` <https://a.example/|d> List&lt;T&gt;'],
  ['google-chat', '*중요*\u200b합니다 _a_ ~b~ `c` <https://a.example/|d> List<T>'],
  ['telegram', '<b>중요</b>합니다 <i>a</i> <s>b</s> <code>c</code> <a href="https://a.example/">d</a> List&lt;T&gt;'],
  ['discord', '**중요**합니다 *a* ~~b~~ `c` [d](https://a.example/) List\\<T>'],
  ['teams', '**중요**합니다 *a* ~~b~~ c [d](https://a.example/) List\\<T>'],
  ['plain', '중요합니다 a ~~b~~ c d (https://a.example/) List<T>'],
] as const)('styles are spelled as %s spells them', async (dialect, expected) => {
  expect(await say('**중요**합니다 *a* ~~b~~ `c` [d](https://a.example/) List<T>', dialect)).toBe(expected);
});

test.each([
  '3~5시, 10~20명',
  '__init__.py and __name__',
  '2*3*4, x**2 + y**2, 가로*세로*높이',
  'a_b_c',
  'src/*.ts, lib/*.js and src/**/a/**/b',
  String.raw`C:\Users\_kim\.ssh C:\Program Files\.cache \\server\share\_x`,
  'https://a.example/_x_/__y__?a=1&copy=2',
  '2025. 1. 2. 회의\n2025. 1. 3. 배포',
  '[TODO]: 배포',
  '[PR]: https://a.example/1',
  '[a](javascript:alert(1)) [b](./b.md)',
  'one\ntwo',
  '#',
])('%j comes through as typed', async (text) => {
  expect(await say(text, 'plain')).toBe(text);
});

test('lists, tasks, quotes and headings keep their shape', async () => {
  expect(await say('# T\n1. a\n   - b\n1. c\n\n- [x] d\n- [ ] e\n\n> q\n\n![f](https://a.example/f)', 'telegram')).toBe(
    '<b>T</b>\n\n1. a\n    ◦ b\n2. c\n\n☑ d\n☐ e\n\n<blockquote>q</blockquote>\n\n<a href="https://a.example/f">f</a>',
  );
});

test('a table lines up with Hangul at double width, and loses no cell', async () => {
  const table = '| 이름 | n |\n|---|--:|\n| a | 10 |';
  expect(await say(table, 'slack')).toBe('```\n이름 |  n\n-----+---\na    | 10\n```');
  expect(await say(`${table} extra |`, 'plain')).toBe('이름 | n\na | 10 | extra');
});

test('a bold address ends where its marks do', async () => {
  expect(await say('**https://a.example/d**에서', 'telegram')).toBe(
    '<b><a href="https://a.example/d">https://a.example/d</a></b>에서',
  );
});

test('the subject is a bold first line, and is text', async () => {
  expect(await say('b', 'telegram', { subject: '<i> *a* @kim' })).toBe('<b>&lt;i&gt; *a* @\u200bkim</b>\nb');
});

test.each(DIALECTS)('addresses and code stay usable in %s, and an empty text gives nothing', async (dialect) => {
  expect(await say('kim_a@here.example', dialect)).toContain('kim_a@here.example');
  expect(await say('`npm i @types/node`', dialect)).toContain('npm i @types/node');
  expect(await say('see https://a.example/a_b_c.', dialect)).toContain('https://a.example/a_b_c');
  expect(await partsOf('', dialect)).toEqual([]);
});

test('code and styles are reopened, and lists keep counting, across parts', async () => {
  const texts = async (text: string, most: number) =>
    (await partsOf(text, 'discord', most)).map((part) => part.text.trim());
  expect(await texts('```js\naaaa\n  bb\ncccc\n```', 19)).toEqual(['```js\naaaa\n  bb\n```', '```js\ncccc\n```']);
  expect(await texts('**aaaa bbbb cccc**', 14)).toEqual(['**aaaa bbbb**', '**cccc**']);
  expect(await texts('1. aaaa\n1. bbbb', 10)).toEqual(['1\\. aaaa', '2\\. bbbb']);
  expect(await texts('👨‍👩‍👧'.repeat(3), 20)).toEqual(['👨‍👩‍👧'.repeat(2), '👨‍👩‍👧']);
});

test('parts are well filled, and a link longer than a part is still delivered', async () => {
  const parts = await partsOf(`intro\n\n${'가나다 '.repeat(2000)}`.trim(), 'slack', 1000);
  expect(Math.min(...parts.slice(0, -1).map(({ text }) => text.length))).toBeGreaterThan(900);
  const address = `https://a.example/${'x'.repeat(300)}`;
  expect((await partsOf(address, 'plain', 100)).map(({ text }) => text).join('')).toBe(address);
});
