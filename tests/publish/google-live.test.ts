import { expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';

const { WAYBILL_LIVE_GOOGLE_TOKEN: token, WAYBILL_LIVE_GOOGLE_VIEWER: viewer } = process.env;

// The only test that calls Google. It leaves an empty folder called waybill in that account's Drive.
test.skipIf(!token || !viewer)(
  'a real Doc is published, left alone, updated, verified and removed',
  { timeout: 300_000 },
  async () => {
    const { env, write, waybill } = scratchHome({
      people: [{ name: 'Viewer', email: viewer }],
      publish: { to: ['gdocs'], targets: { gdocs: { provider: 'google-docs' } } },
    });
    env.GOOGLE_ACCESS_TOKEN = token;
    const text =
      '# waybill 시험\n\n**굵게**와 `code`.[^1]\n\n1. one\n   - nested\n\n| a | b |\n|---|---|\n| 가 | 2 |\n\n```\n  indented\n```\n\n[^1]: A note.\n';
    const publish = () => waybill('publish', 'doc', 'plan.md', '--viewers', 'Viewer');
    write({ 'plan.md': text });
    const first = await publish();
    expect(first).toMatchObject({ status: 'done' });
    expect(await publish()).toMatchObject({ status: 'unchanged' });
    write({ 'plan.md': `${text}\nMore.` });
    expect(await publish()).toMatchObject({ status: 'done', items: [{ url: first.items[0].url }] });
    expect(await waybill('verify', 'doc')).toMatchObject({ status: 'done' });
    expect(await waybill('publish', 'remove', 'plan.md')).toMatchObject({ status: 'done' });
  },
);
