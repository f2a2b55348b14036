import { errorText, runCommand } from '../core/index.js';
import { appendLog } from '../system/index.js';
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
