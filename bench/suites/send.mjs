// Sending to webhooks on loopback that answer in 20 ms.
import { createServer } from 'node:http';
import { send } from '../../dist/index.cjs';
import { BARE_NODE, compare, execute, scratch, WAYBILL } from '../measure.mjs';

const server = createServer((request, response) =>
  request.resume().on('end', () => setTimeout(() => response.end(), 20)),
);
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const place = scratch();
for (let room = 0; room < 20; room++) {
  const url = `http://127.0.0.1:${server.address().port}/${room}`;
  await execute(
    [...WAYBILL, 'rooms', 'add', `room${room}`, '--provider', 'webhook', '--url', url, '--category', 'all'],
    place,
  );
}

const sending = (room, text) => [...WAYBILL, 'send', '--room', room, '--text', text];
await compare(
  'Send',
  [
    BARE_NODE,
    { name: 'one webhook', command: (round) => sending('room0', `one ${round}`) },
    { name: 'twenty webhooks', command: (round) => sending('all', `twenty ${round}`) },
    { name: 'already sent', command: sending('room0', 'one 0') },
    {
      name: 'one webhook, as a library call',
      call: (round) => send({ ...place, room: 'room0', text: `call ${round}` }),
    },
  ],
  place,
);
server.close();
