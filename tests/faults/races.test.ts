import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { init } from '../../src/index.js';
import { isAlive, writesResult } from '../runs/support.js';
import { BIN, filesUnder, scratchDir, scratchHome, start, writeFiles } from '../support/home.js';
import { scratchRepository } from '../support/repository.js';
import { fakeToken } from '../support/secrets.js';
import { FULL } from './commands.js';
import { checkpoint, runnerOf } from './world.js';

const OWN_SETTINGS = '{\n  "model": "mine"\n}\n';
const REVIEW = writesResult('"findings": []');
const reposOf = (home) => parse(readFileSync(join(home, 'waybill.yaml'), 'utf8')).backup?.repos ?? [];

/** Runs the command and kills it at its first step, then at a later one, until it gets through. */
async function killAtEachStep({ dir, env }, args, stride, afterKill) {
  for (let step = 1; ; step += FULL ? 1 : stride) {
    const words = ['-r', join(import.meta.dirname, 'die.cjs'), BIN, ...args];
    const { code } = await start(process.execPath, words, { cwd: dir, env: { ...env, DIE_AT: `${step}` } }).ended;
    if (code !== null) return expect(step).toBeGreaterThan(8);
    await afterKill(`killed at step ${step}`);
  }
}

test('init, killed at any step, leaves whole files, and a rerun finishes', async () => {
  const user = scratchHome();
  writeFiles(user.user, { '.claude/settings.json': OWN_SETTINGS });
  const restore = checkpoint(user.user);
  const settings = () => readFileSync(join(user.user, '.claude/settings.json'), 'utf8');
  await killAtEachStep(user, ['init', '--throttle'], 7, async (about) => {
    expect(JSON.parse(settings()).model, about).toBe('mine');
    const runner = runnerOf(user);
    const rerun = await runner.call({ command: 'init', args: ['--throttle'] });
    expect.soft(rerun.status, `${about}: ${rerun.message}`).toMatch(/done|unchanged/);
    expect.soft(reposOf(user.home), about).toHaveLength(1);
    await runner.call({ command: 'init', args: ['--remove'] });
    expect.soft(settings(), about).toBe(OWN_SETTINGS);
    await runner.end();
    restore();
  });
});

test('many inits at once set each agent up once, and --remove undoes them all', async () => {
  const { waybill, home, user } = scratchHome();
  const agents = ['claude', 'gemini', 'codex'];
  const receipts = await Promise.all([...agents, ...agents].map((agent) => waybill('init', '--agent', agent)));
  for (const { status, message } of receipts) expect(status, message).toMatch(/done|unchanged/);
  expect(reposOf(home)).toHaveLength(agents.length);
  await waybill('init', '--remove');
  expect(reposOf(home)).toEqual([]);
  expect(agents.flatMap((agent) => readdirSync(join(user, `.${agent}`)))).toEqual(agents.map(() => '.git'));
});

test('what the agent saves in its settings while init waits for an answer is kept', async () => {
  const { options, user } = scratchRepository();
  writeFiles(user, { '.claude/settings.json': '{}' });
  const askRepo = vi.fn(async () => {
    writeFiles(user, { '.claude/settings.json': OWN_SETTINGS });
    return false;
  });
  expect((await init({ ...options, askRepo })).status).toBe('done');
  expect(askRepo).toHaveBeenCalledOnce();
  expect(JSON.parse(readFileSync(join(user, '.claude/settings.json'), 'utf8'))).toMatchObject({
    model: 'mine',
    hooks: {},
  });
});

test.each([
  ['run', (tool) => ['--', 'sh', '-c', tool]],
  ['converge', (tool) => ['--review', tool, '--fix', 'true']],
])('%s, killed at any step, leaves nothing unscreened after the next run', async (command, argsFor) => {
  const user = scratchHome();
  const token = fakeToken();
  user.write({ token });
  const args = argsFor(`cp ${user.dir}/token "$WAYBILL_RUN_DIR/log"; ${REVIEW}`);
  const runner = runnerOf(user);
  await killAtEachStep(user, [command, ...args], 3, async (about) => {
    expect((await runner.call({ command, args })).status, about).toBe('done');
    // The watchdog may still be clearing up.
    await vi.waitFor(() => expect(Object.values(filesUnder(user.home)).join(), about).not.toContain(token), 10_000);
  });
});

test('runs, loops and throttles side by side each get their own result and record', async () => {
  const { waybill, launch } = scratchHome();
  const lines = [
    ['run', '--', 'sh', '-c', REVIEW],
    ['converge', '--review', REVIEW, '--fix', 'true'],
    ['throttle', '--', 'true'],
    ['ledger', 'list'],
  ];
  const ended = await Promise.all([...lines, ...lines, ...lines].map((args) => launch(args).ended));
  expect(ended.filter(({ code, stdout }) => code !== 0 || stdout.includes('warning'))).toEqual([]);
  expect((await waybill('ledger', 'list')).items).toHaveLength(6);
});

test('the script of a throttle that is killed makes no request unpaced', async () => {
  const { launch, env, dir } = scratchHome();
  const TMPDIR = scratchDir();
  // The lookup keeps the request on this machine, should it be let through.
  const script = `const { writeFileSync } = require('fs'), parent = process.ppid;
    process.kill(parent, 'SIGKILL');
    const lookup = (_name, _options, done) => done(new Error('unpaced'));
    setTimeout(() => require('http').get('http://shop.example', { lookup }).on('error', ({ code }) => writeFileSync('end', String(code))), 200);`;
  await launch(['throttle', '--', process.execPath, '-e', script], { env: { ...env, TMPDIR } }).ended;
  expect(readFileSync(join(dir, 'end'), 'utf8')).toBe('WAYBILL_THROTTLE_STOPPED');
});

test('a loop that is killed during a fix takes the fix with it', async () => {
  const { launch, dir } = scratchHome();
  const review = writesResult('"findings": [{"kind": "CRITICAL", "message": "a"}]');
  const { child } = launch([
    'converge',
    '--review',
    review,
    '--fix',
    'echo $$ > pid.new; mv pid.new pid; exec sleep 60',
  ]);
  await vi.waitFor(() => expect(existsSync(join(dir, 'pid'))).toBe(true), 30_000);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(isAlive(Number(readFileSync(join(dir, 'pid'), 'utf8')))).toBe(false), 10_000);
});
