import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnyBody, readBody } from '../../src/memory/lessons/body.js';
import { lessonText, parseLesson, today } from '../../src/memory/lessons/lesson.js';
import { BIN, filesUnder, scratchHome, start, writeFiles } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';

function learner(files = {}, settings = undefined) {
  const user = scratchHome(settings);
  const folder = join(user.home, 'lessons');
  writeFiles(folder, files);
  const lesson = (...args) => user.waybill('lesson', ...args);
  return { ...user, folder, lesson, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

test('a lesson is a plain file, and the same symptom is never a second one', async () => {
  const { lesson, read, folder } = learner();
  const added = await lesson('add', '배포 후 캐시가 남음', '--fix', 'CDN을 비운다');
  expect(added).toMatchObject({ status: 'done', items: [{ id: '배포-후-캐시가-남음', count: 1, recurrences: 0 }] });
  const text = `---\ncount: 1\nfirst: ${today()}\nlast: ${today()}\n---\n\n# 배포 후 캐시가 남음\n\n## Fix\n\nCDN을 비운다\n`;
  expect(read('배포-후-캐시가-남음.md')).toBe(text);

  const again = await lesson('add', ' 배포 후  캐시가 남음.'.normalize('NFD'), '--fix', 'cdn을 비운다');
  expect(again).toMatchObject({ status: 'unchanged', items: [{ id: added.items[0].id, count: 1 }] });
  expect(again.items[0].next).toContain('waybill lesson recur 배포-후-캐시가-남음');
  expect(read('배포-후-캐시가-남음.md')).toBe(text);

  for (const status of ['done', 'unchanged'])
    expect((await lesson('add', '배포 후 캐시가 남음', '--fix', '파일 이름에 해시')).status).toBe(status);
  expect(read('배포-후-캐시가-남음.md')).toBe(`${text}\n## Another fix\n\n파일 이름에 해시\n`);
  expect(readdirSync(folder)).toHaveLength(1);
});

test('a symptom much like an earlier one points to it, and an unlike one does not', async () => {
  const { lesson } = learner({ 'stale.md': '# The build used a stale cache\nDelete it.' });
  const like = await lesson('add', 'Builds used the stale cache', '--fix', 'x');
  expect(like.items[0].similar).toBe('stale');
  expect(like.warnings.join()).toContain('waybill lesson recur stale');
  expect((await lesson('add', 'The build ran out of memory', '--fix', 'x')).items[0].similar).toBeUndefined();
});

test('symptoms that give one file name, or none, each keep a file', async () => {
  const { lesson } = learner();
  for (const symptom of ['a/b', 'a b', '../../a b', '???', 'README']) await lesson('add', symptom, '--fix', 'x');
  const ids = (await lesson('list')).items.map(({ id }) => id);
  expect(ids.sort()).toEqual(['a-b', 'a-b-2', 'a-b-3', 'lesson', 'readme-2']);
});

test('list suggests a tool or a guard from the second recurrence, and not before', async () => {
  const { lesson } = learner({ 'a.md': '# A\nfix a', 'b.md': '# B\nfix b' });
  await lesson('recur', 'b');
  expect((await lesson('list')).items.map(({ id, suggestion }) => [id, suggestion])).toEqual([
    ['b', undefined],
    ['a', undefined],
  ]);
  await lesson('recur', 'B.md');
  const { items, runbook } = await lesson('list', '--limit', '1');
  expect(items).toMatchObject([
    { id: 'b', count: 3, recurrences: 2, suggestion: expect.stringContaining('a tool or a guard') },
  ]);
  expect(existsSync(runbook)).toBe(true);
});

test('runs side by side lose no count and make no second lesson', async () => {
  const { lesson } = learner();
  const added = await Promise.all([1, 2, 3].map(() => lesson('add', 'race', '--fix', 'lock')));
  expect(added.map(({ status }) => status).sort()).toEqual(['done', 'unchanged', 'unchanged']);
  await Promise.all(Array.from({ length: 8 }, () => lesson('recur', 'race')));
  expect((await lesson('list')).items).toMatchObject([{ count: 9 }]);
});

test.each([
  ['utf8', '\uFEFF'],
  ['utf16le', '\uFEFF'],
  ['utf8', ''],
])('recur changes only the count and the day in a renamed file saved as %s', async (encoding, bom) => {
  const file = (count, last) =>
    `${bom}---\n# mine\ntags: [배포]\nnested:\n  count: 40\n횟수: ${count} # so far\n${last}---\n## 증상\n느림\n\n## 해결\n색인  `
      .replaceAll('\n', '\r\n')
      .normalize('NFD');
  const { lesson, folder } = learner({ 'old.md': Buffer.from(file('"2회"', ''), encoding) });
  const path = join(folder, '느린 쿼리.md'.normalize('NFD'));
  renameSync(join(folder, 'old.md'), path);
  chmodSync(path, 0o600);
  expect((await lesson('recur', '느린 쿼리')).items).toMatchObject([{ symptom: '느림', fix: '색인', count: 3 }]);
  expect(readFileSync(path, encoding)).toBe(file(3, `last: ${today()}\n`));
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.each([
  ['# A\n\nCount: 4\n', 5],
  ['---\nrecurrences: 0\n---\n# A', 2],
  ['---\nrecurrences:\n  - 2026-01-02\n  - 2026-02-03\n---\n# A', 4],
  ['---\ncount:\n---\n# A', 2],
  ['---\n---\n# A', 2],
])('recur counts on from %j', async (text, count) => {
  const { lesson, read } = learner({ 'a.md': text });
  await lesson('recur', 'a');
  expect((await parseLesson(read('a.md'), 'a')).count).toBe(count);
});

test('a broken file is named, is left as it is, and hides no other', async () => {
  const broken = {
    'yaml.md': '---\ncount: [\n---\n# A',
    'many.md': '---\ncount: many\n---\n# B',
    'empty.md': '',
    'cp949.md': Buffer.from([0xc1, 0xf5]),
  };
  const { lesson, read } = learner({ ...broken, 'ops/good.md': '# Good', 'README.md': '# About' });
  const { status, items, warnings } = await lesson('list');
  expect([status, items.map(({ id }) => id)]).toEqual(['done', ['ops/good']]);
  for (const name of Object.keys(broken)) expect(warnings.join()).toContain(name);
  expect((await lesson('recur', 'many')).status).toBe('invalid');
  expect(read('many.md')).toBe(broken['many.md']);
  expect((await lesson('recur', 'ops/god')).message).toContain('The nearest: ops/good');
});

test('a secret, an empty part and a dry run write no lesson', async () => {
  const { lesson, home, folder } = learner();
  expect((await lesson('add', 'a', '--fix', 'b', '--dry-run')).status).toBe('planned');
  expect((await lesson('list')).items).toEqual([]);
  expect(existsSync(home)).toBe(false);
  const token = fakeToken();
  for (const [symptom, fix] of [
    [`401 with ${token}`, 'x'],
    ['x', `use ${token}`],
    [' ', 'x'],
    ['x', ''],
    ['x '.repeat(600), 'x'],
  ]) {
    const receipt = await lesson('add', symptom, '--fix', fix);
    expect(receipt.status).toBe('invalid');
    expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(token.slice(4, 20));
  }
  expect(existsSync(folder)).toBe(false);
});

test('a secret typed into a file is not shown', async () => {
  const token = fakeToken();
  const { lesson } = learner({ 'a.md': `# ${'x '.repeat(88)}${token}` });
  for (const receipt of [await lesson('list'), await lesson('recur', 'a')]) {
    expect(JSON.stringify(receipt)).not.toContain(token.slice(0, 12));
    expect(receipt.warnings.join()).toContain('a.md: secret on line');
  }
});

test('whatever is typed is read back as the symptom and the fix', async () => {
  const pieces = [
    '---',
    'count: 9',
    'Fix',
    'Symptom: ',
    '증상',
    '#',
    '## ',
    '# ',
    '```',
    '\\',
    '**',
    ' ',
    '- ',
    'Error: ',
    'a',
    '"',
  ];
  const typed = (...more) =>
    fc
      .array(fc.constantFrom(...pieces, ...more), { maxLength: 12 })
      .map((list) => list.join('').trim())
      .filter(Boolean);
  const property = fc.asyncProperty(typed(), typed('\n', '\n\n'), async (line, fix) => {
    const lesson = { symptom: line.replace(/ +/g, ' '), fix, count: 2 };
    expect(await parseLesson(lessonText(lesson), 'x')).toMatchObject(lesson);
  });
  await fc.assert(property, { seed: 7, numRuns: 3000 });
});

test('the command that it names makes the backup carry the lessons, later ones too', async () => {
  const { lesson, waybill, env, dir, folder } = learner();
  const { next } = await lesson('add', 'first', '--fix', 'one');
  const script = `waybill() { "$NODE" "$BIN" "$@"; }; ${next.slice(next.indexOf('waybill backup add'))}`;
  const { code } = await start('sh', ['-c', script], { env: { ...env, NODE: process.execPath, BIN } }).ended;
  expect(code).toBe(0);
  expect((await lesson('add', 'second', '--fix', 'two')).next).toBeUndefined();
  expect((await waybill('backup')).status).toBe('done');
  await waybill('backup', 'restore', folder, '--to', join(dir, 'back'));
  for (const name of ['first.md', 'second.md'])
    expect(filesUnder(join(dir, 'back'))[name]).toBe(filesUnder(folder)[name]);
});

test.each([
  [[], false],
  [['lessons/'], true],
  [['*.log'], false],
])('in a backed-up folder that excludes %j, advice is given: %s', async (exclude, advised) => {
  const { lesson } = learner(
    {},
    { memory: { lessons: '~/work/lessons' }, backup: { repos: [{ path: '~/work', exclude }] } },
  );
  expect(Boolean((await lesson('add', 'a', '--fix', 'b')).next)).toBe(advised);
});

test('a fix whose words merely occur in the old one is still kept', async () => {
  const { lesson, read } = learner({ 'a.md': '# A\n\nnever retry' });
  for (const status of ['done', 'unchanged']) expect((await lesson('add', 'A', '--fix', 'retry')).status).toBe(status);
  expect(read('a.md')).toBe('# A\n\nnever retry\n\n## Another fix\n\nretry\n');
});

test('the quick reading of our own layout agrees with the general one', () => {
  const piece = fc.constantFrom(
    'a',
    'Fix',
    'Count: 3',
    'Symptom',
    '**증상:** b',
    ' ',
    '\n',
    '\n\n',
    '```',
    '#',
    '\\',
    '\u2028',
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''));
  const property = fc.property(text, text, (symptom, fix) => {
    const body = `\n# ${symptom}\n\n## Fix\n\n${fix}\n`;
    expect(readBody(body)).toEqual(readAnyBody(body));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
