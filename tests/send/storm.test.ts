import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ledgerList, ledgerResolve, send } from '../../src/index.js';
import { ROOT, scratchHome, start } from '../support/home.js';
import { LEDGERS } from '../support/postgres.js';
import { serve } from '../support/server.js';

const MESSAGES = Number(process.env.STORM_MESSAGES ?? 40);
const SENDERS = 16;

function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Two rooms that fail in every way: a webhook, and a Telegram chat for which every fifth message has three parts. */
async function hostileRooms(random, onRequest) {
  const arrived = new Map();
  const faults = { on: true, count: 0 };
  const { url } = await serve((request, response, body) => {
    const room = request.url.startsWith('/hook') ? 'hook' : 'chat';
    const roll = faults.on ? random() : 1;
    const keep = () => {
      for (const [mark] of JSON.parse(body).text.matchAll(/m\d+p\d/g))
        arrived.set(`${room} ${mark}`, (arrived.get(`${room} ${mark}`) ?? 0) + 1);
    };
    const refuse = (code) =>
      response.writeHead(code, { 'Retry-After': '0' }).end(
        JSON.stringify({
          ok: false,
          error_code: code,
          description: 'no',
          parameters: code === 429 ? { retry_after: 0 } : undefined,
        }),
      );
    if (roll < 0.3) faults.count++;
    if (roll < 0.09 || roll >= 0.26) keep();
    if (roll < 0.05) request.socket.destroy();
    else if (roll < 0.12) refuse(502);
    else if (roll < 0.15) request.socket.destroy();
    else if (roll < 0.22) refuse(429);
    else if (roll < 0.26) refuse(403);
    else {
      if (roll < 0.3) onRequest();
      response.end(JSON.stringify({ ok: true, result: { message_id: arrived.size } }));
    }
  });
  const rooms = {
    hook: { provider: 'webhook', url: `${url}/hook` },
    chat: { provider: 'telegram', chat: '1', token: '1:storm', api_url: url },
  };
  return { rooms, arrived, faults };
}

const marksOf = (index) => (index % 5 === 0 ? [1, 2, 3] : [1]).map((part) => `m${index}p${part}`);
const textOf = (index) =>
  marksOf(index)
    .map((mark, _, all) => `${mark} ${'word '.repeat(all.length > 1 ? 810 : 1)}`)
    .join('\n\n');

describe.each(LEDGERS)('on $name', ({ settings }) => {
  test(`${MESSAGES} messages from ${SENDERS} senders, through kills and faults, arrive once each`, {
    timeout: 60_000 + MESSAGES * 1000,
  }, async () => {
    const random = seeded(2027);
    const running = new Set();
    let kills = 0;
    const killOne = () => {
      kills += Number([...running][Math.floor(random() * running.size)]?.kill('SIGKILL') ?? 0);
    };
    const { rooms, arrived, faults } = await hostileRooms(random, killOne);
    const { env, options, write, dir } = scratchHome({ rooms, ...(await settings()) });
    write(Object.fromEntries(Array.from({ length: MESSAGES }, (_, index) => [`${index}.txt`, textOf(index)])));

    // Four senders share each message, so they race for it. One that is killed starts again where it was.
    const program = `const { send } = require(${JSON.stringify(join(ROOT, 'dist/index.cjs'))});
      (async () => { for (let index = Number(process.argv[1]); index < ${MESSAGES}; index += 4) {
        console.log(JSON.stringify({ index, ...(await send({ room: 'hook,chat', file: index + '.txt' })) }));
      } })();`;
    const claimedDone = new Set();
    async function sender(first) {
      for (let next = first; next < MESSAGES; ) {
        const { child, ended } = start(process.execPath, ['-e', program, String(next)], { env, cwd: dir });
        running.add(child);
        const { stdout, stderr } = await ended;
        running.delete(child);
        expect(stderr).toBe('');
        for (const { index, items, message } of stdout
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))) {
          expect(items, message).toHaveLength(2);
          for (const { target, status } of items)
            if (status === 'done' || status === 'unchanged') claimedDone.add(`${target} ${index}`);
          next = index + 4;
        }
        await sleep(1);
      }
    }
    await Promise.all(Array.from({ length: SENDERS }, (_, index) => sender(index % 4)));

    const missing = (room, index) => marksOf(index).filter((mark) => !arrived.has(`${room} ${mark}`));
    expect([...arrived].filter(([, times]) => times > 1)).toEqual([]);
    expect(
      [...claimedDone].filter((claim) => missing(claim.split(' ')[0], Number(claim.split(' ')[1])).length > 0),
    ).toEqual([]);
    expect(Math.min(kills, faults.count, claimedDone.size)).toBeGreaterThan(0);

    // A person now looks in each room, and says what is there. The reruns must deliver exactly the rest.
    faults.on = false;
    let resolved = 0;
    for (let index = 0; index < MESSAGES; index++) {
      const message = { ...options, room: 'hook,chat', file: `${index}.txt` };
      for (const { status, target, delivery, ids = [] } of (await send(message)).items) {
        if (status !== 'unknown') continue;
        const inDoubt = marksOf(index)[ids.length];
        await ledgerResolve({ ...options, id: delivery, sent: arrived.has(`${target} ${inDoubt}`) });
        resolved++;
      }
      expect(['done', 'unchanged']).toContain((await send(message)).status);
      expect([missing('hook', index), missing('chat', index)]).toEqual([[], []]);
    }
    expect([...arrived].filter(([, times]) => times > 1)).toEqual([]);
    expect((await ledgerList({ ...options, status: 'unknown,failed' })).items).toEqual([]);
    if (process.env.STORM_MESSAGES) console.log({ kills, faults: faults.count, resolved, arrivals: arrived.size });
  });
});
