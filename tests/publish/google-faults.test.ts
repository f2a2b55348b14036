import { afterEach, describe, expect, test, vi } from 'vitest';
import { teamOnDrive } from './drive/team.js';

const [OWNER, MINSU, ALEX, JIWOO] = ['owner', 'minsu', 'alex', 'jiwoo'].map((name) => `${name}@example.com`);
const NEW = '# Plan\n\n1. The new text[^a]\n\n| 항목 | 2. |\n|---|---|\n| a | 1 |\n\n[^a]: A note.\n';
const WANTED = { viewers: '민수,박지우', notify: true };
const FAULTS = {
  'a lost reply': { applied: true, hangsUp: true },
  'a lost request': { hangsUp: true },
  'a 500 after acting': { applied: true, status: 500 },
  'a refusal': { status: 403, reason: 'forbidden' },
  'a rate limit': { status: 403, reason: 'userRateLimitExceeded' },
};

afterEach(() => vi.useRealTimers());

function expectSettled(drive) {
  expect(
    drive.docs.filter((doc) => drive.readersOf(doc).length > 1).map((doc) => [drive.readersOf(doc), doc.text]),
  ).toEqual([[[JIWOO, MINSU, OWNER], expect.stringContaining('The new text')]]);
  expect(drive.uploads.filter(({ text, readers }) => text.includes('new text') && readers.includes(ALEX))).toEqual([]);
  expect(new Set(drive.mails).size).toBe(drive.mails.length);
  expect([...drive.files.values()].filter(({ name }) => name === 'waybill')).toHaveLength(1);
}

/** Reruns until it is there. A create that never arrived is given up only some minutes later. */
async function catchUp({ publishText }) {
  if ((await publishText(NEW, WANTED)).status === 'unknown')
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 360_000 });
  expect(['done', 'unchanged']).toContain((await publishText(NEW, WANTED)).status);
  expect((await publishText(NEW, WANTED)).status).toBe('unchanged');
  vi.useRealTimers();
}

describe.each([
  ['a first publish', async () => undefined],
  ['new text and new viewers', ({ publishText }) => publishText('Old text', { viewers: 'leads' })],
])('%s', (_name, before) => {
  /** Runs `attempt` once for each call that the publish makes. */
  async function atEachCall(attempt) {
    for (let at = 0; ; at++) {
      const home = await teamOnDrive();
      await before(home);
      let reached = false;
      await attempt(home, (fault) => {
        home.drive.fault = (_call, index) => {
          if (index !== at || reached) return undefined;
          reached = true;
          return fault;
        };
      });
      if (!reached) return expect(at).toBeGreaterThan(8);
      await catchUp(home);
      expectSettled(home.drive);
    }
  }

  test.each(Object.keys(FAULTS))('with %s at any call is never done falsely, and ends as one right Doc', (kind) =>
    atEachCall(async ({ drive, publishText }, plant) => {
      plant(FAULTS[kind]);
      const { status } = await publishText(NEW, WANTED);
      if (kind === 'a rate limit') expect(status).toBe('done');
      if (status === 'done') expectSettled(drive);
      else expect(['failed', 'unknown']).toContain(status);
    }),
  );

  test('with kill -9 at any call ends as one right Doc', () =>
    atEachCall(async ({ drive, write, launch }, plant) => {
      write({ 'plan.md': NEW });
      drive.calls.length = 0;
      const { child, ended } = launch(['publish', 'doc', 'plan.md', '--viewers', WANTED.viewers, '--notify']);
      plant({ applied: true, hangsUp: true, meanwhile: () => child.kill('SIGKILL') });
      await ended;
    }));
});

test('while listings lag, a lost create is unknown and is not repeated; a twin made later is trashed', async () => {
  const home = await teamOnDrive();
  const { drive, publishText } = home;
  drive.lagging = true;
  drive.fault = ({ body }) => (body?.appProperties && drive.docs.length === 0 ? FAULTS['a lost reply'] : undefined);
  expect([(await publishText(NEW, WANTED)).status, (await publishText(NEW, WANTED)).status, drive.docs.length]).toEqual(
    ['unknown', 'unknown', 1],
  );
  await catchUp(home);
  expectSettled(drive);

  drive.lagging = false;
  await publishText(`${NEW}\nMore.`);
  expect(drive.docs).toHaveLength(1);
});

test('runs at the same moment make one Doc', async () => {
  const { drive, write, waybill } = await teamOnDrive();
  drive.lagging = true;
  write({ 'plan.md': NEW });
  const receipts = await Promise.all(
    [1, 2, 3].map(() => waybill('publish', 'doc', 'plan.md', '--viewers', WANTED.viewers, '--notify')),
  );
  expect([receipts.map(({ status }) => status).sort(), drive.docs.length]).toEqual([
    ['done', 'unchanged', 'unchanged'],
    1,
  ]);
  expectSettled(drive);
});

test.each([
  [{ status: 403, reason: 'dailyLimitExceeded' }, 'failed', 1],
  [{ status: 400, reason: 'badRequest' }, 'failed', 1],
  [{ status: 503 }, 'unknown', 4],
])('%j on every call is %s after %i', async (fault, status, calls) => {
  const { drive, publishText } = await teamOnDrive();
  drive.fault = () => fault;
  expect([(await publishText(NEW, WANTED)).status, drive.calls.length]).toEqual([status, calls]);
});

test('a rate limit that never lifts fails within the bound, and a bad token is in no output', async () => {
  const { drive, publishText, configure, settings, launch, env } = await teamOnDrive();
  configure({ ...settings, send: { max_wait_seconds: 0.3 } });
  drive.fault = () => ({ status: 429 });
  expect(await publishText(NEW, WANTED)).toMatchObject({ status: 'failed', next: expect.stringContaining('later') });

  drive.token = 'another';
  const result = await launch(['publish', 'doc', 'plan.md'], { env: { ...env, WAYBILL_DEBUG: '1' } }).ended;
  expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining('login google') });
  expect(JSON.stringify(result)).not.toContain(env.GOOGLE_ACCESS_TOKEN);
});
