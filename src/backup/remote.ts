import { appendFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { keyedDigest, makeHomeFolder, type Run, resolvePath } from '../core/index.js';
import { configValue, type Repository } from './git/repository.js';
import { git, LIMITS } from './git/run-git.js';
import { unknownRemote } from './problems.js';

export interface Remote {
  /** Its name, or its address without credentials. */
  label: string;
  url: string;
  /** What to give git: the name where that is safe, so that the remote's own settings apply. */
  pushTo: string;
  readFrom: string;
  /** `setting`: the user named it. `home`: the bare repository that waybill keeps when there is no other. */
  origin: 'setting' | 'repository' | 'home';
}

/** The `remote` setting, else the branch's upstream, else `origin`, else a bare repository in the home. */
export function chooseRemote(
  run: Run,
  repository: Repository,
  branch: string | undefined,
  setting: string | undefined,
): Remote {
  const exists = (name: string | undefined): boolean => repository.config.has(`remote.${name}.url`);
  if (setting !== undefined && !exists(setting)) {
    if (!/[/:]/.test(setting) || setting.startsWith('-')) throw unknownRemote(setting, repository.cwd);
    return atAddress(
      run,
      setting.includes(':') ? setting : resolvePath(dirname(run.settingsFile), setting, run.env),
      'setting',
    );
  }
  const name = [setting, configValue(repository, `branch.${branch}.remote`), 'origin'].find(exists);
  if (name === undefined)
    return atAddress(run, join(run.home, 'backups', `${folderName(run, repository.cwd)}.git`), 'home');

  const key = (part: string): readonly string[] | undefined => repository.config.get(`remote.${name}.${part}`);
  const urls = key('pushurl') ?? key('url') ?? [];
  const remote = { ...atAddress(run, urls[0] as string, setting ? 'setting' : 'repository'), label: name };
  // By name, git would push to every address or mirror every ref, and read back from another place.
  return urls.length > 1 || key('mirror')
    ? remote
    : { ...remote, pushTo: name, readFrom: key('pushurl') ? remote.url : name };
}

/** The remote, if it is the same whatever the branch, as it nearly always is. */
export function remoteOfAnyBranch(run: Run, repository: Repository, setting: string | undefined): Remote | undefined {
  const differs = [...repository.config].some(
    ([key, names]) => /^branch\..+\.remote$/.test(key) && names.at(-1) !== 'origin',
  );
  return differs && setting === undefined ? undefined : chooseRemote(run, repository, undefined, setting);
}

/** The side branch of this folder on this machine. Its last part differs between clones and homes, so none overwrites another. */
export function sideRefOf(run: Run, path: string): string {
  return `refs/heads/waybill/${refPart(hostname().split('.')[0] ?? '')}/${folderName(run, path)}`;
}

export function awaitsCreation(remote: Remote): boolean {
  return remote.origin === 'home' && !existsSync(remote.url);
}

/** Readies the bare repository in the home. It starts empty: a clone would copy the loose blobs of held files. */
export async function prepareHomeRemote(run: Run, repository: Repository, remote: Remote, ref: string): Promise<void> {
  if (remote.origin !== 'home') return;
  // Only a run that holds the lock pushes here, so this lock is from one that was killed.
  rmSync(join(remote.url, `${ref}.lock`), { force: true });
  rmSync(join(remote.url, 'HEAD.lock'), { force: true });
  if (!awaitsCreation(remote)) return;
  const place = { cwd: makeHomeFolder(run, 'backups'), env: repository.env };
  const draft = `${remote.url}.new`;
  rmSync(draft, { recursive: true, force: true });
  const format = configValue(repository, 'extensions.objectformat') ?? 'sha1';
  await git(place, ['init', '--bare', `--initial-branch=${shortRef(ref)}`, `--object-format=${format}`, draft]);
  const settings = Object.entries({ ...LIMITS, 'receive.shallowUpdate': 'true' });
  appendFileSync(
    join(draft, 'config'),
    settings.map(([key, value]) => `[${key.replace('.', ']\n\t')} = ${value}\n`).join(''),
  );
  renameSync(draft, remote.url);
}

export function shortRef(ref: string): string {
  return ref.replace('refs/heads/', '');
}

export function withoutCredentials(url: string): string {
  return url.replace(/^(https?:\/\/)(?:[^/]*@)?([^?]*).*/i, '$1$2').replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, '$1@');
}

/** The address as it is recorded: with no credentials, and good from any folder, since the repository may be gone. */
export function lastingAddress({ cwd }: Repository, { url }: Remote): string {
  return /^~|^[^/]+:/.test(url) ? withoutCredentials(url) : resolve(cwd, url);
}

export function atAddress(run: Run, url: string, origin: Remote['origin']): Remote {
  run.secrets.addLoginOf(url);
  for (const value of new URLSearchParams(/^https?:[^?]*\?(.*)/i.exec(url)?.[1]).values()) run.secrets.add(value);
  return { label: withoutCredentials(url), url, pushTo: url, readFrom: url, origin };
}

function folderName(run: Run, path: string): string {
  return `${refPart(basename(path))}-${keyedDigest(run, path).slice(0, 8)}`;
}

function refPart(text: string): string {
  return (
    [
      ...text
        .normalize('NFC')
        .replace(/[^\p{L}\p{N}_]+/gu, '-')
        .replace(/^-|-$/g, ''),
    ]
      .slice(0, 40)
      .join('') || 'x'
  );
}
