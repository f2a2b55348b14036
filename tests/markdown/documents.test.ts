import fc from 'fast-check';
import { expect, test } from 'vitest';
import { documentParser, plainText, referencesOf, removeComments } from '../../src/markdown/index.js';

const parse = (text) => documentParser().parse(text, {});
const html = (text) => documentParser().render(text).replaceAll('\n', '');
const seen = (text) => plainText(parse(text)).replace(/\s+/g, ' ').trim();

test.each([
  ['2026. 3. 5. 회의', '<p>2026. 3. 5. 회의</p>'],
  ['- 2026. 3. 5. 회의', '<li>2026. 3. 5. 회의</li>'],
  ['https://example.com/a에서 봅니다', '<a href="https://example.com/a">https://example.com/a</a>에서'],
  ['https://example.com/wiki/서울 참고', '>https://example.com/wiki/서울</a>'],
  ['see notes.md', '<p>see notes.md</p>'],
  ['List<Order>, Box<B> and <script>', 'List&lt;Order&gt;, Box&lt;B&gt; and &lt;script&gt;'],
  ['| a | b |\n|-|-|\n| [[x|y]] | z |', '<td><a href="wikilink:x">y</a></td><td>z</td>'],
  ['| a | b |\n|-|-|\n| [[x\\|y]] | z |', '<td><a href="wikilink:x">y</a></td><td>z</td>'],
  ['`[[x|y]]`\n\n    [[x|y]]', '<code>[[x|y]]</code></p><pre><code>[[x|y]]'],
  ['if [[ -f x ]] and ^[a-z]', '<p>if [[ -f x ]] and ^[a-z]</p>'],
  ['[[1]](https://example.com)', '<a href="https://example.com">[1]</a>'],
  [
    '> [!tip]+ **Why**\n> so',
    '<details data-callout="tip" open=""><summary><strong>Why</strong></summary><p>so</p></details>',
  ],
  ['- [x](https://example.com)', '<li><a href'],
])('%j is read as its writer meant it', (text, expected) => {
  expect(html(text)).toContain(expected);
});

test('search gets the words that a reader sees, and no others', () => {
  expect(seen('> [!NOTE]\n> - [x] done[^1]\n\n[^1]: why')).toBe('done why');
  expect(seen('<div>a&amp;b<br>c<style>p{}</style></div>\n<script>\nhidden()\n</script>')).toBe('a&b c');
  expect(seen('a <script>hidden()</script> List<Order> [[target|label]]')).toBe('a List<Order> label');
});

test('every kind of link and image is found, under one key however it is written', () => {
  const { images, links } = referencesOf(
    parse(
      '[[Why?#Part|x]] ![[note]] ![[50% a.png|300]] [a](b%20c.md?x#y) <a href="d&amp;e.md#f">g</a> [[#Here]][^1]\n\n[^1]: ![](h.png)',
    ),
  );
  expect([...links]).toEqual(['wikilink:Why?', 'wikilink:note', 'b c.md', 'd&e.md']);
  expect([...images]).toEqual(['wikilink:50% a.png', 'h.png']);
});

test('code in a footnote or a callout title keeps what looks like a comment', () => {
  const text = '[^1]: `%%i`\n\n> [!note] `%%j`\n\ntext[^1] ';
  expect(removeComments(`${text}%%private%%`, 'a.md')).toBe(text);
});

test('whatever is written, every token that opens is closed', () => {
  const piece = fc.constantFrom(
    '\n',
    '\n\n',
    '> ',
    '[!note]',
    '- ',
    '[x] ',
    '[[a|b]]',
    '![[',
    ']]',
    '[^1]',
    ': ',
    '|',
    '|-|',
    '*',
    '<script>',
    '</script>',
    'a',
  );
  const balanced = (pieces) => {
    const open = [];
    for (const { nesting, tag, content } of parse(pieces.join('')).flatMap((block) => block.children ?? block)) {
      expect(content).not.toContain('\0');
      if (nesting === 1) open.push(tag);
      if (nesting === -1) expect(open.pop()).toBe(tag);
    }
    expect(open).toEqual([]);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), balanced), { seed: 4, numRuns: 2000 });
});

test.each(['[[', '![[a', '[^', '> [!a]\n', '<a ', '<script>', 'http://', '*a', '[a](', '<div><img '])(
  'a long run of %j is read quickly',
  (piece) => {
    const started = performance.now();
    const tokens = parse(`[^1]: note\n\n${piece.repeat(20_000)}`);
    plainText(tokens);
    referencesOf(tokens);
    expect(performance.now() - started).toBeLessThan(5000);
  },
);
