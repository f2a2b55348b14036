import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchHome, writeFiles } from './home.js';

/** A user with a repository that has one pushed commit of `files`, and a bare `origin`. With null, no commit yet. */
export function scratchRepository(files = { 'README.md': 'hello\n' }, settings = undefined) {
  const user = scratchHome(settings);
  const remote = join(user.user, 'origin.git');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'protocol.file.allow=always'];
  const gitIn = (cwd, ...args) =>
    execFileSync('git', [...identity, ...args], {
      cwd,
      env: user.env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    }).trimEnd();
  const git = (...args) => gitIn(user.dir, ...args);
  const atRemote = (...args) => gitIn(remote, ...args);
  const commit = (changes, message = 'work') => {
    user.write(changes);
    git('add', '-A');
    git('commit', '-m', message);
    return git('rev-parse', 'HEAD');
  };

  mkdirSync(remote);
  atRemote('init', '--bare', '-b', 'main');
  git('init', '-b', 'main');
  git('remote', 'add', 'origin', remote);
  if (files) {
    commit(files, 'first');
    git('push', '-u', 'origin', 'main');
  }

  return {
    ...user,
    remote,
    git,
    gitIn,
    atRemote,
    commit,
    /** The files at a ref of the remote, with their text. */
    saved(ref) {
      const paths = atRemote('ls-tree', '-rz', '--name-only', ref).split('\0').filter(Boolean);
      return Object.fromEntries(paths.map((path) => [path, atRemote('show', `${ref}:${path}`)]));
    },
    /** Every object that the remote holds, reachable or not. */
    everythingAtRemote: () => atRemote('cat-file', '--batch-all-objects', '--batch'),
    /** Someone else pushes to main. */
    pushFromElsewhere(changes) {
      const other = join(user.user, `other-${Math.random().toString(36).slice(2)}`);
      gitIn(user.user, 'clone', remote, other);
      writeFiles(other, changes);
      gitIn(other, 'add', '-A');
      gitIn(other, 'commit', '-m', 'from elsewhere');
      gitIn(other, 'push');
      return gitIn(other, 'rev-parse', 'HEAD');
    },
    hook(gitDir, name, script) {
      writeFiles(gitDir, { [`hooks/${name}`]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(gitDir, 'hooks', name), 0o755);
    },
  };
}

export function heldIn(receipt) {
  return Object.fromEntries(
    receipt.items.filter(({ status }) => status === 'held').map(({ path, reason }) => [path, reason]),
  );
}
