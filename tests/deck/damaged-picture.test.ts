import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';

test('a picture whose header has an entry of no length is refused, and does not hang the build', async () => {
  const { waybill, write } = scratchHome();
  write({ 'talk.md': '# Talk\n\n## One\n\n![](a.png)\n', 'a.png': Buffer.from('icns\0\0\0\x10is32\0\0\0\0') });
  expect(await waybill('deck', 'build', 'talk.md')).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('line 5'),
  });
});
