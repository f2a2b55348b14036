import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { BIN, scratchHome, start } from '../support/home.js';
import { serve } from '../support/server.js';
import { FULL } from './commands.js';
import { expectClear, isFine, runnerOf } from './world.js';

/** Each way to name a file that is read whole, and its limit in MiB. */
const READERS = [
  ['send', ['FILE.md', '--room=outbox'], 1],
  ['send', ['--attach', 'FILE.bin', '--room=outbox'], 100],
  ['verify sent', ['FILE.md', '--room=outbox'], 1],
  ['publish doc', ['FILE.md', '--viewers=Alex'], 8],
  ['deck build', ['FILE.md'], 4],
  ['deck preview', ['FILE.md'], 4],
  ['deck preview', ['FILE.pptx'], 1024],
  ['verify deck', ['FILE.pptx'], 1024],
  ['verify prose', ['FILE.md'], 8],
  ['verify prose', ['plan.md', '--against', 'FILE.md'], 8],
  ['scan', ['FILE.txt'], 1024],
  ['lesson import', ['FILE.csv'], 16],
  ['recall', ['--test', 'FILE.tsv'], 1],
  ['run', ['--schema', 'FILE.json', 'true'], 4],
  ['login google', ['--client', 'FILE.json', '--dry-run'], 1],
  ['rooms', ['--config', 'FILE.yaml'], 4],
];

function sparseFile(path) {
  writeFileSync(path, '');
  truncateSync(path, 2 ** 36);
}

test.each([
  ['far too large', sparseFile],
  ['endless', (path) => symlinkSync('/dev/zero', path)],
])('a file that is %s is refused by every reader', async (kind, make) => {
  const user = scratchHome({ people: [{ name: 'Alex', email: 'alex@example.com' }], memory: { paths: ['~/work'] } });
  user.write({ 'plan.md': '# Plan' });
  const runner = runnerOf(user);
  for (const [command, args, limit] of READERS) {
    const path = join(
      user.dir,
      args.find((arg) => arg.startsWith('FILE')),
    );
    // Reading a gibibyte takes seconds.
    if (kind === 'endless' && limit === 1024 && !FULL) continue;
    make(path);
    const receipt = await runner.call({ command, args });
    expectClear(receipt, command);
    expect.soft(isFine(receipt), command).toBe(false);
    if (kind !== 'endless')
      expect.soft(receipt.message, command).toMatch(limit === 1024 ? /1024 MiB|1 GiB/ : `${limit} MiB`);
    rmSync(path);
  }
});

test.each([
  [['send', '-', '--room=outbox'], 2],
  [['hook'], 0],
])('endless input to %j is cut off', async (args, exit) => {
  const { env } = scratchHome();
  const script = 'ulimit -d 1500000; yes | "$@"';
  const { code } = await start('sh', ['-c', script, 'sh', process.execPath, BIN, ...args], { env }).ended;
  expect(code).toBe(exit);
});

test('a pipe that a document names, or that lies in a folder, holds up no command', async () => {
  const user = scratchHome({ people: [{ name: 'Alex', email: 'alex@example.com' }], memory: { paths: ['~/work'] } });
  user.write({ 'plan.md': '# Plan\n\n![chart](chart.png)\n' });
  execFileSync('mkfifo', ['chart.png', 'note.md', 'job.log'], { cwd: user.dir });
  const runner = runnerOf(user);
  for (const [status, command, ...args] of [
    ['invalid', 'deck build', 'plan.md'],
    ['done', 'publish doc', '.', '--viewers=Alex'],
    ['done', 'scan', '.'],
    ['done', 'recall', 'plan'],
    ['done', 'backup', '--init'],
    ['failed', 'verify job', '--log=job.log', '--done=end'],
  ])
    expect((await runner.call({ command, args })).status, command).toBe(status);
});

test('an endless reply ends every command that asks a server', async () => {
  const chunk = Buffer.alloc(2 ** 20, 'a');
  const { url } = await serve((_, response) => {
    const endless = new Readable({ read: () => endless.push(chunk) });
    endless.pipe(response.on('close', () => endless.destroy()));
  });
  const targets = {
    docs: { provider: 'google-docs', api_url: url },
    doku: { provider: 'dokuwiki', url, user: 'bot', password: 'made-up' },
    confluence: { provider: 'confluence', url, space: 'OPS', user: 'bot@example.com', token: 'made-up' },
    remote: { provider: 'waybill', url, token: 'made-up' },
  };
  const people = [{ name: 'Alex', email: 'alex@example.com', accounts: { doku: 'alex', confluence: 'alex' } }];
  const user = scratchHome({ people, rooms: { hook: { provider: 'webhook', url } }, publish: { targets } });
  user.write({ 'plan.md': '# Plan' });
  const runner = runnerOf(user);
  for (const [command, ...args] of [
    ['send', '--room=hook', '--text=a'],
    ['verify deploy', url, '--marker=release'],
    ['verify db', url, '--table=a'],
    ['verify service', '--url', url],
    ...Object.keys(targets).map((target) => ['publish doc', 'plan.md', '--viewers=Alex', '--to', target]),
  ]) {
    const receipt = await runner.call({ command, args }, { GOOGLE_ACCESS_TOKEN: 'made-up' });
    expect.soft(receipt, command).toMatchObject({ status: 'unknown', message: expect.stringMatching(/over \d+ MiB/) });
  }
});
