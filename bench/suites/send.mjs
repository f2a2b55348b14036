// Sending to webhooks on loopback that answer in 20 ms, beside Apprise when it is on PATH.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { send } from '../../dist/index.cjs';
import { BARE_NODE, compare, execute, onPath, scratch, WAYBILL } from '../measure.mjs';

const server = createServer((request, response) =>
  request.resume().on('end', () => setTimeout(() => response.end(), 20)),
);
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const addresses = Array.from({ length: 20 }, (_, room) => `127.0.0.1:${server.address().port}/${room}`);

async function homeWith(rooms) {
  const place = scratch();
  for (const [room, address] of addresses.slice(0, rooms).entries()) {
    await execute(
      [
        ...WAYBILL,
        'rooms',
        'add',
        `room${room}`,
        '--provider',
        'webhook',
        '--url',
        `http://${address}`,
        '--category',
        'all',
      ],
      place,
    );
  }
  return place;
}

const text = (round) => `**배포 ${round}** 완료. The release is out.`;
const sending = (message) => [...WAYBILL, 'send', '--room', 'all', '--text', message];
for (const rooms of [1, 20]) {
  const place = await homeWith(rooms);
  const apprise = (round) => [
    'apprise',
    '--body',
    text(round),
    ...addresses.slice(0, rooms).map((address) => `json://${address}`),
  ];
  await compare(
    `Sending to ${rooms} of them`,
    [
      ...(onPath('apprise') ? [{ name: 'apprise', command: apprise }] : []),
      { name: 'waybill send', command: (round) => sending(text(round)) },
      { name: 'send() as a library call', call: (round) => send({ ...place, room: 'all', text: `call ${round}` }) },
      BARE_NODE,
    ],
    { ...place, rounds: 21 },
  );
}

async function ledgerOf(rows) {
  const place = await homeWith(1);
  await execute(sending('known'), place);
  const ledger = new DatabaseSync(join(place.cwd, '.waybill/ledger.db'));
  const columns = ledger.prepare('select name from pragma_table_info(?)').all('sends');
  const values = columns.map(({ name }) =>
    ['id', 'key', 'content'].includes(name) ? 'lower(hex(randomblob(32)))' : name,
  );
  ledger.exec(`pragma cache_size = -1000000;
    with recursive n (i) as (select 2 union all select i + 1 from n where i < ${rows})
    insert into sends select ${values.join(', ')} from n, (select * from sends limit 1); pragma wal_checkpoint(truncate)`);
  ledger.close();
  return { ...place, name: `among ${rows} sends to that room`, command: sending('known') };
}
await compare('The already-sent check', [await ledgerOf(10), await ledgerOf(1_000_000)], { rounds: 21 });
server.close();
