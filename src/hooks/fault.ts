import { errorCode, errorText, runCommand } from '../core/index.js';
import { appendLog } from '../system/index.js';
import type { Reply } from './event.js';
import type { Payload } from './hosts.js';
import { textOf } from './tools.js';

/** `doctor` shows these. */
export async function logFault(payload: Payload, error: unknown): Promise<void> {
  // The JSON parser's message quotes its input, which may be a prompt or a command.
  const message = error instanceof SyntaxError ? 'the event is not JSON' : errorText(error).slice(0, 500);
  await runCommand('hook', {}, async (run) => {
    appendLog(run, 'hooks', { event: textOf(payload.hook_event_name).slice(0, 40), message });
    return { items: [] };
  });
}

/** A home that takes no writes takes no log or notice either, so the person is told at once. */
export async function notBackedUp(error: unknown): Promise<Reply> {
  await logFault({ hook_event_name: 'stop' }, error);
  const cause = errorCode(error) ?? 'an unexpected error';
  return { notice: `This turn was not backed up (${cause}). Free some disk space, or make waybill's home writable.` };
}
