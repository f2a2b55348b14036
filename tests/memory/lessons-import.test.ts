import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';

function importer(files) {
  const user = scratchHome();
  user.write(files);
  return {
    ...user,
    bringIn: (...args) => user.waybill('lesson', 'import', ...args),
    kept: () => filesUnder(join(user.home, 'lessons')),
    listed: async () =>
      (await user.waybill('lesson', 'list')).items.map(({ count, symptom, fix }) => [count, symptom, fix]),
  };
}

test('a folder of lessons in many hands keeps its counts, and the second time changes nothing', async () => {
  const { bringIn, listed, kept, dir, home } = importer({
    'old/a.md': '---\nsymptom: "Port: in use"\nfix: Pick another\nOccurrences: 9\n---\nMore.',
    'old/b.md':
      '\uFEFF# 제목\r\n\r\n## 1. 증상 (Symptom)\r\n한글 깨짐\r\n## 원인\r\nCP949\r\n## ✅ 해결 방법\r\nUTF-8로 저장\r\n## 재발 횟수\r\n7회'.normalize(
        'NFD',
      ),
    'old/deep/c.md': '- **Symptom:** Disk full\n- **Cause**: logs\n- **Fix**: Rotate\n- Count: 7 times',
    'old/d.md':
      '---\nname: no-force\ndescription: Force push lost work\nrecurrence_count: 5\n---\n**Why:** haste\n\n**How to apply:** Use a lease',
    'old/log.md': '# Lessons\n\n## Slow tests\nFix: Shard\nCount: 5\n\n## Flaky DNS\n### Fix\nRetry\n### Count\n4',
    'old/table.md':
      '# 재발\n\n| # | 증상 | 해결 | 횟수 |\n|---|---|---|--:|\n| 1 | `a \\| b` 멈춤 | 버퍼 끄기 | **3** |\n| 2 | disk full | Rotate | 2 |',
    'old/README.md': '# About these',
    'old/shot.png': 'x',
  });
  const before = filesUnder(dir);
  expect((await bringIn('old', '--dry-run')).status).toBe('planned');
  expect(existsSync(home)).toBe(false);
  const { status, warnings } = await bringIn('old');
  expect(status).toBe('done');
  expect(warnings.join()).toMatch(/README\.md.*shot\.png/);
  expect(await listed()).toEqual([
    [9, 'Port: in use', 'Pick another'],
    [8, '한글 깨짐', 'UTF-8로 저장'],
    [7, 'Disk full', 'Rotate'],
    [6, 'Force push lost work', 'Use a lease'],
    [5, 'Slow tests', 'Shard'],
    [4, 'Flaky DNS', 'Retry'],
    [3, '`a | b` 멈춤', '버퍼 끄기'],
  ]);
  const first = kept();
  expect(first['b.md']).toContain('CP949');
  expect((await bringIn('old')).status).toBe('unchanged');
  expect([kept(), filesUnder(dir)]).toEqual([first, before]);
});

test.each([
  ['t.csv', '\uFEFFSymptom,Fix,Count,Cause\r\n"Slow, again","Add an ""index""","1,200",scan\r\n\r\nB,,,\r\n'],
  ['t.csv', 'Problem;Solution;Times;Why\nSlow, again;Add an "index";1200;scan\nB\n'],
  ['t.TSV', '증상\t해결책\t재발 횟수\t원인\nSlow, again\tAdd an "index"\t1199회\tscan\nB\t\t0\t\n'],
  ['t.md', 'Lesson | Fix | Hits | Cause\n--|--|--|--\nSlow, again | Add an "index" | x1200 | scan\nB | | - |'],
])('a table in %s keeps its counts and its other columns', async (name, text) => {
  const { bringIn, listed, kept } = importer({ [name]: text });
  expect((await bringIn(name)).status).toBe('done');
  expect(await listed()).toEqual([
    [1200, 'Slow, again', 'Add an "index"'],
    [1, 'B', ''],
  ]);
  expect(kept()['slow-again.md']).toContain(': scan');
  expect((await bringIn(name)).status).toBe('unchanged');
});

test('importing again never lowers a count, and takes a higher one', async () => {
  const { bringIn, listed, waybill, write } = importer({ 't.csv': 'symptom,count\na,2' });
  await bringIn('t.csv');
  await waybill('lesson', 'recur', 'a');
  expect((await bringIn('t.csv')).status).toBe('unchanged');
  write({ 't.csv': 'symptom,count,fix\na,6,mend' });
  expect((await bringIn('t.csv')).status).toBe('done');
  expect(await listed()).toEqual([[6, 'a', 'mend']]);
});

test('what cannot be read, or holds a secret, is named, and the rest comes in', async () => {
  const token = fakeToken();
  const { bringIn, listed, home } = importer({
    'old/key.md': `# Login\nUse ${token}`,
    'old/open.csv': `symptom,fix\n"never closed ${token}`,
    'old/other.csv': 'a,b\n1,2',
    'old/t.csv': 'symptom,count\ngood,2\nbad,often\n,3\nslow, again,4',
  });
  const receipt = await bringIn('old');
  const said = receipt.items.map(({ message }) => message).join('\n');
  for (const place of ['key.md', 'open.csv, line 2', 'other.csv', 't.csv, line 3', 't.csv, line 4', 't.csv, line 5'])
    expect(said).toContain(place);
  expect(receipt.status).toBe('invalid');
  expect(await listed()).toEqual([[2, 'good', '']]);
  expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(token);
  for (const source of ['missing', join(home, 'lessons')]) expect((await bringIn(source)).status).toBe('invalid');
});

test.each([
  [
    '## Symptom: A\n### Fix\nx\n### Count\n3\n## Symptom: B\n### Fix\ny',
    [
      [3, 'A', 'x'],
      [1, 'B', 'y'],
    ],
  ],
  ['# T\nSymptom: A\n## Monday\nFix: x\n## Tuesday\nFix: y', [[1, 'A', 'x']]],
  ['# A\n해결: x\n재발: 총 3회, 모두 배포 중', [[4, 'A', 'x']]],
  ['# A\n## Fix\nx\n## Recurrences\n- 2026-03-01 at night\n- 2026.4.2', [[3, 'A', 'x']]],
])('the lessons and counts in %j are found', async (text, expected) => {
  const { bringIn, listed } = importer({ 'a.md': text });
  await bringIn('a.md');
  expect(await listed()).toEqual(expected);
});

test('a count that was not understood is never dropped in silence', async () => {
  const { bringIn } = importer({ 'old/a.md': '# A\nCount: often', 'old/t.csv': 'symptom,tally\nB,4' });
  const said = (await bringIn('old')).warnings.join('\n');
  expect(said).toContain('a.md is not a number');
  expect(said).toContain('t.csv has no column headed Count');
});

test.each([
  ['a title above the header', 'Mistakes, by month\n\nSymptom;Fix;Count\nStale cache;Delete it;3\n'],
  ["Excel's line for the separator", 'sep=,\nSymptom,Fix,Count\nStale cache,Delete it,3\n'],
  ['a sum below the rows', '증상,해결,횟수\nStale cache,Delete it,3\n합 계,,3\n'],
  ['a count with a decimal point', 'Symptom,Fix,Count\nStale cache,Delete it,3.0\n'],
  ['wide digits and colour codes', 'Symptom,Fix,Count\n\x1b[31mStale cache\x1b[0m,Delete it,３\n'],
])('a table with %s gives its one lesson', async (_, table) => {
  const { bringIn, listed } = importer({ 't.csv': table });
  expect((await bringIn('t.csv')).status).toBe('done');
  expect(await listed()).toEqual([[3, 'Stale cache', 'Delete it']]);
});

test('a heading pasted from a web page is read, and a table with unknown columns is no lesson', async () => {
  const { bringIn, listed } = importer({
    'old/a.md': '#\u00a0Stale cache\n\n##\u00a0Fix\n\nDelete it',
    'old/t.md': '| 무엇 | 어떻게 |\n|---|---|\n| 캐시 | 지운다 |',
  });
  expect((await bringIn('old')).items[0].message).toMatch(/t\.md has no table with a column for the symptom/);
  expect(await listed()).toEqual([[1, 'Stale cache', 'Delete it']]);
});
