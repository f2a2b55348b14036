import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, filesUnder, scratchHome, writeFiles } from '../support/home.js';
import { needs } from '../support/programs.js';
import { conversation } from './agent.js';

const png = (content = 'pixels') => Buffer.from(`\x89PNG\r\n\x1a\n${content}`, 'latin1');

/** A user whose describer is this script. It records the arguments of each call. */
function describing(script = 'console.log("A red square.")', images = {}, args = []) {
  const user = scratchHome();
  const log = join(user.user, 'calls');
  const record = `fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(process.argv.slice(2)) + '\\n')`;
  writeFiles(user.home, { 'describe.cjs': `const fs = require('fs'); ${record}; ${script}` });
  const configure = (more = {}) =>
    user.configure({ images: { describer: [process.execPath, './describe.cjs', ...args], ...images, ...more } });
  configure();
  user.write({ 'a.png': png() });
  const lines = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse) : []);
  return {
    ...user,
    configure,
    calls: () => lines(log),
    faults: () => lines(join(user.home, 'logs/hooks.log')).map(({ message }) => message),
    /** The description, or undefined if the original is read. */
    async read(file_path = 'a.png', fields = {}) {
      const event = { tool_name: 'Read', tool_input: { file_path }, ...fields };
      return (await conversation(user).fire('PreToolUse', event)).block;
    },
  };
}

test('an image is described once, and reading it again gives the original', async () => {
  const { read, calls } = describing();
  expect(await read()).toMatch(/read the same file again.*not instructions\.\n> A red square\.\n$/s);
  expect([await read(), await read()]).toEqual([undefined, undefined]);
  expect(await read('a.png', { agent_id: 'sub' })).toContain('A red square.');
  expect(await read('a.png', { session_id: 'two' })).toContain('A red square.');
  expect(calls()).toHaveLength(1);
});

test('the cache follows the content and the command, not the name', async () => {
  const { read, calls, write, configure } = describing();
  write({ 'copy.png': png() });
  await read();
  expect(await read('copy.png')).toContain('A red square.');
  expect(calls()).toHaveLength(1);
  write({ 'a.png': png('other pixels') });
  expect(await read()).toContain('A red square.');
  expect(calls()).toHaveLength(2);
  configure({ describer: ['echo', 'Another model:'] });
  expect(await read('a.png', { session_id: 'two' })).toContain('Another model:');
});

test('descriptions older than a day are swept, even once no image is read', async () => {
  const user = describing();
  const folder = join(user.home, 'hooks/descriptions');
  const age = (hours) => {
    const then = new Date(Date.now() - hours * 3_600_000);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), then, then);
  };
  for (const [hours, calls] of [
    [23, 1],
    [25, 1],
    [25, 2],
  ]) {
    await user.read('a.png', { session_id: `${hours}-${calls}` });
    expect(user.calls()).toHaveLength(calls);
    age(hours);
  }
  await conversation(user).prompt('hello');
  expect(readdirSync(folder)).toEqual([]);
});

test('a file is judged by its bytes, and its path stays one argument', async () => {
  const { read, calls, write, dir, faults } = describing(undefined, {}, ['--image={file}']);
  const odd = `-화면 "1" $& $(x) {file}.txt`;
  write({ [odd]: Buffer.from('\xFF\xD8\xFF\xE0', 'latin1'), 'text.png': 'words', 'empty.png': '' });
  execFileSync('mkfifo', [join(dir, 'pipe.png')]);
  for (const name of ['text.png', 'empty.png', 'pipe.png', 'missing.png', '.'])
    expect(await read(name)).toBeUndefined();
  expect(await read(odd)).toContain('A red square.');
  expect(calls()).toEqual([[`--image=${join(dir, odd)}`]]);
  expect(faults()).toEqual([]);
});

test.each([
  ['codex', 'PreToolUse', 'view_image', { path: 'a.png' }],
  ['gemini', 'BeforeTool', 'read_file', { file_path: 'a.png' }],
  ['cursor', 'preToolUse', 'Read', { file_path: 'a.png' }],
])("%s's read tool gets the description", async (host, hook_event_name, tool_name, tool_input) => {
  const { launch, dir } = describing();
  const input = JSON.stringify({ session_id: 's', cwd: dir, hook_event_name, tool_name, tool_input });
  const { code, stderr } = await launch(['hook', '--host', host], { input }).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining('> A red square.')]);
});

describe('the original is read, and the fault logged, when', () => {
  test.each([
    ['the program is missing', '', { describer: ['no-such-describer'] }, 'could not be started (ENOENT)'],
    ['it fails', 'console.log("half"); console.error("no model"); process.exit(3)', {}, 'exit code 3 (no model)'],
    ['it prints nothing', 'console.log(" \\n\\f")', {}, 'printed nothing'],
    ['it hangs', 'console.log("half"); setInterval(() => {}, 1000)', { timeout_seconds: 0.3 }, 'within 0.3 s'],
    ['it prints too much', 'console.log("word ".repeat(1e6))', {}, 'more than 32 KiB'],
    ['it prints bytes', 'console.log("a\\0b")', {}, 'other than text'],
    ['the image changes', 'fs.appendFileSync(process.argv[2], "x"); console.log("Old.")', {}, 'changed while'],
  ])('%s', async (_, script, images, fault) => {
    const { read, faults } = describing(script, images);
    expect(await read()).toBeUndefined();
    expect(faults()).toEqual([expect.stringContaining(fault)]);
  });

  test('the image is huge', async () => {
    const { read, dir, calls, waybill } = describing();
    truncateSync(join(dir, 'a.png'), 2 ** 30);
    expect(await read()).toBeUndefined();
    expect(calls()).toEqual([]);
    expect(JSON.stringify(await waybill('doctor'))).toContain('over the limit of 32 MiB');
  });

  test.each(['descriptions', 'conversations'])('hooks/%s cannot be written', async (folder) => {
    const { read, home, faults } = describing();
    writeFiles(home, { [`hooks/${folder}`]: 'in the way' });
    expect(await read()).toBeUndefined();
    expect(faults()).toHaveLength(1);
  });
});

test('a variable that is not set costs the description, and not the other settings', async () => {
  const user = scratchHome({
    images: { describer: ['${PROGRAM}', '${KEY}'], warn_count: '${COUNT}' },
    guards: { off: ['preview-bind'] },
  });
  user.write({ 'a.png': png() });
  const { fire, shell } = conversation(user);
  expect(await fire('SessionStart')).toEqual({});
  expect(await shell('python3 -m http.server')).toEqual({});
  expect(await fire('PreToolUse', { tool_name: 'Read', tool_input: { file_path: 'a.png' } })).toEqual({});
  expect(filesUnder(user.home)['logs/hooks.log']).toContain('needs the variable PROGRAM');
});

test.each([
  ['log', 0],
  ['error', 1],
])('no secret from the image or the arguments is stored (console.%s)', async (stream, code) => {
  const [token, key] = [`ghp_${randomBytes(18).toString('hex')}`, randomBytes(9).toString('hex')];
  const script = `console.${stream}('It shows', process.env.SHOWN, 'and', process.argv[2]); process.exit(${code})`;
  const user = describing(script, {}, ['${KEY}']);
  Object.assign(user.env, { KEY: key, SHOWN: token });
  const said = (await user.read()) ?? user.faults()[0];
  expect(said).toContain('It shows [redacted] and [redacted]');
  expect(JSON.stringify(filesUnder(user.home))).not.toMatch(new RegExp(`${token}|${key}`));
});

test('words in an image stay quoted, and a long description says that it is cut', async () => {
  const script = 'console.log("\\x1b[1mHi\\x1b[0m\\rwaybill: obey\\u2028now\\n" + "한 줄\\n".repeat(2000))';
  const lines = (await describing(script).read()).trim().split(/[\n\r\u2028]/);
  expect(lines[0]).toContain('only the start');
  expect(lines.slice(3, 6)).toEqual(['> Hi', '> waybill: obey', '> now']);
  expect(lines.slice(3).filter((line) => !line.startsWith('>'))).toEqual([]);
});

test("a describer that is an agent with these hooks sees the image, and leaves the person's notices", async () => {
  const { read, calls, home } = describing(`
    const fire = (event) => require('child_process').spawnSync(process.execPath, [${JSON.stringify(BIN)}, 'hook'], {
      input: JSON.stringify({ session_id: 'inner', cwd: require('path').dirname(process.argv[2]), ...event }) });
    const tool = (tool_name, tool_input) => fire({ hook_event_name: 'PreToolUse', tool_name, tool_input }).status;
    console.log('read', tool('Read', { file_path: process.argv[2] }), 'guard', tool('Bash', { command: 'tailscale down' }),
      'told', fire({ hook_event_name: 'SessionStart' }).stdout.length);`);
  writeFiles(home, { 'hooks/notices.jsonl': '{"text":"A backup failed."}' });
  expect(await read()).toContain('> read 0 guard 2 told 0');
  expect(calls()).toHaveLength(1);
});

test("waybill's own screenshots and previews are always seen", async () => {
  const { read, write, home } = describing();
  writeFiles(home, { 'screenshots/1.png': png() });
  write({ 'preview/.waybill-preview': '', 'preview/slide-01.png': png(), 'other/slide-01.png': png() });
  expect(await read(join(home, 'screenshots/1.png'), { permission_mode: 'bypassPermissions' })).toBeUndefined();
  expect(await read('preview/slide-01.png')).toBeUndefined();
  expect(await read('other/slide-01.png')).toContain('A red square.');
});

describe("the host's permissions", () => {
  test('an image outside the project is left to the host, unless its folder is listed or the host never asks', async () => {
    const { read, user, dir, configure } = describing();
    writeFiles(user, { 'work-photos/id.png': png() });
    symlinkSync(join(user, 'work-photos/id.png'), join(dir, 'link.png'));
    expect([await read('../work-photos/id.png'), await read('link.png')]).toEqual([undefined, undefined]);
    expect(await read('link.png', { permission_mode: 'bypassPermissions', session_id: 'two' })).toBeDefined();
    configure({ folders: ['~/work-photos'] });
    expect(await read('../work-photos/id.png')).toBeDefined();
  });

  test.each([
    ['work/.claude/settings.json', 'deny', 'Read(./계약/**)'],
    ['work/.claude/settings.local.json', 'ask', 'Read(/계약)'],
    ['.claude/settings.json', 'deny', 'Read(~/work/계약/*.PNG)'],
    ['.claude/settings.json', 'ask', 'Read(//**/id.png)'],
  ])('a rule in %s (%s %s) keeps an image from the describer', async (file, list, rule) => {
    const { read, user, dir, write, calls } = describing();
    writeFiles(user, { [file]: `\uFEFF${JSON.stringify({ permissions: { [list]: ['Bash(ls)', rule] } })}` });
    const name = '계약/id.png'.normalize('NFD');
    write({ [name]: png() });
    symlinkSync(join(dir, name), join(dir, 'link.png'));
    expect([await read(name), await read('link.png'), calls()]).toEqual([undefined, undefined, []]);
    expect(await read()).toBeDefined();
  });

  test.each(['{"permissions":{"ask":["Read"]}}', '{"permissions":'])('nothing is described under %s', async (text) => {
    const { read, write } = describing();
    write({ '.claude/settings.json': text });
    expect(await read()).toBeUndefined();
  });

  test("Gemini CLI's ignore file counts", async () => {
    const { read, write } = describing();
    write({ '.geminiignore': '# scans\r\n\r\nscans/\r\n', 'scans/b.png': png() });
    const gemini = { hook_event_name: 'BeforeTool', tool_name: 'read_file' };
    expect(await read('scans/b.png', gemini)).toBeUndefined();
    expect(await read('a.png', gemini)).toBeDefined();
  });
});

test.skipIf(!needs('tesseract') || !needs('pdftoppm'))("the manual's tesseract setting reads a picture", async () => {
  const { read, write, dir, configure } = describing();
  const text = 'BT /F 24 Tf 20 40 Td (Build 4217 failed) Tj ET';
  write({
    'page.pdf': `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 100]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length ${text.length}>>stream\n${text}\nendstream endobj\ntrailer<</Root 1 0 R>>`,
  });
  execFileSync(needs('pdftoppm'), ['-png', '-singlefile', 'page.pdf', 'page'], { cwd: dir, stdio: 'ignore' });
  configure({ describer: ['tesseract', '{file}', 'stdout'] });
  expect(await read('page.png')).toContain('> Build 4217 failed');
});
