import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

/** One request's line to the pacer. Its methods may be called in any order, and more than once. */
export interface Turn {
  sent(): void;
  /** With the HTTP status, 0 for no answer, or nothing if the request was never made. */
  end(status?: number): void;
}

const pacer: { socket: string; start?: string } = Reflect.get(process, Symbol.for('waybill.throttle'));
const INSTALLER = /\/(?:npm|npx|pnpm|pnpx|yarn|yarnpkg|corepack)(?:-cli|-[\d.]+)?(?:\.[cm]?js)?$/;
const MOST_STARTS = 2;
const NO_TURN: Turn = { sent: () => undefined, end: () => undefined };
/** The pacer has the whole list. This much is known here so that a local test suite never waits for it. */
const free = new Set(['localhost', '127.0.0.1', '::1', '[::1]']);
/** One request for each host waits at the pacer, and the rest behind it here, where they cost no descriptor. */
const lines = new Map<string, Promise<unknown>>();
let starting: Promise<unknown> | undefined;
let isOff = INSTALLER.test(process.argv[1] ?? '');

export function isFree(host: string): boolean {
  // msw and nock as ES modules, which the preload cannot see loading.
  const isMocked = Boolean(pacer.start) && '__MSW_INTERCEPTORS_REGISTRY' in globalThis;
  return isOff || isMocked || free.has(host) || Symbol.for('waybill.unpaced') in process;
}

/** Resolves when the request may leave. Rejects if the host is stopped, or as soon as the signal aborts. */
export function takeTurn(host: string, signal?: AbortSignal): Promise<Turn> {
  const turn = (lines.get(host) ?? Promise.resolve()).then(() => ask(host, signal));
  const line: Promise<unknown> = turn.catch(() => undefined).then(() => lines.get(host) === line && lines.delete(host));
  lines.set(host, line);
  return turn;
}

async function ask(host: string, signal?: AbortSignal): Promise<Turn> {
  signal?.throwIfAborted();
  if (isFree(host)) return NO_TURN;
  let [socket, answer] = await exchange(host, signal);
  // One that was killed may still take a connection, and so be thought alive by the next that starts.
  for (let starts = 0; !answer && pacer.start && starts < MOST_STARTS; starts++) {
    await startPacer(pacer.start);
    [socket, answer] = await exchange(host, signal);
  }
  if (answer === 'go') return turnOn(socket.unref());
  socket.destroy();
  if (answer === 'free') free.add(host);
  else if (answer) throw refusal(answer.slice('stop '.length));
  else if (!pacer.start) throw refusal(`waybill throttle has ended, so the request to ${host} was not sent.`);
  else if (!isOff) {
    isOff = true;
    process.stderr.write('waybill throttle did not start, so requests are not paced. Run: waybill init --throttle\n');
  }
  return NO_TURN;
}

/** The answer is empty if no pacer is there. */
async function exchange(host: string, signal?: AbortSignal): Promise<[Socket, string]> {
  const socket = connect(pacer.socket).setEncoding('utf8');
  const giveUp = (): unknown => socket.destroy();
  signal?.addEventListener('abort', giveUp);
  socket.on('error', () => undefined).write(`${host}\n`);
  const answer = await new Promise<string>((resolve) => socket.on('data', resolve).on('close', () => resolve('')));
  signal?.removeEventListener('abort', giveUp);
  if (signal?.aborted) giveUp();
  signal?.throwIfAborted();
  return [socket, answer.trim()];
}

function startPacer(script: string): Promise<unknown> {
  const { spawn }: typeof import('node:child_process') = require('node:child_process');
  starting ??= once(spawn('/bin/sh', [script], { detached: true, stdio: 'ignore' }), 'exit')
    .catch(() => undefined)
    .then(() => (starting = undefined));
  return starting;
}

function turnOn(socket: Socket): Turn {
  return {
    sent: () => void (socket.writable && socket.write('sent\n')),
    end: (status) => void (socket.writable && socket.end(status === undefined ? '' : `${status}\n`)),
  };
}

function refusal(message: string): Error {
  return Object.assign(new Error(message), { code: 'WAYBILL_THROTTLE_STOPPED' });
}
