import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withoutStartupFiles, withStartupFiles } from '../../src/setup/init/codex-config.js';
import { ROOT, scratchHome, start, writeFiles } from '../support/home.js';
import { needs } from '../support/programs.js';
import { expectPaced, siteAndUser } from '../throttle/support.js';

const python = needs('python3');
const read = (...path) => readFileSync(join(...path), 'utf8');
const fetching = (path) => `node -e 'fetch(process.env.SITE + "${path}").catch((e) => console.log(e.cause.message))'`;
const PYTHON_GET = `python3 -c 'import os, urllib.request as r; r.urlopen(os.environ["SITE"])'`;

/** Runs the session-start hook, and then each command after the file that it wrote, as Claude Code documents. */
async function claudeShell({ user, env, dir }) {
  const { command } = JSON.parse(read(user, '.claude/settings.json')).hooks.SessionStart[1].hooks[0];
  const file = join(user, 'session.sh');
  for (const _ of ['startup', 'compact'])
    await start('/bin/sh', ['-c', command], { env: { ...env, CLAUDE_ENV_FILE: file } }).ended;
  return (line) => start('bash', ['-c', `${read(file)}\n${line}`], { env, cwd: dir }).ended;
}

test.skipIf(!python)("Claude Code's commands share one pace, and a stop ends by itself", async () => {
  const person = await siteAndUser({ throttle: { interval_seconds: 0.2, stop_minutes: 0.03 } });
  await person.waybill('init', '--agent', 'claude', '--throttle');
  const shell = await claudeShell(person);
  const ends = await Promise.all([PYTHON_GET, fetching('/'), PYTHON_GET, fetching('/'), fetching('/')].map(shell));
  expect(ends.map(({ stdout, stderr }) => stdout + stderr).join('')).toBe('');
  expectPaced(person.arrivals, 5);

  const twice = `node -e 'const get = () => fetch(process.env.SITE + "/429"); get().then(get).catch((e) => console.log(e.cause.message))'`;
  expect((await shell(twice)).stdout).toContain('shop.example for another 1 minute: it answered HTTP 429');
  await sleep(1900);
  expect((await shell(fetching('/200'))).stdout).toBe('');
  expect(person.arrivals.slice(5).map(({ path }) => path)).toEqual(['/429', '/200']);
});

test.skipIf(!python || !needs('lsof'))('scripts that wait for a pacer that is killed stay paced', async () => {
  const person = await siteAndUser();
  await person.waybill('init', '--agent', 'claude', '--throttle');
  const shell = await claudeShell(person);
  person.write({
    'threads.py': 'import os, urllib.request as r\nfor _ in range(6): r.urlopen(os.environ["SITE"])',
    'loop.mjs': 'for (let n = 0; n < 6; n++) await fetch(process.env.SITE);',
  });
  const ends = Promise.all(['python3 threads.py', 'node loop.mjs'].map(shell));
  await expect.poll(() => person.arrivals.length, { timeout: 30_000 }).toBeGreaterThan(3);
  const { stdout } = await start('lsof', ['-t', join(person.home, 'throttle', 'pacer')]).ended;
  expect(stdout).toMatch(/^\d+\n$/);
  process.kill(Number(stdout), 'SIGKILL');
  expect((await ends).map(({ stderr }) => stderr).join('')).toBe('');
  expect(person.arrivals).toHaveLength(12);
});

test.skipIf(!python)('a waybill or a home that is gone breaks no script', async () => {
  const person = await siteAndUser();
  const installed = join(person.user, 'my tools');
  cpSync(join(ROOT, 'dist'), join(installed, 'dist'), { recursive: true });
  const env = { ...person.env, NODE_PATH: join(ROOT, 'node_modules') };
  const init = [join(installed, 'dist/waybill.cjs'), 'init', '--agent', 'claude', '--throttle'];
  expect((await start(process.execPath, init, { env, cwd: person.dir }).ended).code).toBe(0);
  const shell = await claudeShell(person);
  const both = `${fetching('/')} && ${PYTHON_GET}`;
  rmSync(join(installed, 'dist/pacer.cjs'));
  expect((await shell(both)).stderr.match(/did not start, so requests are not paced/g)).toHaveLength(2);
  for (const gone of [installed, person.home]) {
    rmSync(gone, { recursive: true });
    expect(await shell(both)).toEqual({ code: 0, stdout: '', stderr: '' });
  }
  expect(person.arrivals).toHaveLength(6);
});

test.for(['bash', 'zsh'])(
  "Codex's commands are paced in %s, after the user's own start-up file",
  async (name, { skip }) => {
    if (!needs(name)) skip();
    const { user, dir, env, launch, arrivals } = await siteAndUser();
    writeFiles(user, { '.zshenv': 'export MINE=yes', 'mine.sh': 'export MINE=yes' });
    await launch(['init', '--agent', 'codex', '--throttle'], { env: { ...env, BASH_ENV: join(user, 'mine.sh') } })
      .ended;
    const set = [...read(user, '.codex/config.toml').matchAll(/^(\w+) = "(.*)"/gm)].map(([, key, value]) => [
      key,
      value,
    ]);
    // Without SHLVL, Bash takes the test's socket for a remote login and reads .bashrc instead.
    const line = `echo $MINE $ZDOTDIR; ${fetching('/403')}; ${fetching('/200')}`;
    const { stdout } = await start(name, ['-c', line], {
      cwd: dir,
      env: { ...env, SHLVL: '1', ...Object.fromEntries(set) },
    }).ended;
    expect(stdout).toMatch(/^yes\nwaybill throttle has stopped/);
    expect(arrivals).toHaveLength(1);
  },
);

test.each(['--no-throttle', '--remove'])('a rerun changes nothing, and %s gives the files back', async (undo) => {
  const { waybill, user } = scratchHome();
  writeFiles(user, { '.claude/settings.json': '{"env": {"A": "1"}}', '.codex/config.toml': 'model = "x" # 내 것\n' });
  const files = () => ['.claude/settings.json', '.codex/config.toml'].map((name) => read(user, name));
  if (undo === '--no-throttle') await waybill('init');
  const before = files();
  expect((await waybill('init', '--throttle', '--dry-run')).status).toBe('planned');
  expect(files()).toEqual(before);
  expect((await waybill('init', '--throttle')).status).toBe('done');
  for (const again of [['--throttle'], []]) expect((await waybill('init', ...again)).status).toBe('unchanged');
  expect((await waybill('init', undo)).status).toBe('done');
  expect(files()).toEqual(before);
  for (const host of ['.claude', '.codex']) expect(existsSync(join(user, host, 'waybill-throttle'))).toBe(false);
});

test('a host with no way to switch it on says so', async () => {
  const { waybill } = scratchHome();
  expect((await waybill('init', '--agent', 'gemini', '--throttle')).status).toBe('invalid');
  const { status, warnings } = await waybill('init', '--agent', 'claude,cursor', '--throttle');
  expect([status, warnings]).toEqual(['done', [expect.stringContaining('Cursor')]]);
});

const PARSE = 'import json, sys, tomllib; print(json.dumps(tomllib.loads(sys.stdin.read())))';

test
  .skipIf(!python)
  .for([
    '',
    'model = "x"',
    '[shell_environment_policy]\r\ninherit = "core"\r\n\r\n[tui]\r\nset = 1\r\n',
    '[shell_environment_policy]\nset = { A = "1" }\n',
    '[shell_environment_policy]\nset = {}\n',
    '[shell_environment_policy.set] # mine\nA = "1"\n',
    '[shell_environment_policy.set]',
  ])("Codex's config.toml stays valid and comes back byte for byte: %j", async (own, { skip }) => {
  const folder = '/a "$&"/waybill-throttle';
  const text = withStartupFiles('config.toml', own, folder);
  expect(withoutStartupFiles(text)).toBe(own);
  const { stdout, stderr } = await start(python, ['-c', PARSE], { input: text }).ended;
  if (stderr.includes("No module named 'tomllib'")) skip();
  expect(JSON.parse(stdout).shell_environment_policy.set).toMatchObject({
    ZDOTDIR: folder,
    ...(own.includes('A =') && { A: '1' }),
  });
});

test.each(['shell_environment_policy.set.A = "1"', '[shell_environment_policy]\nset = { BASH_ENV = "mine" }'])(
  'a config.toml that cannot take the variables is refused: %j',
  (own) => expect(() => withStartupFiles('config.toml', own, '/waybill-throttle')).toThrow('nothing was changed'),
);
