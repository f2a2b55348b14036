import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test, vi } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { hasPostgres, onServer, postgresSettings, startPostgres } from '../support/postgres.js';
import { serve } from '../support/server.js';

/** A webhook, and machines that have it as the room `ops`. `room.next` answers one request in another way. */
async function office() {
  const room = { arrived: [], next: undefined };
  const { url } = await serve(async (_request, response, body) => {
    const handle = room.next;
    room.next = undefined;
    room.arrived.push(JSON.parse(body).text);
    await handle?.(response);
    response.end();
  });
  function machine(first = {}) {
    const rooms = { ops: { provider: 'webhook', url } };
    const home = scratchHome({ rooms, ...first });
    return {
      ...home,
      use: (settings) => home.configure({ rooms, ...settings }),
      send: (text, ...flags) => home.waybill('send', '--room', 'ops', '--text', text, ...flags),
      move: (...flags) => home.waybill('ledger', 'move', ...flags),
    };
  }
  return { room, machine };
}

const cut = (response) => response.destroy();
const refuse = (response) => response.writeHead(400);
const tablesOf = async ({ ledger }) =>
  (await onServer(ledger.url, "select tablename from pg_tables where schemaname = 'waybill' order by 1")).map(
    ({ tablename }) => tablename,
  );

describe.skipIf(!hasPostgres)('a shared ledger', () => {
  test('two machines that race with one message send it once, and a dry run creates nothing', async () => {
    const [{ room, machine }, shared] = [await office(), await postgresSettings()];
    const [a, b] = [machine(shared), machine(shared)];
    expect((await a.send('배포', '--dry-run')).status).toBe('planned');
    expect([await tablesOf(shared), Object.keys(filesUnder(a.home))]).toEqual([[], ['waybill.yaml']]);
    const receipts = await Promise.all([a, b, a, b].map(({ send }) => send('배포')));
    expect(receipts.map(({ status }) => status).sort()).toEqual(['done', 'unchanged', 'unchanged', 'unchanged']);
    expect(room.arrived).toEqual(['배포']);
    expect(await tablesOf(shared)).toEqual(['documents', 'grades', 'ledger', 'publications', 'sends', 'targets']);

    await onServer(shared.ledger.url, 'update ledger set format = 999');
    expect(await a.send('more')).toMatchObject({ status: 'failed', message: expect.stringContaining('format 999') });
    expect(await onServer(shared.ledger.url, 'select format from ledger')).toEqual([{ format: 999 }]);
  });

  test('a server that stops in mid-send leaves it unknown, stops further sends and nothing else', async () => {
    const [{ room, machine }, server] = [await office(), await startPostgres()];
    const a = machine(await server.settings());
    room.next = server.stop;
    const receipts = [await a.send('first'), await a.send('second'), await a.waybill('doctor')];
    expect(receipts.map(({ status }) => status)).toEqual(['unknown', 'failed', 'failed']);
    expect(receipts[1].next).toContain('server is up');
    expect(JSON.stringify(receipts)).not.toContain(server.password);

    a.write({ 'talk.md': '# Title\n\n## One\n\n- point\n' });
    for (const command of ['scan talk.md', 'deck build talk.md', 'approve', `backup ${a.dir} --dry-run`])
      expect(JSON.stringify(await a.waybill(...command.split(' ')))).not.toContain('shared ledger');
    expect(existsSync(join(a.dir, 'talk.pptx'))).toBe(true);

    await server.start();
    expect([(await a.send('first')).status, (await a.send('second')).status]).toEqual(['unknown', 'done']);
    room.next = () => server.stop().then(server.start);
    expect((await a.send('third')).status).toBe('done');
    expect(room.arrived).toEqual(['first', 'second', 'third']);
  });

  test('a wrong address or password is refused without being shown', async () => {
    const [{ room, machine }, { ledger }] = [await office(), await postgresSettings()];
    const { password } = new URL(ledger.url);
    const wrong = [`${password}x`, `12/${password}`, ''].map((other) => ledger.url.replace(password, other));
    for (const url of [...wrong, `${ledger.url}?sslmode=require`, ledger.url.replace('postgres', 'mysql')]) {
      const receipt = await machine({ ledger: { url } }).send('text');
      expect(receipt.status).toMatch(/failed|invalid/);
      expect(JSON.stringify(receipt)).not.toContain(password);
    }
    expect(room.arrived).toEqual([]);
  });

  test.each([
    ['sent', undefined, 'refused', refuse, 'unchanged'],
    ['refused', refuse, 'sent', undefined, 'unchanged'],
    ['unknown', cut, 'refused', refuse, 'unknown'],
    ['refused', refuse, 'unknown', cut, 'unknown'],
    ['unknown', cut, 'sent', undefined, 'unchanged'],
  ])('a message %s on one machine is not sent again after a merge with another', async (_a, onA, _b, onB, status) => {
    const [{ room, machine }, shared] = [await office(), await postgresSettings()];
    const [a, b] = [machine(), machine()];
    for (const [one, answer] of [
      [a, onA],
      [b, onB],
    ]) {
      room.next = answer;
      await one.send('report', '--key', 'week-1');
      one.use(shared);
      expect(await one.move()).toMatchObject({ status: 'done', items: [{ confirmed: 'read_back' }] });
    }
    expect((await a.send('report', '--key', 'week-1')).status).toBe(status);
    expect(room.arrived).toHaveLength(2);
    expect(await onServer(shared.ledger.url, 'select id from sends')).toHaveLength(2);
  });

  test('nothing is sent until a move is complete, and one that is killed is finished by the next', async () => {
    const [{ room, machine }, shared] = [await office(), await postgresSettings()];
    const a = machine();
    await a.send('old');
    const file = new DatabaseSync(join(a.home, 'ledger.db'));
    const others = Object.keys(file.prepare('select * from sends').get()).filter(
      (name) => !/^(id|key|content)$/.test(name),
    );
    file.exec(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 9999)
      insert into sends (id, key, content, ${others}) select i, i, i, ${others} from n, sends`);
    file.close();
    a.use(shared);
    const refused = { status: 'invalid', next: expect.stringContaining('waybill ledger move') };
    expect(await a.send('new')).toMatchObject(refused);
    expect((await a.move('--auto')).status).toBe('needs_approval');
    expect((await a.move('--dry-run')).items[0].summary).toBe('copy 10000 sends and 0 documents');

    const stored = async () => Number((await onServer(shared.ledger.url, 'select count(*) from sends'))[0].count);
    const { child, ended } = a.launch(['ledger', 'move']);
    await vi.waitFor(async () => expect(await stored()).toBeGreaterThan(0), { timeout: 20_000, interval: 5 });
    child.kill('SIGKILL');
    await ended;
    expect(await a.send('new')).toMatchObject(refused);
    expect([(await a.move()).status, (await a.move()).status, await stored()]).toEqual(['done', 'unchanged', 10_000]);
    expect([(await a.send('old')).status, room.arrived]).toEqual(['unchanged', ['old']]);
  });

  test('what went through a server is not forgotten when ledger.url is changed or taken away', async () => {
    const [{ room, machine }, shared] = [await office(), await postgresSettings()];
    const a = machine(shared);
    await a.send('once');
    for (const settings of [{}, await postgresSettings()]) {
      a.use(settings);
      expect(await a.send('once')).toMatchObject({ status: 'invalid', next: expect.stringContaining('move --back') });
    }
    expect((await a.move('--abandon')).status).toBe('needs_approval');
    a.use(shared);
    expect((await a.move('--back')).status).toBe('done');
    a.use({});
    expect([(await a.send('once')).status, (await a.send('alone')).status]).toEqual(['unchanged', 'done']);
    a.use(shared);
    expect((await a.move()).items[0].summary).toBe('copied 1 send and 0 documents');
    expect([(await a.send('alone')).status, room.arrived]).toEqual(['unchanged', ['once', 'alone']]);

    a.use({});
    await a.atTerminal('approve', (await a.move('--abandon')).items[0].approval);
    expect([(await a.move('--abandon')).status, (await a.send('after')).status]).toEqual(['done', 'done']);
  });
});
