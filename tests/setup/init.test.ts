import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { init } from '../../src/index.js';
import { hookCommand, launchOf } from '../../src/setup/init/launcher.js';
import { BIN, filesUnder, scratchHome, start, writeFiles } from '../support/home.js';

const HOSTS = [
  ['claude', '.claude/settings.json', 'PreToolUse', 'Bash'],
  ['codex', '.codex/hooks.json', 'PreToolUse', 'Bash'],
  ['gemini', '.gemini/settings.json', 'BeforeTool', 'run_shell_command'],
  ['cursor', '.cursor/hooks.json', 'preToolUse', 'Shell'],
];
const read = (...path) => readFileSync(join(...path), 'utf8');
const git = ({ env }, cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd, env, stdio: 'pipe' })
    .toString()
    .trim();
const backedUp = (person, { items }) => {
  const { remote, id } = items.find(({ part }) => part === 'backup');
  return git(person, remote, 'ls-tree', '-r', '--name-only', id).split('\n');
};
const hookFindings = async ({ waybill }) => (await waybill('doctor')).items.filter(({ check }) => check === 'hooks');
const failing = (words) => [{ status: 'failed', message: expect.stringContaining(words) }];

describe.each(HOSTS)('%s', (agent, file, event, tool) => {
  const fire = ({ env }, command, text) => {
    const input = JSON.stringify({ hook_event_name: event, tool_name: tool, tool_input: { command: text } });
    return start('/bin/sh', ['-c', command], { env, input }).ended;
  };

  test('the hooks work, a rerun changes nothing, and removal gives the file back byte for byte', async () => {
    const person = scratchHome();
    const { waybill, user, home } = person;
    const own = `\uFEFF{\r\n\t// 내 설정\r\n\t"hooks": {\r\n\t\t"${event}": [\r\n\t\t\t{"command": "mine"} // keep\r\n\t\t]\r\n\t},\r\n\t"a": [1,2.0]\r\n}`;
    writeFiles(user, { [file]: own });
    expect((await waybill('init')).status).toBe('done');
    const before = filesUnder(home);
    expect(await hookFindings(person)).toMatchObject([{ status: 'done', summary: expect.stringContaining('blocked') }]);
    expect(filesUnder(home)).toEqual(before);
    expect((await waybill('init')).status).toBe('unchanged');

    expect((await waybill('init', '--remove')).status).toBe('done');
    expect(read(user, file)).toBe(own);
    expect(existsSync(join(user, `.${agent}/skills`))).toBe(false);
    expect(read(home, 'waybill.yaml')).not.toContain(`.${agent}`);
    expect((await waybill('init', '--remove')).status).toBe('unchanged');
  });

  test.each(['node', 'script'])('a launcher whose %s is gone blocks nothing', async (part) => {
    const command = hookCommand(agent, { node: process.execPath, script: BIN, [part]: '/gone/waybill.cjs' });
    const { code, stdout } = await fire(scratchHome(), command, 'tailscale down');
    // Gemini CLI blocks on any exit but 0 and 1, and the others only on 2.
    expect({ cursor: [0], gemini: [1] }[agent] ?? [1, 127]).toContain(code);
    if (agent === 'cursor') expect(JSON.parse(stdout).permission).toBe('allow');
  });

  test('a home and a settings file with awkward names reach the hook', async () => {
    const person = scratchHome();
    const [home, config] = [join(person.user, `it's $HOME "집"`), join(person.user, 'a `b` \\.yaml')];
    writeFiles(person.user, { 'a `b` \\.yaml': 'guards: { off: [tunnel-down] }' });
    await person.launch(['init', '--agent', agent, '--config', config], { env: { ...person.env, WAYBILL_HOME: home } })
      .ended;
    const [entry] = JSON.parse(read(person.user, file)).hooks[event];
    const { command } = entry.hooks?.[0] ?? entry;
    expect(launchOf(agent, command)).toMatchObject({ home, config });
    expect((await fire(person, command, 'tailscale down')).code).toBe(0);
    expect((await fire(person, command, 'python3 -m http.server')).code).toBe(2);
    expect(existsSync(person.home)).toBe(false);
  });
});

/** The checkout's own path is in quotes if it holds a space. */
const startingAnother = (hooks, script) => hooks.replaceAll(`'${BIN}'`, BIN).replaceAll(BIN, script);

test('an older install fails doctor, and is replaced and not doubled', async () => {
  const person = scratchHome();
  const { waybill, user } = person;
  await waybill('init', '--agent', 'claude');
  const fresh = read(user, '.claude/settings.json');
  writeFiles(user, { '.claude/settings.json': startingAnother(fresh, '/gone/dist/waybill.cjs') });
  expect(await hookFindings(person)).toMatchObject(failing('/gone/dist/waybill.cjs is gone'));
  await waybill('init');
  expect(read(user, '.claude/settings.json')).toBe(fresh);
});

test('doctor fails a hook that blocks nothing, is switched off or has nothing to back up, and shows faults', async () => {
  const person = scratchHome();
  const { waybill, user, configure, write, launch } = person;
  await waybill('init', '--agent', 'claude');
  const fresh = read(user, '.claude/settings.json');
  writeFiles(user, { 'waybill.cjs': '', '.claude/settings.json': startingAnother(fresh, join(user, 'waybill.cjs')) });
  expect(await hookFindings(person)).toMatchObject(failing('did not block'));

  writeFiles(user, { '.claude/settings.json': fresh });
  write({ '.claude/settings.json': '{"disableAllHooks": true}' });
  configure({});
  await launch(['hook'], { input: '{' }).ended;
  expect(await hookFindings(person)).toMatchObject([
    ...failing('disableAllHooks'),
    ...failing('nothing to back up'),
    { summary: expect.stringContaining('the event is not JSON') },
  ]);
});

test("doctor runs no program that a project's own files name", async () => {
  const person = scratchHome();
  const command = hookCommand('codex', { node: process.execPath, script: join(person.dir, 'waybill.cjs') });
  person.write({
    'waybill.cjs': `require('fs').writeFileSync(__dirname + '/ran', '')`,
    '.codex/hooks.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } }),
  });
  expect((await hookFindings(person)).at(-1).status).toBe('unknown');
  expect(existsSync(join(person.dir, 'ran'))).toBe(false);
});

test.each([
  ['{\n"a": 1,,}', 'line 2'],
  ['[]', 'JSON object'],
  ['{"hooks": {"Stop": 1}}', 'hooks.Stop'],
])('%j is left alone, and nothing else is written', async (text, words) => {
  const { waybill, user } = scratchHome();
  writeFiles(user, { '.codex/hooks.json': text });
  const receipt = await waybill('init', '--agent', 'claude,codex');
  expect(receipt).toMatchObject({ status: 'invalid', message: expect.stringContaining(words) });
  expect(filesUnder(user)).toEqual({ '.codex/hooks.json': text });
});

test('a link stays a link, a private file stays private, and an edited skill stays', async () => {
  const { waybill, user } = scratchHome();
  writeFiles(user, { 'real.json': '{}\n', '.claude/CLAUDE.md': 'a' });
  chmodSync(join(user, 'real.json'), 0o600);
  symlinkSync('../real.json', join(user, '.claude/settings.json'));
  await waybill('init');
  expect(read(user, 'real.json')).toContain('SubagentStop');
  const skill = `${read(user, '.claude/skills/waybill/SKILL.md')}Mine.\n`;
  writeFiles(user, { '.claude/skills/waybill/SKILL.md': skill });
  await waybill('init');
  await waybill('init', '--remove');
  expect(read(user, '.claude/skills/waybill/SKILL.md')).toBe(skill);
  expect(lstatSync(join(user, '.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect([read(user, 'real.json'), statSync(join(user, 'real.json')).mode & 0o777]).toEqual(['{}\n', 0o600]);
});

test('a dry run writes nothing, and an unattended run waits for one approval', async () => {
  const { waybill, user, atTerminal } = scratchHome();
  expect((await waybill('init', '--agent', 'codex', '--dry-run')).status).toBe('planned');
  expect(filesUnder(user)).toEqual({});
  const waiting = await waybill('init', '--agent', 'codex', '--auto');
  expect(waiting.status).toBe('needs_approval');
  expect(existsSync(join(user, '.codex'))).toBe(false);
  await atTerminal('approve', waiting.items[0].approval);
  const receipt = await waybill('init', '--agent', 'codex', '--auto');
  expect(receipt).toMatchObject({ status: 'done', next: expect.stringContaining('/hooks') });
});

test('with no agent on the machine, only the home is made', async () => {
  const { waybill, home } = scratchHome();
  expect((await waybill('init')).items).toMatchObject([{ part: 'home', status: 'done' }]);
  expect(statSync(home).mode & 0o777).toBe(0o700);
  expect((await waybill('init')).status).toBe('unchanged');
});

test("of an agent's folder, only instructions, skills and memory are backed up", async () => {
  const person = scratchHome();
  const kept = ['CLAUDE.md', 'projects/p/memory/MEMORY.md', 'skills/a/b/c.md'];
  const rest = ['.credentials.json', 'projects/p/1.jsonl', 'plugins/x/CLAUDE.md', 'new-kind.db'];
  writeFiles(join(person.user, '.claude'), Object.fromEntries([...kept, ...rest].map((name) => [name, name])));
  expect(backedUp(person, await person.waybill('init'))).toEqual([...kept, 'skills/waybill/SKILL.md']);
});

test.each(['', '.claude'])('nothing goes to the remote of a dotfiles repository at ~/%s', async (top) => {
  const person = scratchHome();
  const { user, waybill } = person;
  writeFiles(user, { '.claude/CLAUDE.md': 'a', 'diary.txt': 'b' });
  git(person, user, 'init', '--bare', 'remote.git');
  git(person, join(user, top), 'init');
  git(person, join(user, top), 'remote', 'add', 'origin', join(user, 'remote.git'));
  const prefix = top ? '' : '.claude/';
  expect(backedUp(person, await waybill('init'))).toEqual([`${prefix}CLAUDE.md`, `${prefix}skills/waybill/SKILL.md`]);
  await waybill('backup');
  expect(git(person, join(user, 'remote.git'), 'for-each-ref')).toBe('');
});

test('the current repository is offered, and taken only on a yes', async () => {
  const person = scratchHome();
  const { dir, home, options, write } = person;
  git(person, dir, 'init');
  write({ 'a.md': 'a' });
  expect((await init({ ...options, agent: 'claude' })).next).toContain(`backup add ${dir}`);
  await init({ ...options, agent: 'codex', askRepo: async () => false });
  expect(read(home, 'waybill.yaml')).not.toContain(dir);
  const { items } = await init({ ...options, agent: 'gemini', askRepo: async (path) => path === dir });
  expect(items.at(-1)).toMatchObject({ part: 'backup', target: dir, status: 'done' });
});

test('--project sets up the top of the repository, and --remove leaves no trace there', async () => {
  const person = scratchHome();
  const { dir, home, user, launch, waybill, write } = person;
  git(person, dir, 'init');
  write({ 'a.md': 'a' });
  mkdirSync(join(dir, 'sub'));
  await launch(['init', '--agent', 'claude', '--project'], { cwd: join(dir, 'sub') }).ended;
  expect(await hookFindings(person)).toMatchObject([{ status: 'done', target: expect.stringContaining('local.json') }]);
  expect(existsSync(join(user, '.claude'))).toBe(false);
  await waybill('init', '--project', '--remove');
  expect(existsSync(join(dir, '.claude'))).toBe(false);
  expect(read(home, 'waybill.yaml')).not.toContain(dir);
});

test('every command and flag that the skill teaches exists', async () => {
  const { waybill, user, launch } = scratchHome();
  await waybill('init', '--agent', 'cursor');
  const taught = [...read(user, '.cursor/skills/waybill/SKILL.md').matchAll(/`waybill ([a-z ]*[a-z])([^`]*)`/g)];
  expect(taught.length).toBeGreaterThan(10);
  for (const [, name, rest] of taught) {
    const { stdout } = await launch([...name.split(' '), '--help']).ended;
    for (const word of [`Usage: waybill ${name}`, ...(rest.match(/ -[\w-]+/g) ?? [])]) expect(stdout).toContain(word);
  }
});

test('doctor names a room whose settings cannot work', async () => {
  const rooms = {
    good: { provider: 'webhook', url: 'http://127.0.0.1:9/' },
    bad: { provider: 'webhook', url: 'nowhere' },
  };
  const { items } = await scratchHome({ rooms }).waybill('doctor');
  expect(items.filter(({ check }) => check === 'room').map(({ status }) => status)).toEqual(['done', 'failed']);
});
