import { describe, expect, test } from 'vitest';
import { ledgerResolve, send as sendWith, verifySent } from '../../src/send/index.js';
import { filesUnder, scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';

const standIns = Object.values(import.meta.glob('./stand-ins/*.ts', { eager: true }))
  .flatMap((module) => module.standIns ?? [])
  .filter((standIn) => (standIn.needs ?? []).every((program) => needs(program)));

const WORDS = Array.from({ length: 4000 }, (_, index) => `말${index}end`);
const LONG = WORDS.map((word, index) => word + (index % 20 === 19 ? '\n\n' : ' ')).join('');
const wordsIn = (messages) => messages.join(' ').match(/말\d+end/g);

describe.each(standIns)('$name', ({ start }) => {
  async function setUp() {
    const service = await start();
    const user = scratchHome({ rooms: { ops: service.room } });
    Object.assign(user.env, service.env);
    const receipts = [];
    async function send(text, options = {}) {
      const receipt = await sendWith({ ...user.options, room: 'ops', text, ...options });
      receipts.push(receipt);
      const { 'waybill.yaml': _settings, ...records } = filesUnder(user.home);
      for (const secret of service.secrets ?? []) expect(JSON.stringify([receipts, records])).not.toContain(secret);
      return receipt;
    }
    const resolve = ({ items }, sent) => ledgerResolve({ ...user.options, id: items[0].delivery, sent });
    const verify = async (text) => (await verifySent({ ...user.options, room: 'ops', text })).status;
    return { ...user, service, send, resolve, verify, arrived: async () => service.messages(user.home) };
  }

  test('a message arrives once through the built command, with its Korean intact, and a dry run sends nothing', async () => {
    const { service, waybill, arrived, verify } = await setUp();
    const send = (...flags) => waybill('send', '--room', 'ops', '--text', '**배포**를 마쳤습니다 🙂', ...flags);
    expect([(await send('--dry-run')).items[0].text, await arrived()]).toEqual([
      expect.stringContaining('마쳤습니다 🙂'),
      [],
    ]);
    expect((await send()).items).toMatchObject([{ status: 'done', confirmed: service.confirmed }]);
    expect((await send()).status).toBe('unchanged');
    expect(await arrived()).toEqual([expect.stringMatching(/배포.*를 마쳤습니다 🙂/)]);
    expect([await verify('**배포**를 마쳤습니다 🙂'), await verify('다른 글')]).toEqual(['done', 'failed']);
  });

  test('a message whose reply was lost arrives once, and is done only if the service can settle it', async ({
    skip,
  }) => {
    const { service, send, arrived, verify } = await setUp();
    if (!service.loseNextReply) skip();
    await service.loseNextReply();
    const statuses = [(await send('배포 완료')).status, (await send('배포 완료')).status, await verify('배포 완료')];
    expect(statuses).toEqual(service.settles ? ['done', 'unchanged', 'done'] : ['unknown', 'unknown', 'unknown']);
    expect(await arrived()).toHaveLength(1);
  });

  test('a request that never arrived is not called done, and goes once a person says so', async ({ skip }) => {
    const { service, send, arrived, resolve } = await setUp();
    if (!service.loseNextRequest) skip();
    await service.loseNextRequest();
    const first = await send('배포 완료');
    if (first.status !== 'done') {
      expect([first.status, await arrived()]).toEqual(['unknown', []]);
      await resolve(first, false);
      expect((await send('배포 완료')).status).toBe('done');
    }
    expect(await arrived()).toHaveLength(1);
  });

  test('a refusal is failed and a rerun sends; a rate limit is waited out', async ({ skip }) => {
    const { service, send, arrived } = await setUp();
    if (!service.refuseNext) skip();
    await service.refuseNext();
    expect([(await send('배포 완료')).status, await arrived()]).toEqual(['failed', []]);
    await service.limitNext?.();
    expect((await send('배포 완료')).status).toBe('done');
    expect(await arrived()).toHaveLength(1);
  });

  test('a long message arrives whole and in order, and after a lost reply only the rest follows', async () => {
    const { service, send, arrived, resolve } = await setUp();
    if (service.splits) await service.loseNextReply?.();
    let receipt = await send(LONG);
    if (receipt.status === 'unknown') {
      await resolve(receipt, true);
      receipt = await send(LONG);
    }
    expect(receipt.status).toBe('done');
    expect(wordsIn(await arrived())).toEqual(WORDS);
    expect((await arrived()).length > 1).toBe(Boolean(service.splits));
  });

  test('an attachment arrives byte for byte, or is refused before anything is sent', async () => {
    const { service, send, arrived, write, home } = await setUp();
    const bytes = Buffer.from(Array.from({ length: 5000 }, (_, index) => (index * 7) % 256));
    write({ '보고서 1.bin': bytes });
    const { status } = await send('첨부', { attach: '보고서 1.bin' });
    if (!service.files) return expect([status, await arrived()]).toEqual(['invalid', []]);
    expect([status, (await send('첨부', { attach: '보고서 1.bin' })).status]).toEqual(['done', 'unchanged']);
    expect((await service.files(home)).map((file) => [file.name, bytes.equals(file.bytes)])).toEqual([
      ['보고서 1.bin', true],
    ]);
  });
});
