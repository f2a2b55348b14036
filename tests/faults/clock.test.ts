import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { runCommand } from '../../src/core/index.js';
import { lastResults } from '../../src/delivery/index.js';
import { keepHistory, verdictsSince } from '../../src/ledger/index.js';
import { decide } from '../../src/send/decide.js';
import { scratchHome } from '../support/home.js';
import { serve } from '../support/server.js';
import { expectClear, expectHooksAnswer, isFine, runnerOf, usedWorld } from './world.js';

const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;
const shifted = (ms) => ({ CLOCK_SHIFT_MS: String(ms) });
const sending = (text, ...flags) => ({ command: 'send', args: ['--room', 'hook', '--text', text, ...flags] });

test.each([
  ['is ten years ahead', shifted(10 * YEAR)],
  ['is back in 1970', shifted(HOUR - Date.now())],
  ['jumps ahead at every reading', { CLOCK_DRIFT_MS: String(5 * HOUR) }],
  ['jumps back at every reading', { CLOCK_DRIFT_MS: String(-5 * HOUR) }],
])('while the clock %s, nothing goes twice and nothing is lost', async (_, clock) => {
  const world = await usedWorld();
  const runner = runnerOf(world);
  const history = async () => (await runner.call({ command: 'ledger list', args: ['--limit', '999'] })).items;
  const before = await history();
  const seen = new Map();
  for (const row of world.rows) {
    const receipt = await runner.call(row, clock);
    seen.set(row, receipt);
    expectClear(receipt, row.command);
    // A send cannot tell a jump from a stall in which another run took over, and holds back.
    if (!(row.command === 'send' && clock.CLOCK_DRIFT_MS))
      expect.soft(receipt.status, `${row.command}: ${receipt.message}`).toBe(row.gives);
  }
  await runner.call(sending('earlier'), clock);
  await expectHooksAnswer(world, runner, clock);

  for (const [row, first] of [...seen].filter(([{ kind }]) => kind === 'writes')) {
    const { status } = await runner.call(row);
    const same = row.command === 'send' ? ['unchanged', 'needs_approval'] : ['unchanged'];
    expect.soft(isFine(first) ? same : ['done'], row.command).toContain(status);
  }
  for (const text of ['earlier', '배포 완료'])
    expect(world.posts.filter((post) => post.includes(text))).toHaveLength(1);
  expect((await history()).map(({ entry }) => entry)).toEqual(expect.arrayContaining(before.map(({ entry }) => entry)));
  expect(existsSync(before.find(({ command }) => command === 'run').run_dir)).toBe(true);
  expect((await runner.call({ command: 'approve' })).items.map(({ id }) => id)).toContain(world.ids.approval);
});

test('history that is 90 days older than a thousand later entries is dropped', async () => {
  const { options, waybill } = scratchHome();
  const record = (command, entries) =>
    runCommand(command, options, async (run) => {
      await keepHistory(run, Array(entries).fill({ status: 'done' }));
      return { items: [] };
    });
  const old = async () => (await waybill('ledger', 'list', '--kind', 'backup')).items;
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 91 * 24 * HOUR);
  await record('backup', 1).finally(() => clock.mockRestore());
  await record('run', 1000);
  expect(await old()).toHaveLength(1);
  await record('run', 1);
  expect(await old()).toEqual([]);
});

test('a failure or a verdict that is dated years ahead is not taken for one of this turn', async () => {
  const user = scratchHome();
  const runner = runnerOf(user);
  const thisTurn = async (since) => {
    const { items } = await runCommand('hook', user.options, async (run) => ({
      items: await verdictsSince(run, since),
    }));
    return [...lastResults(user.home, 'one', since), ...items].length;
  };
  const verdict = { command: 'verify job', args: ['--files', 'missing.csv'] };
  const since = Date.now();
  await runner.call(verdict, shifted(3 * YEAR));
  expect(await thisTurn(since)).toBe(0);
  await runner.call(verdict);
  expect(await thisTurn(since)).toBe(2);
});

async function roomThat(answer) {
  let posts = 0;
  const { url } = await serve((_, response) => answer(response, ++posts));
  const user = scratchHome({ rooms: { hook: { provider: 'webhook', url } }, send: { max_wait_seconds: 20 } });
  return { user, runner: runnerOf(user), posts: () => posts };
}

test('a send dated years ahead neither swallows a repeat nor answers for a later attempt', async () => {
  const { runner } = await roomThat((response, post) => response.writeHead(post === 2 ? 400 : 200).end());
  const status = async (row, clock) => (await runner.call(row, clock)).status;
  expect(await status(sending('daily'), shifted(3 * YEAR))).toBe('done');
  expect(await status(sending('daily'))).toBe('needs_approval');
  expect(await status(sending('daily', '--key', 'today'))).toBe('failed');
  expect(await status({ ...sending('daily'), command: 'verify sent' })).toBe('failed');
  expect(await status(sending('daily', '--key', 'today'))).toBe('done');
  expect(await status(sending('daily'))).toBe('unchanged');
});

test('an earlier copy does not answer for an attempt that failed while the clock was ahead', async () => {
  const { runner } = await roomThat((response, post) => response.writeHead(post === 2 ? 400 : 200).end());
  const status = async (row, clock) => (await runner.call(row, clock)).status;
  expect(await status(sending('daily', '--key', 'monday'), shifted(-48 * HOUR))).toBe('done');
  expect(await status(sending('daily', '--key', 'today'), shifted(HOUR))).toBe('failed');
  expect(await status({ ...sending('daily'), command: 'verify sent' })).toBe('failed');
  expect(await status(sending('daily', '--key', 'today'))).toBe('done');
  expect(await status({ ...sending('daily'), command: 'verify sent' })).toBe('done');
});

test('a send that stalled while the clock was ahead can be settled once it is right', async () => {
  const arrived = {};
  const { runner, user } = await roomThat(() => arrived.resolve());
  await new Promise((resolve) => {
    arrived.resolve = resolve;
    runnerOf(user)
      .call(sending('a'), shifted(3 * YEAR))
      .catch(() => undefined);
  });
  const { items } = await runner.call(sending('a'));
  expect((await runner.call({ command: 'ledger resolve', args: [items[0].delivery, '--sent'] })).status).toBe('done');
});

test.each([YEAR, -YEAR])("a Retry-After date goes by the server's clock, with ours off by %i ms", async (ms) => {
  let until = 0;
  const { runner, posts } = await roomThat((response) => {
    until ||= Math.floor(Date.now() / 1000 + 1.5) * 1000;
    const [date, retryAfter] = [new Date().toUTCString(), new Date(until).toUTCString()];
    response.writeHead(Date.now() < until ? 429 : 200, { date, 'retry-after': retryAfter }).end();
  });
  expect((await runner.call(sending('a'), shifted(ms))).status).toBe('done');
  expect(posts()).toBeLessThanOrEqual(3);
});

test('a new key waits for a person after a message was half sent while the clock was ahead', () => {
  const now = Date.now();
  const sent = { key: 'monday', content: 'c', state: 'sent', message_ids: '[1,2]', started_at: now - 48 * HOUR };
  const half = { key: 'today', content: 'c', state: 'failed', message_ids: '[3]', started_at: now + HOUR };
  expect(decide([half, sent], { content: 'c', key: 'retry', windowMs: HOUR, now }).despite).toBe(half);
});
