import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOf } from '../../src/memory/recall/hash.js';
import { termsOf, wordsOf } from '../../src/memory/recall/words.js';
import { filesUnder, scratchHome, writeFiles } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { manyNotes, NOTES, withNotes } from './recall-support.js';

test('the command gives the best line with its file and number', async () => {
  const user = withNotes();
  const { status, items } = await user.waybill('recall', 'toner', 'cartridge');
  expect(status).toBe('done');
  expect(items).toMatchObject([
    { path: join(user.notes, 'printer.md'), line: 3, text: 'Toner cartridges are in the third drawer.', weak: false },
  ]);
  expect(await user.waybill('recall', 'zeppelin')).toMatchObject({ items: [], message: 'Nothing matches in 3 notes.' });
});

test.each([
  ['홈택스로는', '홈택스에서 발행한다'],
  ['세금 계산서를', '세금계산서 발행'],
  ['배포서버가', '배포 서버 주소'],
  ['키를', '키는 금고에 둔다'],
  ['회의에서', '주간 회의'],
  ['느려서', '빌드가 느리다'],
  ['재시작했는데', '재시작하면 풀린다'],
  ['nginx가', 'nginx를 올린다'],
  ['빅쿼리가', 'BigQuery 요금'],
  ['kubernetes', '쿠버네티스를 올린다'],
  ['유에스비에', 'USB 사용'],
  ['policies', 'the retention policy'],
  ['migrating', 'we migrated twice'],
  ['sent', 'it sends mail'],
  ['retries', 'set maxRetries to 3'],
  ['결제됐다고요', '결제 내역'],
  ['막혔거든요', '포트가 막혔다'],
  ['계정통합을', '통합 절차'],
  ['중도해지는', '해지 수수료'],
  ['해시가', '커밋 해시'],
  ['브이피엔', 'VPN 주소'],
  ['시시티비', 'CCTV 영상'],
  ['ecommerce', 'the e-commerce team'],
  ['check-list', 'a checklist'],
  ['reindexing', 'drop the index first'],
  ['sourcemap', 'upload the source map'],
  ['cartirdge', 'toner cartridges'],
  ['adress', 'the office address'],
  ['PRs', 'one pull request a day'],
  ['반납', '노트북은 돌려줘야 한다'],
  ['請求書', '請求書の発行'],
])('"%s" finds "%s"', async (words, line) => {
  expect(await withNotes({ 'a.md': line, 'b.md': '점심 메뉴 lunch' }).found(words)).toEqual(['a.md']);
});

test('a title, a heading and a file name count, and bring the line under them', async () => {
  const user = withNotes({
    'a.md': '---\ntitle: Zeppelin\ncount: 3\n---\nMoor it first.\n',
    'b.md': '# Things\nFirst line.\n## Kayak\nPaddle gently.\n',
    ['결재-순서.md'.normalize('NFD')]: 'Lead, then finance.\n',
  });
  const first = async (words) => (await user.recall(words)).items[0]?.text;
  expect(await first('zeppelin')).toBe('Moor it first.');
  expect(await first('kayak')).toBe('Paddle gently.');
  expect(await first('결재')).toBe('Lead, then finance.');
});

test('the end of a long note is searched, and that note crowds out no other', async () => {
  const filler = Array.from({ length: 20_000 }, (_, at) => `Kayak log, entry ${at}.`).join('\n');
  const user = withNotes({ 'long.md': `${filler}\nThe zeppelin is moored.`, 'short.md': 'A kayak for sale.' });
  expect((await user.recall('zeppelin')).items).toMatchObject([{ line: 20_001 }]);
  expect(await user.found('kayak')).toContain('short.md');
});

test('a note gives the same line however it was saved', async () => {
  const text = '# 제목\n\n홈택스에서 발행한다.\n';
  for (const [name, content] of Object.entries({
    'bom.md': `\uFEFF${text}`,
    'crlf.MD': text.replaceAll('\n', '\r\n'),
    'coloured.md': text.replace('홈택스', '\x1b[32m홈택스\x1b[0m'),
    'nfd.markdown': text.normalize('NFD'),
    'utf16.md': Buffer.from(`\uFEFF${text}`, 'utf16le'),
  })) {
    const { items } = await withNotes({ [name]: content }).recall('홈택스'.normalize('NFD'));
    expect(items).toMatchObject([{ line: 3, text: '홈택스에서 발행한다.' }]);
  }
});

test('links are followed once, and the folders of tools are left alone', async () => {
  const user = withNotes({ 'a/one.md': 'kayak one', '.git/x.md': 'kayak git', 'node_modules/p/x.md': 'kayak module' });
  writeFiles(user.dir, { 'two.md': 'kayak two' });
  symlinkSync(user.notes, join(user.notes, 'a/loop'));
  symlinkSync('self', join(user.notes, 'self'));
  symlinkSync(user.dir, join(user.notes, 'linked'));
  expect((await user.found('kayak')).sort()).toEqual(['a/one.md', 'linked/two.md']);
});

test('lessons are searched with no setting, and bring their fix', async () => {
  const user = scratchHome();
  writeFiles(user.home, {
    'lessons/port.md':
      '---\ncount: 2\n---\n# The preview port is taken\n\nSeen on a laptop.\n\n## Fix\n\nEnd the old server.\n',
  });
  expect((await user.waybill('recall', 'preview port')).items).toContainEqual(
    expect.objectContaining({ text: 'End the old server.' }),
  );
});

test('what cannot be searched is named by the command and by doctor, and the hook says so', async () => {
  const user = withNotes({ ...NOTES, 'huge.md': 'x '.repeat(2_200_000), 'cp949.md': Buffer.from([0xb9, 0xe8, 0xc6]) });
  user.configure({ memory: { paths: ['~/notes', '~/gone'] } });
  const { items, warnings } = await user.recall('toner');
  expect(items).toHaveLength(1);
  for (const cause of [/gone, which cannot be found/, /huge.md .*limit of 4 MiB/, /cp949.md .*not UTF-8/])
    expect(warnings.join('\n')).toMatch(cause);
  expect((await user.waybill('doctor')).items.filter(({ check }) => check === 'memory')).toHaveLength(3);
  expect(await user.injected('hello')).toContain('cannot be searched');
});

test('with nothing to search, or nothing to look for, the command says so', async () => {
  expect(await scratchHome().waybill('recall', 'x')).toMatchObject({
    status: 'invalid',
    next: expect.stringContaining('memory.paths'),
  });
  const missing = await scratchHome({ memory: { paths: ['~/gone'] } }).waybill('recall', 'x');
  expect(missing.message).toMatch(/gone, which cannot be found/);
  expect((await withNotes().waybill('recall')).status).toBe('invalid');
});

test('no secret reaches the index, the output or the agent', async () => {
  const [token, named, plain] = [fakeToken(), fakeToken(), randomBytes(9).toString('hex')];
  const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const body = key.split('\n')[1] ?? '';
  const user = withNotes(
    {
      'a.md': `The kayak token is ${token}\nThe kayak is red.\nkayak door ${plain}`,
      'kayak.md': key,
      [`${named}/x.md`]: 'kayak',
    },
    { rooms: { ops: { provider: 'ntfy', url: 'https://ntfy.example.com/ops', token: plain } } },
  );
  const words = `kayak token door ${body}`;
  const said = (await user.injected(words)) + (await user.injected('kayak')) + JSON.stringify(await user.recall(words));
  expect(said).toContain('The kayak is red.');
  const stored = Object.values(filesUnder(join(user.home, 'cache'))).join();
  for (const secret of [token, named, plain, body]) expect(said + stored).not.toContain(secret);
  const hash = Buffer.from(Uint32Array.of(hashOf(termsOf(token.slice(4).toLowerCase())[0]?.key ?? '')).buffer);
  expect(stored).not.toContain(hash.toString('latin1'));
});

test('a value that becomes a credential after it was indexed is hidden from then on', async () => {
  const value = randomBytes(9).toString('hex');
  const user = withNotes({ 'a.md': `kayak door ${value}` });
  expect(await user.injected('kayak door')).toContain(value);
  const ops = { provider: 'ntfy', url: 'https://ntfy.example.com/ops', token: value };
  user.configure({ memory: { paths: ['~/notes'] }, rooms: { ops } });
  expect(await user.injected('kayak door')).toBe('');
});

test('a dry run writes nothing', async () => {
  const user = withNotes({ ...NOTES, 'a.md': fakeToken() });
  expect((await user.waybill('recall', 'toner', '--dry-run')).items).toHaveLength(1);
  expect(Object.keys(filesUnder(user.home))).toEqual(['waybill.yaml']);
  expect(existsSync(join(user.home, 'cache'))).toBe(false);
});

test('any text gives terms with a weight', () => {
  const sound = (text) =>
    wordsOf(text)
      .flatMap(termsOf)
      .every(({ key, share, needle }) => key && needle && share > 0);
  fc.assert(fc.property(fc.string({ unit: 'grapheme', maxLength: 60 }), sound), { seed: 1, numRuns: 500 });
});

test.each([
  ['사원증 잃어버렸어', 'badge.md'],
  ['I lost my keycard', 'badge.md'],
  ['깃 브랜치 규칙', 'git.md'],
  ['which typefaces go on slides?', 'font.md'],
])('a common synonym or loanword finds the note: %s', async (prompt, note) => {
  const { found } = withNotes({
    'badge.md': '# 출입증 분실\n\n관리실에서 재발급한다.\n',
    'git.md': '# Git branch convention\n\nStart with the ticket.\n',
    'font.md': '# Deck font\n\nPretendard throughout.\n',
  });
  expect(new Set(await found(prompt))).toEqual(new Set([note]));
});

test('the question of a chatty prompt outranks words that are strewn over its remarks', async () => {
  const { found } = withNotes({
    'toner.md': 'Toner cartridges are in the third drawer.\n',
    'strewn.md': 'The garage floods; tomatoes and umbrellas go upstairs.\n',
  });
  const prompt = 'I tidied the garage. Then I picked tomatoes. Where are the toner cartridges? I need umbrellas too.';
  expect((await found(prompt))[0]).toBe('toner.md');
});

test("of two notes with the same words, the one whose folder has the prompt's other word comes first", async () => {
  const about = (folder, word) => Array.from({ length: 6 }, (_, at) => [`${folder}/${at}.md`, `${word} fact ${at}`]);
  const { found } = withNotes({
    ...manyNotes(40),
    ...Object.fromEntries([...about('a', 'kayak'), ...about('b', 'zeppelin')]),
    'a/x.md': 'Mooring needs a rope.',
    'b/x.md': 'Mooring needs a mast.',
  });
  expect((await found('mooring a kayak'))[0]).toBe('a/x.md');
  expect((await found('mooring a zeppelin'))[0]).toBe('b/x.md');
});

test('a secret that colour codes cut in two is not put together for the agent', async () => {
  const [token, plain] = [fakeToken(), randomBytes(9).toString('hex')];
  const grepped = (text) => `\x1b[01;31m\x1b[K${text.slice(0, 4)}\x1b[m\x1b[K${text.slice(4)}`;
  const user = withNotes(
    { 'a.md': `The kayak remote ${grepped(token)}\nThe kayak is red.\nkayak door ${grepped(plain)}` },
    { rooms: { ops: { provider: 'ntfy', url: 'https://ntfy.example.com/ops', token: plain } } },
  );
  const said = (await user.injected('kayak remote door')) + JSON.stringify(await user.recall('kayak remote door'));
  expect(said).toContain('The kayak is red.');
  for (const secret of [token, plain]) expect(said).not.toContain(secret.slice(4));
});
