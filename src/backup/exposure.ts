import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { configValue, type Repository } from './git/repository.js';
import { git, readable, tryGit } from './git/run-git.js';
import { silenceMs } from './git/transfer.js';
import { type Remote, withoutCredentials } from './remote.js';

export type Exposure = 'private' | 'public' | 'unknown';

/** Hosts known to serve their ssh repositories over https too, so that no answer from there settles nothing. */
const FORGES = /^(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|git\.sr\.ht|gitee\.com|hf\.co)$/i;
const ASKS_FOR_CREDENTIALS =
  /could not read (Username|Password)|Authentication failed|not found|returned error: 40[134]/i;
const SSH_ADDRESS = /^(?:(?:git\+)?ssh:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?|(?:[^@/]*@)?([^:/]+):(?!\/\/))\/?(.*)$/;
const SSH_HOST_PATIENCE_MS = 3000;

/** Whether anyone can read the remote. It is found out by trying, with no credentials of any kind. */
export async function exposureOf(repository: Repository, remote: Remote): Promise<Exposure> {
  const rewrites = [...repository.config.keys()].some((key) => key.startsWith('url.'));
  const url = rewrites ? readable(await git(repository, ['ls-remote', '--get-url', remote.url])).trim() : remote.url;
  if (url.startsWith('git://')) return 'public';
  if (/^https?:\/\//i.test(url)) return readAsNobody(repository, withoutCredentials(url), silenceMs(repository));

  const [, urlHost, scpHost, path] = SSH_ADDRESS.exec(url) ?? [];
  if (path === undefined) return 'private';
  const host = await realHost(repository, urlHost ?? scpHost ?? '');
  const forge = FORGES.test(host);
  const exposure = await readAsNobody(
    repository,
    `https://${host}/${path}`,
    forge ? silenceMs(repository) : SSH_HOST_PATIENCE_MS,
  );
  return exposure === 'unknown' && !forge ? 'private' : exposure;
}

async function readAsNobody(repository: Repository, url: string, patienceMs: number): Promise<Exposure> {
  const network = Object.entries(repository.env).filter(([name]) =>
    /^(PATH|LC_ALL|GIT_EXEC_PATH|GIT_SSL_(CA|NO_)\w+|SSL_CERT_\w+|\w+_PROXY)$/i.test(name),
  );
  const fromConfig = {
    GIT_SSL_CAINFO: configValue(repository, 'http.sslcainfo'),
    ALL_PROXY: configValue(repository, 'http.proxy'),
  };
  // No home, no repository and no configuration: so no .netrc, credential helper or extra header.
  const bare = { HOME: devNull, GIT_DIR: devNull, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0' };
  const env = Object.fromEntries([
    ...Object.entries(fromConfig).filter(([, value]) => value),
    ...network,
    ...Object.entries(bare),
  ]);
  const { exitCode, complaint } = await tryGit({ cwd: '/', env }, ['ls-remote', '--heads', url], {
    silenceMs: patienceMs,
  });
  if (exitCode === 0) return 'public';
  return ASKS_FOR_CREDENTIALS.test(complaint) ? 'private' : 'unknown';
}

/** `github-work` in an address may be an alias in the user's ssh settings. */
async function realHost({ env }: Repository, host: string): Promise<string> {
  const settings = await promisify(execFile)('ssh', ['-G', '--', host], { env, timeout: SSH_HOST_PATIENCE_MS }).catch(
    () => undefined,
  );
  return (/^hostname (.+)$/m.exec(settings?.stdout ?? '')?.[1] ?? host).replace(/^(alt)?ssh\./, '');
}
