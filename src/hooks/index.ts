import { writeSync } from 'node:fs';
import { findPlaces, MIB, readToEnd } from '../core/index.js';
import type { Context } from './context.js';
import type { Moment, Reply } from './event.js';
import { eventOf, hostOf, isEcho, momentOf, outputOf, type Payload } from './hosts.js';
import { hookSettings } from './settings.js';

const LARGEST_EVENT = 128 * MIB;

/** Each is loaded only for its own event: a stop does not pay for the shell parser. */
const HANDLERS: Record<Moment, () => Promise<(context: Context) => Reply | Promise<Reply>>> = {
  start: async () => (await import('./events/start.js')).atStart,
  prompt: async () => (await import('./events/prompt.js')).atPrompt,
  'before tool': async () => (await import('./events/before-tool.js')).beforeTool,
  'after tool': async () => (await import('./events/after-tool.js')).afterTool,
  stop: async () => (await import('./events/stop.js')).atStop,
};

/** Answers the event on standard input. It exits 2 only to block: whatever goes wrong here is a pass, and is logged. */
export async function hook(args: readonly string[]): Promise<void> {
  const flag = (name: string): string | undefined =>
    new RegExp(`(?:^|\0)--${name}[=\0]([^\0]+)`).exec(args.join('\0'))?.[1];
  let payload: Payload = {};
  let reply: Reply = {};
  try {
    payload = {
      ...JSON.parse(
        readToEnd(0, 'The event', LARGEST_EVENT)
          .toString()
          .replace(/^\uFEFF/, ''),
      ),
    };
    const moment = momentOf(payload);
    if (moment && !isEcho(hostOf(payload, flag('host')), flag('host'))) {
      const places = findPlaces({ config: flag('config') });
      const context = {
        places,
        host: hostOf(payload, flag('host')),
        event: eventOf(payload, moment),
        ...(await hookSettings(places)),
      };
      reply = await (await HANDLERS[moment]())(context);
    }
  } catch (error) {
    await import('./fault.js').then(({ logFault }) => logFault(payload, error)).catch(() => undefined);
  }
  const { exitCode, stdout, stderr } = outputOf(hostOf(payload, flag('host')), payload, reply);
  process.exitCode = exitCode;
  try {
    // Straight to the descriptors, since opening Node's streams costs a fifth of a hook's time.
    if (stdout) writeSync(1, `${stdout}\n`);
    if (stderr) writeSync(2, `${stderr}\n`);
  } catch {
    // The host has stopped listening.
  }
}
