import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MODES_BIND, scratchHome } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { expectClear, expectHooksAnswer, isFine, runnerOf, usedWorld } from './world.js';

const OWN_MOUNTS = ['unshare', '--map-root-user', '--mount', 'sh', '-c'];
const canMount = spawnSync(OWN_MOUNTS[0], [...OWN_MOUNTS.slice(1), 'mount -t tmpfs none /mnt']).status === 0;
const FILL_HOME = `h=$HOME/.waybill; cp -a "$h" "$TMPDIR/$$" && mount -t tmpfs -o size=2m,mode=700 none "$h" || exit
  cp -a "$TMPDIR/$$/." "$h"; cat /dev/zero > "$h/filler" 2> /dev/null; exec "$@"`;
const MOUNT_READ_ONLY = 'h=$HOME/.waybill; mount --bind -o ro "$h" "$h" && exec "$@"';

function closeToWriting(home) {
  const open = () => void execFileSync('chmod', ['-R', 'u+w', home]);
  execFileSync('chmod', ['-R', 'a-w', home]);
  onTestFinished(open);
  return open;
}

test.for([
  { home: 'read-only', cause: /EACCES|permission/i, wrap: MODES_BIND, begin: closeToWriting },
  {
    home: 'under a file-size limit',
    cause: /file size|EFBIG|SIGXFSZ/,
    wrap: ['sh', '-c', 'ulimit -f 0; exec "$@"', 'sh'],
  },
  { home: 'on a read-only mount', cause: /EROFS/, wrap: [...OWN_MOUNTS, MOUNT_READ_ONLY, 'sh'], mounts: true },
  { home: 'on a full disk', cause: /space|is full/, wrap: [...OWN_MOUNTS, FILL_HOME, 'sh'], mounts: true },
])(
  'in a home that is $home, looking works, and the rest says why not',
  async ({ cause, wrap, begin, mounts }, { skip }) => {
    skip(Boolean(mounts) && !canMount);
    const world = await usedWorld();
    const end = begin?.(world.home);
    const hindered = runnerOf(world, wrap);
    const seen = new Map();
    for (const row of world.rows.filter(({ slow }) => !slow)) {
      const receipt = await hindered.call(row);
      seen.set(row, receipt);
      expectClear(receipt, row.command);
      // It compares by way of a draft in the repository, which a limit on all files forbids too.
      const needsDraft = row.command === 'backup status' && wrap[0] === 'sh';
      if (row.kind === 'reads' && !needsDraft)
        expect.soft(receipt.status, `${row.command}: ${receipt.message}`).toBe(row.gives);
      else if (receipt.status !== row.gives)
        expect.soft([receipt.message, receipt.next, ...receipt.warnings].join(' '), row.command).toMatch(cause);
      if (row.kind === 'writes') {
        const planned = await hindered.call({ ...row, args: ['--dry-run', ...row.args] });
        if (row.command !== 'backup') expect.soft(isFine(planned), `${row.command}: ${planned.message}`).toBe(true);
      }
    }
    await expectHooksAnswer(world, hindered);
    const listed = await hindered.call({ command: 'ledger list', args: ['--kind', 'verify,run'] });
    expect(listed.items.map(({ command }) => command)).toEqual(['run', 'verify job']);
    await hindered.end();

    end?.();
    const free = runnerOf(world);
    for (const [row, first] of [...seen].filter(([{ kind }]) => kind === 'writes'))
      expect.soft((await free.call(row)).status, row.command).toBe(isFine(first) ? 'unchanged' : 'done');
    expect(world.posts.filter((post) => post.includes('배포 완료'))).toHaveLength(1);
  },
);

test('a read-only home shows what a killed run left in the log of the ledger', async () => {
  const user = scratchHome();
  const killed = runnerOf(user);
  await killed.call({ command: 'send', args: ['--room', 'outbox', '--text', 'a'] });
  await killed.end('SIGKILL');
  execFileSync('rm', [join(user.home, 'ledger.db-shm')]);
  closeToWriting(user.home);
  user.obeyModes();
  expect((await user.waybill('verify', 'sent', '--room', 'outbox', '--text', 'a')).status).toBe('done');
});

test('where no home can be made, scan still finds a secret', async () => {
  const { waybill, write, user, obeyModes } = scratchHome();
  write({ 'notes.md': fakeToken() });
  closeToWriting(user);
  obeyModes();
  expect(await waybill('scan', 'notes.md')).toMatchObject({ status: 'failed', items: [{ line: 1 }] });
});

test('a home that cannot be looked into is not taken for an empty one', async () => {
  const { waybill, home, obeyModes } = scratchHome();
  await waybill('send', '--room', 'outbox', '--text', 'a');
  obeyModes();
  chmodSync(home, 0o600);
  onTestFinished(() => chmodSync(home, 0o700));
  for (const args of [
    ['ledger', 'list'],
    ['rooms'],
    ['lesson', 'list'],
    ['wiki', 'tokens'],
    ['send', '--room=outbox', '--text=a', '--dry-run'],
  ])
    expect.soft(await waybill(...args)).toMatchObject({ status: 'failed', message: expect.stringContaining('EACCES') });
});

test('a lock that cannot be written to, as after sudo, stops the command and is named by doctor', async () => {
  const { waybill, home, obeyModes } = scratchHome();
  await waybill('config', 'set', 'deck.min_font', '20');
  const lock = join(home, 'locks', readdirSync(join(home, 'locks'))[0]);
  chmodSync(lock, 0o444);
  obeyModes();
  for (const args of [['config', 'set', 'deck.min_font', '22'], ['doctor']])
    expect(await waybill(...args)).toMatchObject({ status: 'failed', message: expect.stringContaining(lock) });
});
