import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { publishRemove, verifyDoc } from '../../src/publish/index.js';
import { needs } from '../support/programs.js';
import { proxied } from '../support/proxy.js';
import { ALEX, JIWOO, MINSU } from '../wiki/team.js';
import { TARGETS } from './all-targets.js';
import { png } from './dokuwiki/team.js';

/** The viewers of the old text, and those of the new one. */
const CHANGES = {
  'a first publish': [[], [MINSU]],
  'an edit': [[MINSU], [MINSU]],
  'a narrowing': [[ALEX, MINSU], [MINSU]],
  'a widening': [[MINSU], [ALEX, MINSU]],
  'a removal': [[ALEX, MINSU], []],
};
const [OLD, NEW] = ['zebrafish', 'okapi'];
const HOUR_MS = 3_600_000;

async function kill({ child, ended }) {
  child.kill('SIGKILL');
  await ended;
}
const answering = (bodyFor) => async (forward) => {
  const { headers, body } = await forward();
  const { 'content-length': _length, ...rest } = headers;
  return { status: 200, headers: rest, body: bodyFor(body.toString()) };
};
const inShape = (json, xml) =>
  answering((body) =>
    body.includes('<methodResponse>')
      ? `<methodResponse><params><param><value>${xml}</value></param></params></methodResponse>`
      : json,
  );

/** What becomes of the built command at one request. */
const MISHAPS = {
  'kill -9 before': (_forward, _response, run) => kill(run),
  'kill -9 after': (forward, _response, run) => forward().then(() => kill(run)),
  ...(process.platform === 'linux' &&
    needs('prlimit') && {
      'a disk that fills at'(forward, _response, { child }) {
        execFileSync('prlimit', [`--pid=${child.pid}`, '--fsize=0']);
        return forward();
      },
    }),
};
const FAULTS = {
  ...MISHAPS,
  'no answer to': (forward, response) => Promise.all([forward(), once(response, 'close')]).then(() => undefined),
  "a portal's page in place of": () => ({
    status: 200,
    headers: { 'content-type': 'text/html' },
    body: '<!doctype html><title>Sign in</title>',
  }),
  'half a reply to': answering((body) => body.slice(0, body.length / 2)),
  'an empty object for': inShape('{}', '<struct></struct>'),
  'null for': inShape('null', '<nil/>'),
  'wrong types for': inShape(
    JSON.stringify({
      id: 7,
      ids: 7,
      user: 7,
      parents: 7,
      files: [null],
      permissions: [null],
      results: 7,
      answers: [7],
    }),
    '<array><data><value><int>7</int></value></data></array>',
  ),
};

/** A target that holds the old text, behind a proxy, and the change that is to be made. */
async function staged({ start, setting }, change) {
  const [before, after] = CHANGES[change];
  const user = await start();
  const [[name, target]] = Object.entries(user.settings.publish.targets);
  const { origin } = new URL(target[setting]);
  const proxy = await proxied(origin);
  const targets = { [name]: { ...target, [setting]: target[setting].replace(origin, proxy.url) } };
  const settle = (send = {}) => user.configure({ ...user.settings, publish: { to: [name], targets }, send });
  const addresses = (people) => people.map(({ email }) => email);
  const write = (text, shade) => user.write({ 'plan.md': `# 계획\n\n${text} ![](a.png)`, 'a.png': png(shade) });
  settle();
  write(OLD, 1);
  if (before.length > 0) expect((await user.publish('plan.md', { viewers: addresses(before) })).status).toBe('done');
  write(NEW, 2);
  proxy.bodies.length = 0;
  const viewers = addresses(after).join();

  async function expectNoLeak() {
    for (const person of [MINSU, ALEX, JIWOO]) {
      const served = await user.servedTo(person);
      if (!before.includes(person)) expect(served, person.name).not.toContain(OLD);
      if (!after.includes(person)) expect(served, person.name).not.toContain(NEW);
      if (![...before, ...after].includes(person)) expect(served, person.name).toBe('');
    }
  }

  return {
    user,
    proxy,
    settle,
    expectNoLeak,
    args: viewers ? ['publish', 'doc', 'plan.md', '--viewers', viewers] : ['publish', 'remove', 'plan.md'],
    again: () =>
      viewers ? user.publish('plan.md', { viewers }) : publishRemove({ ...user.options, documents: 'plan.md' }),
    async expectRight() {
      await expectNoLeak();
      expect(user.copies()).toBe(viewers ? 1 : 0);
      for (const person of [MINSU, ALEX])
        expect(await user.servedTo(person)).toEqual(after.includes(person) ? expect.stringContaining(NEW) : '');
    },
  };
}

function shiftClock(byMs) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + byMs, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** Every fault at every request takes up to an hour: `EVERY_FAULT=1`. By default each fault meets each target once. */
describe.each(TARGETS.filter(({ setting }) => setting))('$name', (target) => {
  const counts = {};
  async function requestsOf(change) {
    const { proxy, again } = await staged(target, change);
    expect((await again()).status).toBe('done');
    return proxy.bodies.length;
  }

  const changes = Object.keys(CHANGES);
  const chance = fc.tuple(fc.constantFrom(...changes), fc.noBias(fc.nat(999)));
  const picks = fc.sample(chance, { seed: target.name.length, numRuns: Object.keys(FAULTS).length });
  const cases = Object.keys(FAULTS).flatMap((fault, index) =>
    process.env.EVERY_FAULT
      ? changes.flatMap((change) => Array.from({ length: 80 }, (_, at) => [fault, change, at]))
      : [[fault, ...picks[index]]],
  );

  test.for(cases)(
    '%s a request of %s (%i) leaks nothing, and a rerun ends right',
    async ([fault, change, at], { skip }) => {
      counts[change] ??= await requestsOf(change);
      if (process.env.EVERY_FAULT && at >= counts[change]) skip();
      const { user, proxy, settle, args, again, expectNoLeak, expectRight } = await staged(target, change);
      if (fault === 'no answer to') settle({ timeout_seconds: 0.5 });
      proxy.meddle = (number, forward, response) =>
        number === 1 + (at % counts[change]) ? FAULTS[fault](forward, response, run) : forward();
      const run = fault in MISHAPS && user.launch([...args, '--json']);
      const receipt = run ? (await run.ended).stdout : JSON.stringify(await again());
      await proxy.settled();
      proxy.meddle = (_number, forward) => forward();
      const { status, message = '' } = JSON.parse(receipt || '{}');
      expect(message).not.toContain('Unexpected error');
      await (/done|unchanged/.test(status) ? expectRight() : expectNoLeak());

      settle();
      // Drive's listings lag, so a Doc that may have been made is waited for.
      shiftClock(HOUR_MS);
      const rerun = await again();
      expect(rerun.status, `${message} Then: ${rerun.message}`).toMatch(/done|unchanged/);
      await expectRight();
      expect((await again()).status).toBe('unchanged');
    },
  );

  const step = fc.record({
    viewers: fc.subarray([MINSU, ALEX, JIWOO]),
    text: fc.constantFrom(OLD, NEW, 'quokka'),
    cutAt: fc.option(fc.noBias(fc.nat(45)), { nil: Infinity, freq: 2 }),
  });
  const stories = fc.sample(fc.array(step, { minLength: 6, maxLength: 6 }), {
    seed: 1,
    numRuns: process.env.EVERY_FAULT ? 40 : 1,
    unbiased: true,
  });

  test.each(stories.map((steps) => [steps]))(
    'whatever follows a run that was cut off, each person gets only texts that were meant for them (%#)',
    async (steps) => {
      const { user, proxy } = await staged(target, 'a first publish');
      const meant = new Set();
      for (const [index, { viewers, text, cutAt }] of steps.entries()) {
        shiftClock(HOUR_MS);
        user.write({ 'plan.md': `# 계획\n\n${text}` });
        for (const { name } of viewers) meant.add(`${name} ${text}`);
        proxy.bodies.length = 0;
        proxy.meddle = (number, forward) => (number > cutAt ? { status: 401 } : forward());
        const { status, message } = await (viewers.length > 0
          ? user.publish('plan.md', { viewers: viewers.map(({ email }) => email) })
          : publishRemove({ ...user.options, documents: 'plan.md' }));
        await proxy.settled();
        const story = `${JSON.stringify(steps.slice(0, index + 1))} ${message}`;
        if (proxy.bodies.length <= cutAt && viewers.length > 0) expect(status, story).toMatch(/done|unchanged/);
        for (const person of [MINSU, ALEX, JIWOO]) {
          const served = await user.servedTo(person);
          for (const [word] of served.matchAll(/zebrafish|okapi|quokka/g))
            expect(meant, story).toContain(`${person.name} ${word}`);
          if (/done|unchanged/.test(status))
            expect(served, story).toEqual(viewers.includes(person) ? expect.stringContaining(text) : '');
        }
      }
    },
  );

  test('runs at the same moment, for different viewers, leave one page with the readers of one of them', async () => {
    const { user } = await staged(target, 'a first publish');
    const runs = ['민수', 'Alex Rivera', '민수', 'Alex Rivera'].map((viewers) =>
      user.waybill('publish', 'doc', 'plan.md', '--viewers', viewers),
    );
    for (const { status } of await Promise.all(runs)) expect(status).toMatch(/done|unchanged/);
    expect([user.copies(), user.readers().length, (await verifyDoc(user.options)).status]).toEqual([1, 1, 'done']);
  });

  test('a server that stops answering is not waited for by each document', async () => {
    const { user, proxy, again } = await staged(target, 'a first publish');
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, number) => [`many/${number}.md`, 'Text']));
    user.write(files);
    proxy.meddle = async (number, forward) => (number <= 2 ? forward() : undefined);
    expect((await user.publish('many', { viewers: '민수' })).status).toMatch(/failed|unknown/);
    expect(proxy.bodies.length).toBeLessThan(40);
    proxy.meddle = (_number, forward) => forward();
    expect((await again()).status).toBe('done');
  });

  test('a clock that jumps hours either way at each request changes nothing', async () => {
    const { proxy, again, expectRight } = await staged(target, 'a widening');
    shiftClock(0);
    proxy.meddle = (number, forward) => {
      vi.setSystemTime(vi.getRealSystemTime() + (number % 2 ? 30 : -30) * HOUR_MS);
      return forward();
    };
    expect([(await again()).status, (await again()).status]).toEqual(['done', 'unchanged']);
    vi.useRealTimers();
    await expectRight();
  });
});
