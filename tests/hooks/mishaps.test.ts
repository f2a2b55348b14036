import { chmodSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withNotes } from '../memory/recall-support.js';
import { BIN, filesUnder, scratchHome, start, writeFiles } from '../support/home.js';
import { conversation } from './agent.js';

const NOTICE = { 'hooks/notices.jsonl': '{"text":"A backup failed."}' };
const BACKED_UP = { backup: { repos: [{ path: '~/work' }] } };
const event = (hook_event_name, fields = {}) => JSON.stringify({ session_id: 'one', hook_event_name, ...fields });

/** The same user, whose commands run this code first. */
function preloading(user, code) {
  writeFiles(user.user, { 'first.cjs': code });
  return { ...user.env, NODE_OPTIONS: `--require ${JSON.stringify(join(user.user, 'first.cjs'))}` };
}

const onFullDisk = ({ dir, env }, args, input = '') =>
  start('sh', ['-c', 'trap "" XFSZ; ulimit -f 0; exec "$@"', 'sh', process.execPath, BIN, ...args], {
    cwd: dir,
    env,
    input,
  }).ended;

test('a notice that a killed hook had taken is told later, once', async () => {
  const user = scratchHome('');
  writeFiles(user.home, NOTICE);
  const dying = preloading(user, `require('fs').writeSync = () => process.kill(process.pid, 'SIGKILL')`);
  const input = event('UserPromptSubmit', { prompt: 'Go on' });
  expect(await user.launch(['hook'], { input, env: dying }).ended).toMatchObject({ code: null, stdout: '' });
  const later = conversation(user, 'one', preloading(user, 'const now = Date.now; Date.now = () => now() + 100000'));
  expect((await later.prompt('Go on')).context).toContain('A backup failed.');
  expect(Object.values(filesUnder(user.home)).join()).not.toContain('A backup failed.');
});

test('of many hooks at once, each finds its line and one tells the notice', async () => {
  const user = withNotes();
  writeFiles(user.home, NOTICE);
  const told = await Promise.all(Array.from({ length: 6 }, () => user.injected('toner cartridges')));
  expect(told.filter((text) => text.includes('printer.md'))).toHaveLength(6);
  expect(told.filter((text) => text.includes('A backup failed.'))).toHaveLength(1);
});

test('on a full disk the guards hold, a lesson stays whole, and the person hears that nothing is backed up', async () => {
  const user = scratchHome(BACKED_UP);
  await user.waybill('lesson', 'add', 'Stale cache', '--fix', 'Delete it');
  const lessons = filesUnder(join(user.home, 'lessons'));
  expect((await onFullDisk(user, ['lesson', 'recur', 'stale-cache'])).code).toBe(1);
  expect(filesUnder(join(user.home, 'lessons'))).toEqual(lessons);

  const hook = (...given) => onFullDisk(user, ['hook'], event(...given));
  expect(await hook('UserPromptSubmit', { prompt: 'stale cache' })).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'tailscale down' } })).code).toBe(2);
  const { code, stdout } = await hook('Stop');
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    { systemMessage: expect.stringMatching(/not backed up.*disk space/) },
  ]);
});

test('in a read-only home the person hears the same', async () => {
  const user = scratchHome(BACKED_UP);
  user.obeyModes();
  chmodSync(user.home, 0o500);
  onTestFinished(() => chmodSync(user.home, 0o700));
  const { code, stdout } = await user.launch(['hook'], { input: event('Stop') }).ended;
  expect([code, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringMatching(/not backed up.*writable/)]);
});

test('a document dated in the future was not made in this turn', async () => {
  const { prompt, stop, write, dir } = conversation(scratchHome({ deliver: { files: ['pdf'] } }));
  write({ 'old.pdf': 'x' });
  utimesSync(join(dir, 'old.pdf'), new Date(), new Date(Date.now() + 86_400_000));
  await prompt('Where is the report?');
  expect(await stop('It is old.pdf.')).toEqual({});
});

test.each([-400, 400])('with the clock %i days off, an edit is found and the old line is not', async (days) => {
  const user = withNotes({ 'a.md': 'kayak paddle' });
  const env = preloading(user, `const now = Date.now; Date.now = () => now() + ${days} * 864e5`);
  expect((await conversation(user, 'one', env).prompt('kayak')).context).toContain('kayak paddle');
  user.save({ 'a.md': 'kayak rudder' });
  expect((await conversation(user, 'two', env).prompt('kayak')).context).toMatch(/1: kayak rudder$/);
});

test('the draft of a killed run is cleared from among the lessons, and nothing else is', async () => {
  const { home, waybill } = scratchHome();
  const left = { '.a.md.0123abcd.tmp': 'x', '.mine.tmp': 'x' };
  writeFiles(join(home, 'lessons'), left);
  for (const name of Object.keys(left)) utimesSync(join(home, 'lessons', name), 1000, 1000);
  await waybill('lesson', 'add', 'B', '--fix', 'C');
  expect(readdirSync(join(home, 'lessons')).sort()).toEqual(['.mine.tmp', 'b.md']);
});
