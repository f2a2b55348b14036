import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/waybill.cjs');

/** Starts a program so that file modes bind it, even when the tests run as root. */
export const MODES_BIND = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];

const EXIT_CODES = {
  done: 0,
  unchanged: 0,
  planned: 0,
  started: 0,
  failed: 1,
  invalid: 2,
  unknown: 3,
  needs_approval: 4,
};

export function scratchDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'waybill-test-')));
  // A process that is still ending, such as a shell with a history, may add a file while the folder is removed.
  onTestFinished(() => vi.waitFor(() => rmSync(dir, { recursive: true, force: true }), { timeout: 20_000 }));
  return dir;
}

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** Every file under a folder, by relative path, as Latin-1 text that can be compared or searched. */
export function filesUnder(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, 'latin1')]));
}

/** The same, less the records that verdicts leave. */
export function filesButVerdicts(home) {
  return Object.fromEntries(Object.entries(filesUnder(home)).filter(([path]) => !path.startsWith('ledger.inbox')));
}

/** Starts a program. `ended` resolves to its exit code and output; it is killed when the test ends. */
export function start(program, args, { input = '', ...options } = {}) {
  const child = spawn(program, args, options);
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => undefined).end(input);
  const ended = new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, ended };
}

/** A user with an empty home folder, a working folder, and perhaps settings (an object, or the file's text). */
export function scratchHome(settings = undefined) {
  const user = scratchDir();
  const home = join(user, '.waybill');
  const dir = join(user, 'work');
  mkdirSync(dir);
  const env = { PATH: process.env.PATH, HOME: user, GIT_CONFIG_NOSYSTEM: '1' };
  const configure = (values) =>
    writeFiles(home, { 'waybill.yaml': typeof values === 'string' ? values : stringify(values) });
  if (settings !== undefined) configure(settings);
  const command = [process.execPath, BIN];
  const launch = (args, options = {}) =>
    start(command[0], [...command.slice(1), ...args], { cwd: dir, env, ...options });

  return {
    user,
    home,
    dir,
    env,
    configure,
    launch,
    /** From here on file modes bind the command, even when the tests run as root. */
    obeyModes() {
      command.unshift(...MODES_BIND);
    },
    /** Options that point a library call at this home. */
    options: { env, cwd: dir },
    write: (files) => writeFiles(dir, files),
    /** Runs the built command and gives its receipt, after checking that the exit code says the same. */
    async waybill(...args) {
      const { code, stdout, stderr } = await launch([...args, '--json']).ended;
      expect(stderr).toBe('');
      const receipt = JSON.parse(stdout);
      expect(code).toBe(EXIT_CODES[receipt.status]);
      return receipt;
    },
    /** Runs the command as a person at a terminal would. */
    atTerminal(...args) {
      const words = [process.execPath, BIN, ...args];
      const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
      const scriptArgs = process.platform === 'linux' ? ['-qec', quoted, '/dev/null'] : ['-q', '/dev/null', ...words];
      return start('script', scriptArgs, { cwd: dir, env: { ...env, NO_COLOR: '1' } }).ended;
    },
  };
}
