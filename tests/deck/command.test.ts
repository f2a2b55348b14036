import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deckBuild } from '../../src/deck/index.js';
import * as files from '../../src/system/files.js';
import { openDeck } from '../builders/slides.js';
import { filesUnder, ROOT, scratchHome } from '../support/home.js';

function speaker(settings = undefined) {
  const user = scratchHome(settings);
  user.write({ 'talk.md': readFileSync(join(ROOT, 'examples/talk.md')) });
  const output = join(user.dir, 'talk.pptx');
  return {
    ...user,
    output,
    build: (...flags) => user.waybill('deck', 'build', 'talk.md', ...flags),
    revise: () => appendFileSync(join(user.dir, 'talk.md'), '\n## One more\n'),
    smallestType: () => Math.min(...openDeck(readFileSync(output)).slides.flatMap(({ sizes }) => sizes)),
  };
}

test('a rerun writes nothing, and a revised source replaces the deck', async () => {
  const { build, revise, output, user } = speaker();
  const { items } = await build();
  expect(items).toMatchObject([{ status: 'done', path: output, slides: openDeck(readFileSync(output)).slides.length }]);
  const before = filesUnder(user);
  expect((await build()).status).toBe('unchanged');
  expect(filesUnder(user)).toEqual(before);
  revise();
  expect((await build()).items).toMatchObject([{ status: 'done', slides: items[0].slides + 1 }]);
});

test('a dry run leaves no trace', async () => {
  const { build, home, dir } = speaker();
  expect((await build('--dry-run', '-o', 'out/a.pptx')).status).toBe('planned');
  expect([existsSync(home), existsSync(join(dir, 'out'))]).toEqual([false, false]);
});

test.each([
  ['someone else wrote', false, /no record/],
  ['was edited since', true, /was edited/],
])('a file that %s is replaced only with --force', async (_name, builtFirst, message) => {
  const { build, output } = speaker();
  if (builtFirst) await build();
  appendFileSync(output, 'their work');
  expect(await build()).toMatchObject({ status: 'failed', message: expect.stringMatching(message) });
  expect(readFileSync(output, 'latin1')).toMatch(/their work$/);
  expect((await build('--force')).status).toBe('done');
});

test.each(['before', 'after'])('a run that dies just %s writing does not lock its own file', async (moment) => {
  const { build, revise, options } = speaker();
  await build();
  revise();
  const write = files.writeAtomically;
  const dying = vi.spyOn(files, 'writeAtomically').mockImplementation((...args) => {
    if (moment === 'after') write(...args);
    throw new Error('cut off');
  });
  onTestFinished(() => dying.mockRestore());
  expect((await deckBuild({ ...options, file: 'talk.md' })).message).toContain('cut off');
  revise();
  expect((await build()).status).toBe('done');
});

test('bad input leaves the earlier deck whole', async () => {
  const { build, write, output } = speaker();
  await build();
  const before = readFileSync(output, 'latin1');
  for (const flags of [
    ['--min-font', 'big'],
    ['--theme', 'neon'],
    ['-o', 'talk.md', '--force'],
  ]) {
    expect((await build(...flags)).status).toBe('invalid');
  }
  write({ 'talk.md': '![x](gone.png)' });
  expect((await build()).status).toBe('invalid');
  expect(readFileSync(output, 'latin1')).toBe(before);
});

test('the floor comes from the flag, then the settings, then --projector', async () => {
  const { build, configure, smallestType } = speaker();
  await build('--projector', '--theme', 'dark');
  expect(smallestType()).toBe(24);
  configure({ deck: { min_font: 22 } });
  await build();
  expect(smallestType()).toBe(22);
  await build('--min-font', '20');
  expect(smallestType()).toBe(20);
});

test('an unattended build waits only where the settings gate it', async () => {
  expect((await speaker().build('--auto')).status).toBe('done');
  const { build, output } = speaker({ auto: { gated: ['deck'] } });
  expect((await build('--auto')).items).toMatchObject([{ status: 'needs_approval', approval: expect.any(String) }]);
  expect(existsSync(output)).toBe(false);
});
