import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { backup } from '../../src/index.js';
import { filesUnder, writeFiles } from '../support/home.js';
import { needs } from '../support/programs.js';
import { heldIn, scratchRepository } from '../support/repository.js';
import { fakeToken } from '../support/secrets.js';

/** The tree that `git add -A` would make of the work tree. */
function treeOnDisk(repo) {
  const gitDir = join(repo.user, 'oracle.git');
  rmSync(gitDir, { recursive: true, force: true });
  repo.git('init', '--bare', gitDir);
  repo.git('--git-dir', gitDir, '--work-tree', '.', 'add', '-A');
  return repo.git('--git-dir', gitDir, 'write-tree');
}

describe.each(['snapshot', 'commit'])('mode %s', (mode) => {
  test('any file name and kind is saved as git itself would', async () => {
    const repo = scratchRepository({ 'was-file': 'x', 'was-dir/a': 'x', 'linked/a': 'x', 'run.sh': 'x' });
    for (const name of ['was-file', 'was-dir', 'linked']) rmSync(join(repo.dir, name), { recursive: true });
    const names = [
      ':x',
      '-f',
      '*',
      'a b ',
      'line\nbreak',
      'tab\t',
      'quo"te\\',
      '회의'.normalize('NFD'),
      '🙂',
      'was-file/a',
      'was-dir',
    ];
    repo.write(Object.fromEntries(names.map((name) => [name, name])));
    if (process.platform === 'linux')
      writeFileSync(Buffer.concat([Buffer.from(`${repo.dir}/`), Buffer.from([0xc8, 0xb8])]), 'CP949 name');
    symlinkSync('was-file', join(repo.dir, 'linked'));
    chmodSync(join(repo.dir, 'run.sh'), 0o755);
    repo.git('config', 'status.showUntrackedFiles', 'no');

    const { status, items } = await repo.waybill('backup', '--mode', mode);
    expect(status).toBe('done');
    expect(repo.atRemote('rev-parse', `${items[0].ref}^{tree}`)).toBe(treeOnDisk(repo));
  });

  test('after any mix of edits, staging and commits, the backup equals the work tree', async () => {
    const repo = scratchRepository({ keep: 'x' });
    const path = fc.constantFrom('a', 'b', 'a/b', 'c/d', 'c');
    const steps = fc.sample(
      fc.tuple(
        fc.constantFrom('write', 'write', 'write', 'remove', 'add', 'commit', 'reset', 'backup', 'backup'),
        path,
        fc.constantFrom('1', '2', '3'),
      ),
      { seed: 7, numRuns: 70 },
    );
    for (const [action, name, content] of [...steps, ['backup']]) {
      if (action === 'write' || action === 'remove')
        rmSync(join(repo.dir, name.split('/')[0]), { recursive: true, force: true });
      if (action === 'write') repo.write({ [name]: content });
      if (action === 'add' || action === 'commit') repo.git('add', '-A');
      if (action === 'commit') repo.git('commit', '--allow-empty', '-m', 'work');
      if (action === 'reset') repo.git('reset');
      if (action !== 'backup') continue;
      const { items } = await backup({ ...repo.options, mode });
      expect(repo.atRemote('rev-parse', `${items[0].ref}^{tree}`)).toBe(treeOnDisk(repo));
    }
    repo.git('fsck', '--strict');
  });

  test('a subfolder brings only its own changes', async () => {
    const repo = scratchRepository();
    repo.write({ 'notes/a.md': 'a', 'other.md': 'o' });
    repo.git('add', 'other.md');
    const { items } = await repo.waybill('backup', 'notes', '--mode', mode);
    expect(repo.saved(items[0].ref)).toEqual({ 'README.md': 'hello', 'notes/a.md': 'a' });
    expect(repo.git('status', '--porcelain', 'other.md')).toBe('A  other.md');
  });

  test('a linked work tree is backed up on its own', async () => {
    const repo = scratchRepository();
    const linked = join(repo.user, 'linked');
    repo.git('worktree', 'add', '-b', 'topic', linked);
    writeFiles(linked, { 'a.md': 'linked' });
    repo.write({ 'a.md': 'main' });
    const { items } = await repo.waybill('backup', '.', linked, '--mode', mode);
    expect(items.map(({ ref }) => repo.saved(ref)['a.md'])).toEqual(['main', 'linked']);
  });
});

test("a submodule's commit is recorded, and edits inside it are reported", async () => {
  const repo = scratchRepository();
  repo.git('submodule', 'add', repo.remote, 'lib');
  repo.commit({});
  repo.git('-C', 'lib', 'commit', '--allow-empty', '-m', 'inside');
  repo.write({ 'lib/README.md': 'edited' });
  const receipt = await repo.waybill('backup');
  expect(repo.atRemote('rev-parse', `${receipt.items[0].ref}:lib`)).toBe(repo.git('-C', 'lib', 'rev-parse', 'HEAD'));
  expect(heldIn(receipt)).toEqual({ lib: 'uncommitted changes inside a submodule' });
});

test.skipIf(!needs('git-lfs'))('LFS content is screened, uploaded and restored', async () => {
  const repo = scratchRepository();
  const token = fakeToken();
  repo.git('lfs', 'install', '--skip-repo');
  repo.write({ '.gitattributes': '*.dat filter=lfs -text\n', 'key.dat': token, 'fine.dat': 'large and fine' });
  expect(Object.keys(heldIn(await repo.waybill('backup')))).toEqual(['key.dat']);
  expect(Object.values(filesUnder(join(repo.remote, 'lfs/objects')))).toEqual(['large and fine']);

  renameSync(repo.dir, `${repo.dir}-lost`);
  mkdirSync(repo.dir);
  expect((await repo.waybill('backup', 'restore', repo.dir, '--to', '../back')).status).toBe('done');
  expect(readFileSync(join(repo.user, 'back/fine.dat'), 'utf8')).toBe('large and fine');
});

test('a folder that its repository ignores is refused, not called unchanged', async () => {
  const repo = scratchRepository({ '.gitignore': 'notes/' });
  repo.write({ 'notes/a.md': 'a' });
  expect(await repo.waybill('backup', 'notes')).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('ignores'),
  });
  expect((await repo.waybill('backup', 'notes', '--init')).items[0]).toMatchObject({ status: 'done', files: 1 });
});

test('one repository failing does not stop the others', async () => {
  const repo = scratchRepository();
  repo.configure({ backup: { repos: [{ path: '~/gone' }, { path: '~/work' }] } });
  repo.write({ 'a.md': 'a' });
  expect((await repo.waybill('backup')).items.map(({ status }) => status)).toEqual(['invalid', 'done']);
});

test('a shallow clone and a sparse checkout are saved whole', async () => {
  const repo = scratchRepository({ 'in/a': 'a', 'out/b': 'b' });
  repo.pushFromElsewhere({ 'in/a': 'a2' });
  const clone = join(repo.user, 'clone');
  repo.git('clone', '--depth=1', '--sparse', `file://${repo.remote}`, clone);
  repo.gitIn(clone, 'sparse-checkout', 'set', 'in');
  repo.gitIn(clone, 'remote', 'remove', 'origin');
  writeFiles(clone, { 'in/new': 'n' });
  const { remote, ref } = (await repo.waybill('backup', clone)).items[0];
  expect(repo.gitIn(remote, 'ls-tree', '-r', '--name-only', ref)).toBe('in/a\nin/new\nout/b');
});
