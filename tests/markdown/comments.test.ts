import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeComments } from '../../src/markdown/index.js';

const KEPT = [
  'Plain words',
  'Write `%%i` or ``a ` <!-- b -->``',
  '```bat\nfor %%f in (*) do echo %%f\n```',
  '- item\n\n  ~~~\n  <!-- note -->\n  ~~~',
  '| a |\n|---|\n| `%%` |',
  'A lone ` tick',
  '100\\%% sure',
];
const PRIVATE = [
  'a %%hush%% b',
  '<!-- hush -->',
  '%%\nhush\n\n```\nhush\n```\n%%',
  '%%\n```\nhush\n%%',
  'text <!-- hush\n\nhush --> more',
  '<div>` <!-- hush --> `</div>',
  '> quote %%hush `x` %%',
  '| a | b |\n|---|---|\n| ` | <!-- hush --> ` |',
];

test('in any mix, comments go, code stays, and lines keep their numbers', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...KEPT, ...PRIVATE)), (blocks) => {
      const text = blocks.join('\n\n');
      const result = removeComments(text, 'a.md');
      expect(result).not.toContain('hush');
      for (const block of blocks.filter((one) => KEPT.includes(one))) expect(result).toContain(block);
      expect(result.split('\n')).toHaveLength(text.split('\n').length);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each(['%%', '<!--'])('a %s that never ends is refused with its line', (opener) => {
  expect(() => removeComments(`One\n\n${opener} private`, 'a.md')).toThrow('a.md, line 3');
});
