import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../support/home.js';
import { FULL } from './commands.js';
import { checkpoint, expectClear, expectHooksAnswer, runnerOf, usedWorld } from './world.js';

const DAMAGES = Object.entries({
  empty: (path) => writeFileSync(path, ''),
  truncated: (path, whole) => writeFileSync(path, whole.slice(0, whole.length / 2), 'latin1'),
  garbage: (path) => writeFileSync(path, '\x93\x01zz\xff\0'.repeat(900), 'latin1'),
  'garbage after its start': (path, whole) =>
    writeFileSync(path, whole.slice(0, whole.length / 8).padEnd(whole.length, '\xff'), 'latin1'),
  'a folder': (path) => mkdirSync(path),
});
/** What cannot be made again. Damage to any other file, such as the next one that is added, must stop no command. */
const PRECIOUS = ['waybill.yaml', '.env', 'digest.key', 'ledger.db', 'wiki.db', 'lessons/'];
/** Git looks after these. */
const REPOSITORIES = 'backups/';

/** In a round, each command meets another damage than the one before it. */
const ROUNDS = FULL ? [...DAMAGES.keys()] : [0];
const rowsFor = ({ rows }, round) => rows.filter(({ slow }) => !slow || round === 0);

function damage(home, files, harm) {
  for (const [name, whole] of files) {
    rmSync(join(home, name), { recursive: true, force: true });
    harm(join(home, name), whole);
  }
}

test('damage to a cache, a log, a lock or a note stops no command', async () => {
  const world = await usedWorld();
  const restore = checkpoint(world.user);
  const files = Object.entries(filesUnder(world.home)).filter(
    ([name]) => ![...PRECIOUS, REPOSITORIES].some((start) => name.startsWith(start)),
  );
  for (const round of ROUNDS) {
    restore();
    const runner = runnerOf(world);
    for (const [index, row] of rowsFor(world, round).entries()) {
      const [kind, harm] = DAMAGES[(index + round) % DAMAGES.length];
      damage(world.home, files, harm);
      const receipt = await runner.call(row);
      expectClear(receipt, `${row.command}, ${kind}`);
      // A folder may hold anything, so it is named and never removed.
      if (kind !== 'a folder' || !/\/locks\//.test(receipt.message))
        expect.soft(receipt.status, `${row.command}, ${kind}: ${receipt.message}`).toBe(row.gives);
    }
    damage(world.home, files, DAMAGES[(round + 2) % DAMAGES.length][1]);
    await expectHooksAnswer(world, runner);
    await runner.end();
  }
});

test.each(PRECIOUS)('damage to %s is named, and repeats no send', async (start) => {
  const world = await usedWorld();
  const restore = checkpoint(world.user);
  const files = Object.entries(filesUnder(world.home)).filter(([name]) => name.startsWith(start));
  const path = join(world.home, files[0][0]);
  const again = { command: 'send', args: ['--room', 'hook,outbox', '--text', 'earlier'], gives: 'unchanged' };
  const doctor = world.rows.find(({ command }) => command === 'doctor');

  for (const round of ROUNDS) {
    restore();
    const runner = runnerOf(world);
    for (const [index, row] of [
      ...rowsFor(world, round),
      ...[again, doctor].flatMap((row) => DAMAGES.map(() => row)),
    ].entries()) {
      const [kind, harm] = DAMAGES[(index + round) % DAMAGES.length];
      const about = `${row.command}, ${kind}`;
      damage(world.home, files, harm);
      const content = () => statSync(path).isDirectory() || readFileSync(path, 'latin1');
      const damaged = content();
      const receipt = await runner.call(row);
      expectClear(receipt, about);
      // Less text is still text, and means what it says.
      if (!/\.(db|key)$/.test(start) && ['empty', 'truncated'].includes(kind)) continue;
      expect.soft(content() === damaged, about).toBe(true);
      if (receipt.status !== row.gives && start !== 'lessons/') expect.soft(receipt.message, about).toContain(start);
      if (row === doctor && start !== 'lessons/') expect.soft(receipt.status, about).toBe('failed');
      if (row.command.startsWith('verify')) expect.soft(receipt.status, about).not.toBe('failed');
    }
    await runner.end();
  }
  expect(world.posts.filter((post) => post.includes('earlier'))).toHaveLength(1);
});
