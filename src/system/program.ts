import type { ChildProcess } from 'node:child_process';
import { errorCode, errorText, MIB } from '../core/index.js';

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  /** After this the program is killed, with every process that it started. */
  timeoutMs: number;
  /** Of each stream, only this much of the end is kept. */
  maxOutputBytes?: number;
}

export interface ProgramEnd {
  /** Null if a signal ended it. */
  code: number | null;
  signal: NodeJS.Signals | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** The program never ran. */
export class NotStarted extends Error {}

/** A daemon that the program leaves behind may hold its output open for ever. */
const LAST_OUTPUT_MS = 250;
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Each running program's way to be killed. In a process group of its own, it would not hear Ctrl-C. */
const running = new Set<() => void>();

/** Runs a program with no shell, and waits for its end. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { cwd, env, input = '', timeoutMs, maxOutputBytes = MIB }: ProgramOptions,
): Promise<ProgramEnd> {
  const { spawn, spawnSync } = await import('node:child_process');
  let child: ChildProcess;
  try {
    child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
    await new Promise((resolve, reject) => child.on('spawn', resolve).on('error', reject));
  } catch (error) {
    throw new NotStarted(errorCode(error) ?? errorText(error));
  }
  const [stdout, stderr] = [tailOf(child.stdout, maxOutputBytes), tailOf(child.stderr, maxOutputBytes)];
  // A program is free not to read its input.
  child.stdin?.on('error', () => undefined).end(input);

  const kill = (): void => killTree(child.pid as number, spawnSync);
  if (running.size === 0) for (const signal of INTERRUPTS) process.on(signal, interrupted);
  running.add(kill);
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, timeoutMs);
  return new Promise((resolve) => {
    child.on('exit', () => {
      running.delete(kill);
      if (running.size === 0) for (const signal of INTERRUPTS) process.off(signal, interrupted);
      clearTimeout(timer);
      const letGo = (): void => {
        for (const stream of child.stdio) stream?.destroy();
      };
      // The immediate lets output that is already in the pipe be read first.
      timer = setTimeout(() => setImmediate(letGo), LAST_OUTPUT_MS);
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      resolve({ code, signal, timedOut, stdout: stdout(), stderr: stderr() });
    });
  });
}

function interrupted(signal: NodeJS.Signals): void {
  for (const kill of running) kill();
  // Listening switched off the signal's usual effect, which is put back unless someone else handles it.
  if (process.listenerCount(signal) === 1) process.off(signal, interrupted).kill(process.pid, signal);
}

function killTree(root: number, spawnSync: typeof import('node:child_process').spawnSync): void {
  if (process.platform === 'win32') return void spawnSync('taskkill', ['/pid', String(root), '/t', '/f']);
  // The group holds orphans, and the table of parents shows those that left the group.
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8', timeout: 2000 }).stdout ?? '';
  const pairs = [...table.matchAll(/(\d+) +(\d+)/g)];
  const tree = new Set([root]);
  for (const member of tree) for (const [, pid, parent] of pairs) if (Number(parent) === member) tree.add(Number(pid));
  for (const target of [-root, ...tree]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}

function tailOf(stream: NodeJS.ReadableStream | null, most: number): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0] as Buffer).length >= most) size -= (chunks.shift() as Buffer).length;
  });
  return () => Buffer.concat(chunks).subarray(-most).toString();
}
