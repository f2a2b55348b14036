import type { Readable } from 'node:stream';
import { simpleGit } from 'simple-git';
import type { Environment } from '../../api/index.js';
import { gitMissing } from '../problems.js';
import { GitFailure } from './failure.js';

/** Where git runs, and with what environment. */
export interface GitPlace {
  cwd: string;
  env: Environment;
}

interface GitOptions {
  input?: string | Buffer;
  env?: Environment;
  /** For a command that talks to a remote: give up after this long without a byte. */
  silenceMs?: number;
}

export interface GitResult {
  /** -1 if git was killed. */
  exitCode: number;
  /** One character for each byte, so that a file name in any encoding survives. See `readable`. */
  output: string;
  /** All of stderr, in the same form. */
  warnings: string;
  complaint: string;
}

/** The user's ways of reaching and trusting a remote. Other `GIT_*` variables would aim git at another repository. */
const KEPT =
  /^GIT_(SSH|SSL_|ASKPASS|PROXY_|HTTP_|CONFIG_(?!PARAMETERS)|AUTHOR_[NE]|COMMITTER_[NE]|EXEC_PATH|CEILING_|ALLOW_|LFS_)/;

export function gitEnvironment(env: Environment): Environment {
  const kept = Object.entries(env).filter(
    ([name, value]) => value !== undefined && (!name.startsWith('GIT_') || KEPT.test(name)),
  );
  return {
    ...Object.fromEntries(kept),
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    // What is screened must be what is pushed, and a push ignores replacements.
    GIT_NO_REPLACE_OBJECTS: '1',
  };
}

/** Keeps git from holding or mapping several large files at once, and from spending minutes to compress them a little. */
export const LIMITS = {
  'core.bigFileThreshold': '16m',
  'core.packedGitWindowSize': '16m',
  'core.packedGitLimit': '64m',
  'pack.windowMemory': '32m',
  'pack.compression': '1',
};
export const LIMIT_SETTINGS = Object.entries(LIMITS).map(([key, value]) => `${key}=${value}`);

const SWITCHED_OFF = [
  // One file's line endings would stop the whole backup.
  'core.safecrlf',
  // A file would be stored once, and never looked at again.
  'core.ignoreStat',
];

/** Runs git and reports how it ended. It throws only if git cannot be started. */
export async function tryGit(place: GitPlace, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, silenceMs } = options;
  // simple-git waits 50 ms more for a command that prints nothing. With a trace line, every command prints.
  const local = { GIT_TRACE: '1' };
  // Git's HTTP helper is a process of its own, which would go on waiting after git was stopped.
  const remote = { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: `${Math.ceil(Number(silenceMs) / 500)}` };
  const env = { ...place.env, ...options.env, ...(silenceMs ? remote : local) };
  const watch = silenceMs ? watchForSilence(silenceMs) : undefined;
  let result: GitResult | undefined;
  await simpleGit({
    baseDir: place.cwd,
    config: [...LIMIT_SETTINGS, ...SWITCHED_OFF.map((key) => `${key}=false`)],
    allowConfig: [...Object.keys(LIMITS), ...SWITCHED_OFF],
    allowEnvironment: Object.keys(env),
    unsafe: { allowAbbreviatedOptions: true, allowUnsafeConfigEnvCount: true, allowUnsafeConfigPaths: true },
    // The default stops reading 50 ms after git exits, and its timer keeps the process alive that long.
    completion: { onClose: true, onExit: false },
    abort: watch?.signal,
    input: () => input,
    errors(_error, { exitCode, stdOut, stdErr }): undefined {
      const timedOut = watch?.signal.aborted && exitCode !== 0;
      const complaint = timedOut
        ? `no answer for ${Number(silenceMs) / 1000} s`
        : lastWords(Buffer.concat(stdErr).toString());
      const [output = '', warnings = ''] = [stdOut, stdErr].map((chunks) => Buffer.concat(chunks).toString('latin1'));
      result = { exitCode: exitCode ?? -1, output, warnings, complaint };
    },
  })
    .env(env)
    .outputHandler((_command, stdout, stderr) => watch?.follow([stdout, stderr] as Readable[]))
    .raw([...args]);
  if (!result || /spawn git ENOENT/.test(result.complaint)) throw gitMissing();
  return result;
}

/** Aborts when the streams fall silent. It closes them too, since a child of git's may hold them open for ever. */
function watchForSilence(silenceMs: number): { signal: AbortSignal; follow(streams: Readable[]): void } {
  const controller = new AbortController();
  return {
    signal: controller.signal,
    follow(streams): void {
      const timer = setTimeout(() => {
        controller.abort();
        for (const stream of streams) stream.destroy();
      }, silenceMs).unref();
      for (const stream of streams) stream.on('data', () => timer.refresh());
    },
  };
}

/** Runs git and gives its output, one character for each byte. */
export async function git(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  return succeeded(args[0], await tryGit(place, args, options)).output;
}

export function succeeded(command: string | undefined, result: GitResult): GitResult {
  const { exitCode, complaint } = result;
  if (exitCode !== 0) throw new GitFailure(`git ${command} failed: ${complaint || `exit ${exitCode}`}`);
  return result;
}

/** Git's output as text for people, or for an argument. */
export function readable(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

export function toBytes(bytes: string): Buffer {
  return Buffer.from(bytes, 'latin1');
}

function lastWords(stderr: string): string {
  const noise =
    /^\S+ \S+\s+trace: |^\S+ trace git-lfs|^hint:|^To |^Total |% \(\d+\/\d+\)|^(Enumerating|Delta compression)/;
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() && !noise.test(line));
  return lines
    .slice(-6)
    .map((line) => line.replace(/^(fatal|error): /, '').trim())
    .join(' ')
    .replace(/\.$/, '')
    .slice(0, 600);
}
