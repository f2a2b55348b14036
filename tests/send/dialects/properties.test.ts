import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { mayBeMarkdown, unmarkedLines } from '../../../src/send/dialects/lines.js';
import { mattermost } from '../../../src/send/dialects/markdown.js';
import { parseLines } from '../../../src/send/dialects/parse.js';
import { write } from '../../../src/send/dialects/write.js';
import { DIALECTS, partsOf, say } from './say.js';

const RUNS = { seed: 6, numRuns: 300 };
const PIECES = [
  ...[' ', ' ', '\n', '\n\n', '\n- ', '\n  - ', '\n1. ', '\n> ', '\n# ', '\n```\n', '\n    ', '\n|a|b|\n|-|-|\n|', '|'],
  ...['*', '**', '_', '~~', '`', '\\', '<', '>', '&', '&amp;', '[', ']', '!', '%', '😀', '한글', '$', '=', '-'],
  ...[' @all ', ' @everyone ', ' @here ', '<!channel>', '<users/all>', '<@123>', ' @room ', ' &#64;all '],
  ...['[@here x](https://a.example/a_b)', ' https://a.example/_a_ ', ' 낱말 ', ' 낱말 ', '**낱말%**가'],
];
const textsOf = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength, size: 'max' }).map((list) => list.join('').trim());
const texts = textsOf(PIECES, 80);
const reader = markdownIt({ html: true, breaks: true });

function expectBalanced(html: string) {
  const open: string[] = [];
  const rest = html.replace(/<(\/?)(b|i|s|a|p|br|pre|code|blockquote)(?: \w+="[^"<>]*")?>/g, (_, closes, tag) => {
    if (closes) expect(open.pop()).toBe(tag);
    else if (tag !== 'br') open.push(tag);
    return '';
  });
  expect(open).toEqual([]);
  expect(rest).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
}

test.each(DIALECTS)('every %s part fits, stands alone and pings nobody, and no word is lost', async (dialect) => {
  const property = fc.asyncProperty(
    texts,
    fc.integer({ min: 120, max: 400 }),
    fc.boolean(),
    async (text, most, plain) => {
      const parts = await partsOf(text, dialect, most, { plain, subject: '@all <@1>' });
      for (const part of parts) {
        expect(part.text.length).toBeLessThanOrEqual(most);
        expect(part.text.trim()).not.toBe('');
        expect(part.text).not.toMatch(/\p{Cs}/u);
        if (dialect === 'html' || dialect === 'telegram') expectBalanced(part.html ?? part.text);
        if (/slack|discord|google/.test(dialect)) expect((part.text.match(/^```/gm) ?? []).length % 2).toBe(0);
        if (dialect === 'html') expect(part.text + part.html).not.toContain('@room');
        else if (dialect !== 'plain') expect(part.text).not.toMatch(/@(all|here|everyone)|<@\d|<users\//);
        if (dialect === 'slack') expect(part.text).not.toMatch(/<(?!https:)/);
      }
      expect(
        parts
          .map((part) => part.text)
          .join('')
          .split('낱말').length,
      ).toBe(text.split('낱말').length);
    },
  );
  await fc.assert(property, RUNS);
});

test.each(['mattermost', 'teams'] as const)(
  'a Markdown reader shows plain text for %s as it was typed',
  async (dialect) => {
    const squeezed = (text: string) => text.replace(/[\s\u200b]/g, '');
    const property = fc.asyncProperty(texts, async (text) => {
      const shown = reader.render(await say(text, dialect, { plain: true })).replace(/<\/?(p|br|a)\b[^>]*>/g, '');
      expect(squeezed(shown)).toBe(squeezed(reader.utils.escapeHtml(text)));
    });
    await fc.assert(property, RUNS);
  },
);

test('a Markdown reader shows no stray mark, however styles meet', () => {
  const span = fc.record({
    text: fc.constantFrom('가', '50%', '(a)', ' b ', '😀'),
    styles: fc.subarray(['bold', 'italic', 'strike'] as const as ('bold' | 'italic' | 'strike')[]),
  });
  const property = fc.property(fc.array(span, { maxLength: 6 }), (spans) => {
    expect(reader.render(write([{ spans }], mattermost))).not.toMatch(/[*~]/);
  });
  fc.assert(property, { ...RUNS, numRuns: 2000 });
});

test('a text that skips the parser reads as the parser would read it', () => {
  const pieces = [
    'a',
    '가',
    '1',
    '.',
    ')',
    ' ',
    '\n',
    '\n\n',
    '_',
    '~',
    '&',
    ';',
    '#',
    '-',
    ':',
    '!',
    ']',
    '\u3000',
    'https://a.b/c',
  ];
  const property = fc.property(textsOf(pieces, 10), (text) => {
    fc.pre(!mayBeMarkdown(text));
    expect(write(unmarkedLines(text), mattermost)).toBe(write(parseLines(text, true), mattermost));
  });
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});
