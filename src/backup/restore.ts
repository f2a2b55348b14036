import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BackupItem, BackupRestoreOptions } from '../api/index.js';
import {
  count,
  digest,
  makeFolder,
  newId,
  type Outcome,
  type Run,
  realPath,
  resolvePath,
  toProblem,
} from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { git } from './git/run-git.js';
import { onStagedIndex, throwawayStage } from './git/stage.js';
import { destinationTaken, gitStopped } from './problems.js';
import { findSource } from './restore-source.js';

/** Writes a backup's files into a new folder, whole or not at all. Nothing that exists is ever overwritten. */
export async function restore(run: Run, options: BackupRestoreOptions): Promise<Outcome<BackupItem>> {
  try {
    return await writeOut(run, options, false);
  } catch (error) {
    if (toProblem(error).details.status !== 'failed' || !existsSync(resolvePath(run.cwd, options.dir, run.env)))
      throw error;
    // A restore is often needed because the folder's own repository is damaged.
    return writeOut(run, options, true).catch(() => Promise.reject(error));
  }
}

async function writeOut(run: Run, options: BackupRestoreOptions, ownIsBroken: boolean): Promise<Outcome<BackupItem>> {
  const to = realPath(resolvePath(run.cwd, options.to, run.env));
  const draft = join(dirname(to), `.waybill-restore-${newId(4)}`);
  try {
    const { repository, remote, commit, prefix } = await findSource(run, options, ownIsBroken);
    const stage = onStagedIndex(throwawayStage(run, repository));
    // The whole tree is read, since attributes at its top say how files below it are written out.
    await git(stage, ['read-tree', commit]);
    const paths = await git(stage, ['ls-files', '-z', '--', `:(literal)${prefix || '.'}`]);
    const files = paths.split('\0').length - 1;
    const summary = `${count(files, 'file')} from ${commit.slice(0, 12)} at ${remote.label}`;
    const item = { target: to, id: commit, remote: remote.label, files, summary };

    await passGate(run, {
      action: 'backup',
      digest: digest('restore', to, commit),
      summary: `restore ${summary} into ${to}`,
    });
    if (run.dryRun) return { items: [{ ...item, status: 'planned' }] };
    const restored = join(draft, prefix);
    makeFolder(restored);
    if (files > 0)
      await git(stage, ['checkout-index', `--prefix=${draft}/`, '-z', '--stdin'], {
        input: Buffer.from(paths, 'latin1'),
      });

    if (existsSync(to) && !(lstatSync(to).isDirectory() && readdirSync(to).length === 0)) {
      if (!sameFiles(Buffer.from(restored), Buffer.from(to))) throw destinationTaken(to);
      return { items: [{ ...item, status: 'unchanged' }] };
    }
    renameSync(restored, to);
    return { items: [{ ...item, status: 'done' }] };
  } catch (error) {
    throw gitStopped(error);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function sameFiles(restored: Buffer, existing: Buffer): boolean {
  const [ours, theirs] = [lstatSync(restored), lstatSync(existing, { throwIfNoEntry: false })];
  if (ours.isSymbolicLink())
    return Boolean(theirs?.isSymbolicLink()) && readlinkSync(restored) === readlinkSync(existing);
  if (ours.isFile())
    return (
      theirs?.isFile() === true && ours.size === theirs.size && readFileSync(restored).equals(readFileSync(existing))
    );
  const names = readdirSync(restored, 'buffer');
  const inside = (dir: Buffer, name: Buffer): Buffer => Buffer.concat([dir, Buffer.from('/'), name]);
  return (
    theirs?.isDirectory() === true &&
    readdirSync(existing).length === names.length &&
    names.every((name) => sameFiles(inside(restored, name), inside(existing, name)))
  );
}
