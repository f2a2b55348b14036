import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { listen } from '../support/services.js';
import { startBridge } from './stand-ins/exec.js';

const SEND = ['send', '--room', 'family', '--text', '저녁 7시'];
const userOf = (command, send = {}) => scratchHome({ rooms: { family: { provider: 'exec', command } }, send });
const node = (script) => [process.execPath, '-e', script];

test('the command gets the message on standard input, and no shell reads its arguments', async () => {
  const bridge = startBridge();
  const { waybill, home } = userOf([...bridge.room.command, ';', 'touch', 'made', '$(touch made)']);
  await waybill(...SEND, '--subject', '공지');
  expect(bridge.inputs()).toEqual([
    { text: '저녁 7시', subject: '공지', key: expect.any(String), room: 'family', attachments: [] },
  ]);
  expect(existsSync(join(home, 'made'))).toBe(false);
});

test.each([
  ['{"id": 0}', 0, 'done'],
  ['logging in\n{"id": "m1"}\r\n', 0, 'done'],
  ['{\n"id": "m1"\n}', 0, 'done'],
  ['{"sent": false}', 1, 'failed'],
  ['{"sent": false}', 0, 'failed'],
  ['{"id": "m1"}', 1, 'unknown'],
  ['{"id": "m1", "sent": false}', 0, 'unknown'],
  ['{"id": null}', 0, 'unknown'],
  ['', 0, 'unknown'],
])('the answer %j with exit code %i is %s', async (answer, code, status) => {
  const { waybill } = userOf(node(`console.log(${JSON.stringify(answer)}); process.exitCode = ${code}`));
  expect((await waybill(...SEND)).status).toBe(status);
});

test('a script in the working directory is not run, and a command that cannot start is failed', async () => {
  const { waybill, write } = userOf(['./bridge']);
  write({ bridge: '' });
  expect(await waybill(...SEND)).toMatchObject({ status: 'failed', message: expect.stringContaining('ENOENT') });
});

test('a flood of output does not hide the answer, and no secret in it is kept', async () => {
  const script = `const { LEAK } = process.env; console.error(LEAK); console.log(LEAK.repeat(1e6));
    console.log(JSON.stringify({ sent: false, error: 'bad token ' + LEAK }))`;
  const { waybill, env, home } = userOf(node(script));
  env.LEAK = fakeToken();
  const receipt = await waybill(...SEND);
  expect(receipt.status).toBe('failed');
  expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(env.LEAK);
});

test.each(['a time-out', 'Ctrl-C'])(
  '%s ends the command and all that it started, and the message is unknown',
  async (cause) => {
    let [started, ended] = [0, 0];
    const server = createServer((socket) => {
      started++;
      socket.on('close', () => ended++);
    });
    const stay = `require('net').connect(${await listen(server)}, '127.0.0.1')`;
    const script = `${stay}; for (const detached of [false, true])
    require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(stay)}], { detached, stdio: 'inherit' })`;
    const { launch, waybill } = userOf(node(script), { timeout_seconds: cause === 'Ctrl-C' ? 60 : 3 });
    const run = launch(SEND);
    await vi.waitFor(() => expect(started).toBe(3), 10_000);
    if (cause === 'Ctrl-C') run.child.kill('SIGINT');
    await run.ended;
    await vi.waitFor(() => expect(ended).toBe(3), 5000);
    expect([(await waybill(...SEND)).status, started]).toEqual(['unknown', 3]);
  },
);
