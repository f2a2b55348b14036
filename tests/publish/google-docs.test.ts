import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { verifyDoc } from '../../src/publish/index.js';
import { filesUnder } from '../support/home.js';
import { user } from './drive/model.js';
import { teamOnDrive } from './drive/team.js';

const [OWNER, MINSU, ALEX, JIWOO] = ['owner', 'minsu', 'alex', 'jiwoo'].map((name) => `${name}@example.com`);
const PLAN =
  '# 3월 계획\n\n예산의 **30%**를 남긴다.[^1]\n\n1. 하나\n2. two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n[^1]: 잠정치\n';

async function published(prepare = undefined) {
  const home = await teamOnDrive(prepare);
  const first = await home.publishText(PLAN, { viewers: 'leads' });
  expect(first).toMatchObject({ status: 'done' });
  return { ...home, first: first.items[0], doc: home.drive.docs[0], verify: () => verifyDoc(home.options) };
}

test("one command makes a stamped Doc in its grade's folder, for exactly the viewers, and a rerun only reads", async () => {
  const { drive, write, waybill, home } = await teamOnDrive();
  drive.domainDefault = { id: 'domain', type: 'domain', role: 'reader', domain: 'example.com' };
  write({ 'plan.md': PLAN });
  const publish = (...flags) =>
    waybill('publish', 'doc', 'plan.md', '--viewers', 'leads', '--to', 'wiki,gdocs', ...flags);
  expect([(await publish('--dry-run')).status, drive.writes]).toEqual(['planned', []]);
  const first = await publish();
  const [doc] = drive.docs;
  expect(first.items).toMatchObject([
    { target: 'wiki', status: 'done' },
    { target: 'gdocs', status: 'done', confirmed: 'read_back', url: expect.stringContaining(doc.id) },
  ]);
  expect([drive.pathOf(doc), drive.readersOf(doc), drive.mails]).toEqual([
    'waybill/leads/3월 계획',
    [ALEX, MINSU, OWNER],
    [],
  ]);
  expect(doc.text).toMatch(/^\uFEFF열람 등급: leads\r\n.*예산의 30%를 남긴다/s);
  expect(drive.calls.length).toBeLessThanOrEqual(8 + 2);

  const before = filesUnder(home);
  drive.calls.length = 0;
  expect((await publish()).status).toBe('unchanged');
  expect(drive.calls).toEqual(['files.get', 'permissions.list', 'files.export']);
  expect(filesUnder(home)).toEqual(before);
  expect(JSON.stringify([first, before])).not.toContain(drive.token);
});

test('every other kind of reader is gone before new text goes up, and the link stays', async () => {
  const { drive, doc, publishText, first, verify } = await published();
  const strangers = Array.from({ length: 120 }, (_, index) => user(`stranger${index}@example.com`));
  const shares = [
    { type: 'anyone' },
    { type: 'domain', domain: 'example.com' },
    { type: 'group', emailAddress: 'all@example.com' },
    { type: 'anyone', view: 'published' },
  ];
  doc.grants.push(...strangers, ...shares.map((share, index) => ({ id: `share${index}`, role: 'reader', ...share })));
  doc.grants.find(({ emailAddress }) => emailAddress === MINSU).role = 'writer';
  expect(await verify()).toMatchObject({ status: 'failed', message: expect.stringContaining('anyone with the link') });

  const { items } = await publishText('# New title\n\nNew text', { viewers: '민수,박지우' });
  expect(items).toMatchObject([
    {
      status: 'done',
      url: first.url,
      added: [JIWOO],
      dropped: expect.arrayContaining([ALEX, 'everyone at example.com']),
    },
  ]);
  expect(drive.uploads.at(-1).readers).toEqual([MINSU, OWNER]);
  expect(doc.grants).toEqual([user(OWNER, 'owner'), user(MINSU), user(JIWOO)]);
  expect(drive.pathOf(doc)).toBe(`waybill/${items[0].grade}/New title`);
  expect((await verify()).status).toBe('done');
});

test('a folder that an outsider reads gets nothing, and the receipt says whose grant it is', async () => {
  const { drive, publishText } = await teamOnDrive((model) => ({
    folder: model.add({ name: 'team', grants: [user(OWNER, 'owner'), user(JIWOO)] }).id,
  }));
  const receipt = await publishText(PLAN, { viewers: 'leads', to: 'wiki,gdocs', force: true });
  expect(receipt).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(/jiwoo@example.com, through the folder/),
  });
  expect(receipt.items.map(({ target, status }) => `${target} ${status}`)).toEqual(['wiki done', 'gdocs failed']);
  expect(drive.writes).toEqual([]);
});

test.each([
  [
    'is inherited',
    (drive, doc) => drive.files.get(doc.parents[0]).grants.push(user(JIWOO)),
    /jiwoo@example.com, through the folder/,
  ],
  [
    'survives its deletion',
    (drive, doc) => doc.grants.push(user(JIWOO)) && drive.sticky.push(user(JIWOO).id),
    /jiwoo@example.com, whose access/,
  ],
])('while a grant %s, no new text goes up', async (_how, plant, whose) => {
  const { drive, doc, publishText } = await published();
  plant(drive, doc);
  expect(await publishText('Private', { force: true })).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(whose),
  });
  expect(drive.uploads).toHaveLength(1);
});

test('in a shared drive the publishing account is no outsider, and the owner gets a grant', async () => {
  const { drive, doc, publishText } = await published((model) => {
    model.account = 'robot@example.com';
    const grants = [user(model.account, 'fileOrganizer'), user(MINSU, 'writer')];
    return {
      folder: `https://drive.google.com/drive/folders/${model.add({ id: 'shared', driveId: 'shared', name: 'team', grants }).id}?usp=sharing`,
    };
  });
  expect([drive.pathOf(doc), drive.readersOf(doc)]).toEqual([
    'team/leads/3월 계획',
    [ALEX, MINSU, OWNER, 'robot@example.com'],
  ]);
  expect([(await publishText(PLAN)).status, drive.writes]).toEqual(['unchanged', []]);
  expect((await publishText(PLAN, { viewers: 'Alex Rivera' })).message).toMatch(
    /minsu@example.com, through the (shared drive|folder)/,
  );
});

test.each([
  ['text', (doc) => Object.assign(doc, { text: doc.text.replace('30%', '40%') })],
  ['name', (doc) => Object.assign(doc, { text: doc.text, name: '40% plan' })],
])("someone's change to the %s is kept until --force, which saves it", async (what, edit) => {
  const { drive, doc, publishText, verify, home } = await published();
  edit(doc);
  expect((await verify()).message).toContain('was edited there');
  expect(await publishText('Mine', { viewers: '민수' })).toMatchObject({
    status: 'failed',
    next: expect.stringContaining('--force'),
  });
  expect([doc[what], drive.readersOf(doc)]).toEqual([expect.stringContaining('40%'), [MINSU, OWNER]]);
  const theirs = Buffer.from(doc.text).toString('latin1');
  expect((await publishText('Mine', { force: true })).status).toBe('done');
  expect(Object.values(filesUnder(join(home, 'backups')))).toContain(theirs);
});

test.each([
  ['trashed', (_drive, doc) => Object.assign(doc, { trashed: true }), 'is restored', true],
  [
    'in a trashed folder',
    (drive, doc) => Object.assign(drive.files.get(drive.files.get(doc.parents[0]).parents[0]), { trashed: true }),
    'is restored',
    true,
  ],
  [
    'moved to a shared folder',
    (drive, doc) => Object.assign(doc, { parents: [drive.add({ grants: [user(OWNER, 'owner'), user(JIWOO)] }).id] }),
    'is moved',
    true,
  ],
  ['deleted with its folders', (drive) => drive.files.clear(), 'was deleted', false],
])('a Doc that was %s is noticed and mended', async (_how, change, warning, sameLink) => {
  const { drive, doc, publishText, verify, first } = await published();
  change(drive, doc);
  expect((await verify()).status).toBe('failed');
  const { status, items, warnings } = await publishText(PLAN);
  expect([status, items[0].url === first.url, warnings]).toEqual([
    'done',
    sameLink,
    [expect.stringContaining(warning)],
  ]);
  expect(drive.docs.map((file) => [drive.pathOf(file), drive.readersOf(file)])).toEqual([
    ['waybill/leads/3월 계획', [ALEX, MINSU, OWNER]],
  ]);
  expect((await verify()).status).toBe('done');
});

test('a Doc that another account made is not taken for deleted', async () => {
  const { drive, publishText } = await published();
  drive.account = 'other@example.com';
  expect(await publishText('New')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('another Google account'),
  });
  expect(drive.writes).toEqual([]);
});

test('an address that Drive reports differently is granted once, and one without an account needs --notify', async () => {
  const { drive, publishText } = await teamOnDrive();
  drive.aliases[MINSU] = 'kim.minsu@example.com';
  drive.withoutAccount.push(ALEX);
  expect(await publishText(PLAN, { viewers: 'leads' })).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(ALEX),
    next: expect.stringContaining('--notify'),
  });
  expect([(await publishText(PLAN, { notify: true })).status, drive.writes]).toEqual(['done', ['permissions.create']]);
  expect([(await publishText(PLAN, { notify: true })).status, drive.mails]).toEqual(['unchanged', [ALEX]]);
});

test('text that conversion lost is not shared, nor later taken for an edit', async () => {
  const { drive, publishText } = await teamOnDrive();
  const { convert } = drive;
  drive.convert = (bytes) => convert(bytes).replace('예산의', '');
  expect(await publishText(PLAN, { viewers: 'leads' })).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('not what was uploaded'),
  });
  expect(drive.readersOf(drive.docs[0])).toEqual([OWNER]);
  drive.convert = convert;
  expect((await publishText(PLAN)).status).toBe('done');
});

test('Docs that are published together link to each other, and share one folder', async () => {
  const { drive, write, publish } = await teamOnDrive();
  write(
    Object.fromEntries(
      [0, 1, 2, 3, 4, 5].map((index) => [`docs/${index}.md`, `See [the next](${(index + 1) % 6}.md).`]),
    ),
  );
  const { items } = await publish('docs', { viewers: 'leads' });
  for (const [index, { url }] of items.entries()) {
    const { docx } = drive.docs.find(({ name }) => name === String((index + 5) % 6));
    expect(Buffer.from(unzipSync(docx)['word/_rels/document.xml.rels']).toString()).toContain(url);
  }
  expect([drive.files.size, (await publish('docs')).status]).toEqual([8, 'unchanged']);
});

test('a document over 5 MB goes up as a resumable upload', async () => {
  const { drive, write, publishText } = await teamOnDrive();
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, 9, 196, 0, 0, 9, 196, 8, 0, 0, 0, 0]);
  const pixels = deflateSync(randomBytes(2501 * 2500).map((byte, at) => (at % 2501 === 0 ? 0 : byte)));
  write({
    'noise.png': Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      chunk('IHDR', header),
      chunk('IDAT', pixels),
      chunk('IEND', Buffer.alloc(0)),
    ]),
  });
  expect((await publishText('![noise](noise.png)', { viewers: 'leads' })).status).toBe('done');
  expect(drive.docs[0].docx.length).toBeGreaterThan(6_000_000);
});

test('removal takes the readers away before the Doc goes to the trash', async () => {
  const { drive, doc, waybill } = await published();
  drive.writes.length = 0;
  expect((await waybill('publish', 'remove', 'plan.md')).status).toBe('done');
  expect([drive.writes, drive.readersOf(doc), drive.docs]).toEqual([
    ['permissions.delete', 'permissions.delete', 'files.update'],
    [OWNER],
    [],
  ]);
});

test.each([false, true])("removal takes the Doc from its folder's readers too (trashed: %s)", async (trashed) => {
  const { drive, doc, waybill } = await published();
  const folder = drive.files.get(doc.parents[0]);
  folder.grants.push(user(JIWOO));
  doc.trashed = trashed;
  expect(await waybill('publish', 'remove', 'plan.md')).toMatchObject({ status: 'done', warnings: [] });
  expect([drive.docs, drive.readersOf(doc), drive.readersOf(folder)]).toEqual([[], [OWNER], [JIWOO, OWNER]]);
});

test('removal keeps a Doc in the trash that was there only by way of its shared folder', async () => {
  const { drive, doc, waybill } = await published();
  Object.assign(drive.files.get(doc.parents[0]), { trashed: true }).grants.push(user(JIWOO));
  expect([(await waybill('publish', 'remove', 'plan.md')).status, doc.trashed]).toEqual(['done', true]);
  expect(drive.servedTo(JIWOO)).toBe('');
});

test('removal is not done on a list of readers that lacks even the publishing account', async () => {
  const { drive, waybill } = await published();
  drive.methods['permissions.list'] = () => ({ permissions: [] });
  expect((await waybill('publish', 'remove', 'plan.md')).status).toBe('unknown');
});

test("a new viewer who edits their grade's folder gets a Doc only if it has had no other text", async () => {
  const { drive, write, publish } = await teamOnDrive();
  write({ 'a.md': 'A', 'b.md': 'B', 'c.md': 'zebrafish' });
  await publish('a.md', { viewers: 'leads' });
  drive.files.get(drive.docs[0].parents[0]).grants.push(user(MINSU, 'writer'));
  await publish(['b.md', 'c.md'], { viewers: 'Alex Rivera' });
  write({ 'c.md': 'okapi' });
  await publish('c.md');
  const { items } = await publish(['b.md', 'c.md'], { viewers: 'leads' });
  expect([items.map(({ status }) => status), drive.servedTo(MINSU)]).toEqual([
    ['done', 'failed'],
    expect.not.stringContaining('zebrafish'),
  ]);
  expect(items[1].message).toContain(`earlier versions would be open to an editor: ${MINSU}`);
});

test("removal is unknown while a shared drive's members have the Doc in its trash", async () => {
  const { drive, doc, waybill } = await published((model) => {
    const grants = [user(model.account, 'organizer'), user(MINSU, 'writer')];
    return { folder: model.add({ id: 'shared', driveId: 'shared', name: 'team', grants }).id };
  });
  const remove = () => waybill('publish', 'remove', 'plan.md');
  const unknown = { status: 'unknown', message: expect.stringContaining(MINSU) };
  expect([await remove(), await remove(), drive.docs]).toMatchObject([unknown, unknown, []]);
  drive.files.delete(doc.id);
  expect((await remove()).status).toBe('done');
});

test('the token does not travel over plain http to an address that is not loopback', async () => {
  const { drive, publishText } = await teamOnDrive(({ url }) => ({ api_url: url.replace('127.0.0.1', '0.0.0.0') }));
  expect([(await publishText(PLAN, { viewers: '민수' })).message, drive.calls]).toEqual([
    expect.stringContaining('unencrypted'),
    [],
  ]);
});

test('a list of readers that goes in circles is unknown', async () => {
  const { drive, publishText } = await published();
  drive.methods['permissions.list'] = () => ({ permissions: [], nextPageToken: '0' });
  expect([(await publishText('New')).status, drive.writes]).toEqual(['unknown', []]);
});

test('without credentials nothing is published, but a Doc that cannot be reached does not keep the wiki open', async () => {
  const { env, publishText, waybill } = await published();
  await publishText(PLAN, { to: 'wiki' });
  env.GOOGLE_ACCESS_TOKEN = '';
  expect((await publishText(PLAN, { to: 'wiki,gdocs', viewers: '민수' })).status).toBe('invalid');
  const { items } = await publishText(PLAN, { to: 'wiki', viewers: '민수' });
  expect(items).toMatchObject([
    { target: 'wiki', status: 'done', dropped: [ALEX] },
    { target: 'gdocs', status: 'failed' },
  ]);
  expect((await waybill('publish', 'list')).items.map(({ url }) => url)).toEqual([
    expect.stringContaining('docs.google.com'),
    expect.any(String),
  ]);
});
