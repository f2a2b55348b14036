import { readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findPlaces } from '../../src/core/index.js';
import { recallAtPrompt } from '../../src/memory/recall/prompt/index.js';
import { writeFiles } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { manyNotes, NOTES, withNotes, wordFor } from './recall-support.js';

const atPrompt = (user, prompt) =>
  recallAtPrompt(findPlaces(user.options), { notes: [user.notes], lessons: join(user.home, 'lessons') }, { prompt });

test('the next prompt sees an addition, an edit of the same size and time, a rename and a deletion', async () => {
  const user = withNotes();
  const path = join(user.notes, 'deep/er/a.md');
  expect(await user.injected('kayak')).toBe('');
  user.save({ 'deep/er/a.md': 'kayak' });
  utimesSync(path, 1000, 1000);
  expect(await user.injected('kayak')).toContain('a.md:1: kayak');
  writeFileSync(path, 'canoe');
  utimesSync(path, 1000, 1000);
  expect(await user.injected('canoe')).toContain('a.md:1: canoe');
  renameSync(path, join(user.notes, 'b.md'));
  expect(await user.injected('canoe')).toContain('b.md:1: canoe');
  rmSync(join(user.notes, 'b.md'));
  expect(await user.injected('canoe')).toBe('');
});

test('an index that is current is not written again', async () => {
  const user = withNotes();
  expect((await user.waybill('recall', '--index')).status).toBe('done');
  const { ino } = statSync(user.indexFile());
  await user.injected('toner');
  expect((await user.waybill('recall', '--index')).status).toBe('unchanged');
  expect(statSync(user.indexFile()).ino).toBe(ino);
});

test('after any edits, the index answers as a new one would', async () => {
  const user = withNotes();
  const line = fc.constantFrom('kayak', 'kayak paddle', '# 배포 서버', '배포를 한다', `kayak ${fakeToken()}`);
  const edit = fc.tuple(fc.constantFrom('a.md', 'b.md', 'c/d.md'), fc.array(line, { maxLength: 4 }));
  const answer = async () => (await user.recall('kayak paddle 배포')).items;
  const property = fc.asyncProperty(edit, async ([name, lines]) => {
    if (lines.length > 0) user.save({ [name]: lines.join('\n') });
    else rmSync(join(user.notes, name), { force: true });
    const updated = await answer();
    rmSync(user.indexFile());
    expect(updated).toEqual(await answer());
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a damaged index changes no answer', async () => {
  const user = withNotes({ ...NOTES, 'a.md': `toner ${fakeToken()}` });
  const expected = await atPrompt(user, 'toner cartridges');
  expect(expected.lines).toHaveLength(1);
  const sound = readFileSync(user.indexFile());
  const property = fc.asyncProperty(fc.nat(sound.length - 1), fc.nat(2), async (at, kind) => {
    const damaged = Buffer.from(sound);
    if (kind === 0) damaged.fill(0, at);
    else damaged.writeUInt8(damaged.readUInt8(at) ^ 0x10, at);
    writeFileSync(user.indexFile(), kind === 2 ? sound.subarray(0, at) : damaged);
    expect((await atPrompt(user, 'toner cartridges')).lines).toEqual(expected.lines);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a home that cannot hold the index still gets answers', async () => {
  const user = withNotes();
  writeFiles(user.home, { 'cache/recall': 'a file in the way' });
  expect(await user.injected('toner cartridges')).toContain('printer.md');
  expect(await user.recall('toner')).toMatchObject({
    items: [{ line: 3 }],
    warnings: [expect.stringContaining('cannot be saved')],
  });
  expect((await user.waybill('recall', '--index')).status).toBe('failed');
});

test('a build that does not fit in a prompt says so, and the background finishes it', async () => {
  const user = withNotes(manyNotes(50));
  // A machine on which each look at the clock takes a tenth of a second.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const { gaps } = await atPrompt(user, 'depot');
  clock.mockRestore();
  expect(gaps).toEqual([expect.stringMatching(/^\d+ of 50 notes were not searched .* background/)]);
  await expect.poll(() => readFileSync(user.indexFile(), 'latin1'), { timeout: 20_000 }).toContain('"waiting":0');
  expect((await atPrompt(user, wordFor(0))).lines).toHaveLength(1);
});

test('among thousands, an old note edited in place is caught in the background, and never quoted unscreened', async () => {
  const user = withNotes({ 'old.md': 'kayak', 'older.md': 'canoe' });
  user.save(manyNotes(2100));
  await user.waybill('recall', '--index');
  const token = fakeToken();
  user.save({ 'older.md': `canoe ${token}\ncanoe trip` });
  expect((await atPrompt(user, 'canoe')).lines).toMatchObject([{ text: 'canoe trip' }]);
  const { ino } = statSync(user.indexFile());
  user.save({ 'old.md': 'zeppelin' });
  await user.injected('zeppelin');
  await expect.poll(() => statSync(user.indexFile()).ino, { timeout: 20_000 }).not.toBe(ino);
  expect(await user.injected('zeppelin')).toContain('old.md');
});

test('a prompt that reads changed notes beside the index answers as a new index would, and leaves the writing', async () => {
  const user = withNotes();
  await user.recall('toner');
  // As if the background had just been started, so that the changes pile up.
  const holdBackground = () => writeFileSync(`${user.indexFile()}.started`, '');
  const line = fc.constantFrom('kayak', 'kayak paddle', '# 배포 서버', 'toner', `kayak ${fakeToken()}`);
  const name = fc.constantFrom('a.md', 'printer.md', 'c/d.md', 'c/e/f.md');
  const edits = fc.array(fc.tuple(name, fc.array(line, { maxLength: 2 })), { minLength: 1, maxLength: 3 });
  const answer = async () =>
    (await atPrompt(user, 'kayak paddle')).lines.map(({ path, line, text }) => `${path}:${line} ${text}`).sort();
  const property = fc.asyncProperty(edits, async (changes) => {
    const { ino } = statSync(user.indexFile());
    for (const [name, lines] of changes) {
      if (lines.length > 0) user.save({ [name]: lines.map((text) => `${text} ${name}`).join('\n') });
      else rmSync(join(user.notes, name.split('/')[0]), { force: true, recursive: true });
    }
    holdBackground();
    const beside = await answer();
    expect(statSync(user.indexFile()).ino).toBe(ino);
    await user.recall('toner');
    expect(beside).toEqual(await answer());
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('after a prompt has met a changed note, the background takes it into the index', async () => {
  const user = withNotes();
  await user.recall('toner');
  user.save({ 'new.md': 'Kestrels nest on the roof.' });
  expect(await user.injected('toner cartridges')).toContain('printer.md');
  await expect.poll(() => readFileSync(user.indexFile(), 'latin1'), { timeout: 20_000 }).toContain('new.md');
});

test('in one crowded folder, a prompt sees a new, an edited and a deleted note', async () => {
  const user = withNotes(manyNotes(600));
  await user.recall('depot');
  user.save({ 'new.md': 'kayak new', 'n1.md': 'kayak edited' });
  rmSync(join(user.notes, 'n2.md'));
  expect((await atPrompt(user, 'kayak')).lines.map(({ text }) => text).sort()).toEqual(['kayak edited', 'kayak new']);
  expect((await atPrompt(user, `${wordFor(1)} ${wordFor(2)}`)).lines).toEqual([]);
});
