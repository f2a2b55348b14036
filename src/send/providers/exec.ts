import { dirname } from 'node:path';
import { invalid, isSecretName, MIB, Redactor, type Run, resolvePath } from '../../core/index.js';
import { screen } from '../../screen/index.js';
import { NotStarted, runProgram } from '../../system/index.js';
import { NotSent, type Provider, RateLimited } from '../provider.js';
import { composeWhole } from './whole.js';

interface Answer {
  id?: unknown;
  sent?: unknown;
  error?: unknown;
  retry_after?: unknown;
}

const LONGEST_QUOTE = 200;

export const exec: Provider<'exec'> = ({ command }, name, run) => {
  const [written, ...args] = command;
  if (!written)
    throw invalid(`rooms.${name}.command is empty.`, 'Give `waybill rooms add` the option --command PROGRAM.');
  // Never the working directory, where a cloned repository could supply the script.
  const cwd = dirname(run.settingsFile);
  const program = written.startsWith('~/') ? resolvePath(cwd, written, run.env) : written;
  return {
    address: JSON.stringify(command),
    // The command is free to ignore the key.
    can: { attach: 25 * MIB, resendWithinMs: 0 },
    compose: (message) => composeWhole(message, 'plain'),
    async post({ part: { text }, subject, key, files, timeoutMs }) {
      const attachments = files.map((file) => ({ name: file.name, base64: file.bytes.toString('base64') }));
      const input = `${JSON.stringify({ text, subject, key, room: name, attachments })}\n`;
      const end = await runProgram(program, args, { cwd, env: run.env, input, timeoutMs }).catch((error) => {
        throw error instanceof NotStarted ? new NotSent(`its command could not be started (${error.message})`) : error;
      });
      if (end.timedOut) throw new Error(`its command was stopped after ${timeoutMs / 1000} s`);
      if (end.code === null) throw new Error(`its command was ended by ${end.signal}`);

      const answer = answerIn(end.stdout);
      const hasId = typeof answer.id === 'number' || (typeof answer.id === 'string' && answer.id !== '');
      if (end.code === 0 && hasId && (answer.sent ?? true) === true && !answer.error)
        return { id: await quotable(run, String(answer.id)) };
      const stated = typeof answer.error === 'string' && answer.error ? `: ${await quotable(run, answer.error)}` : '';
      if (answer.sent !== false || hasId)
        throw new Error(`its command exited with ${end.code}, and did not say clearly whether it sent${stated}`);
      if (typeof answer.retry_after === 'number') throw new RateLimited(answer.retry_after * 1000);
      throw new NotSent(`its command exited with ${end.code}, and said that it did not send${stated}`);
    },
  };
};

/** The whole output, or its last line where the command logs there too. */
function answerIn(stdout: string): Answer {
  const whole = stdout.trim();
  for (const candidate of [whole, whole.slice(whole.lastIndexOf('\n') + 1)]) {
    try {
      return Object(JSON.parse(candidate));
    } catch {
      // What is not JSON says nothing.
    }
  }
  return {};
}

/** A command's words may hold a secret that waybill has never been told of. */
async function quotable(run: Run, said: string): Promise<string> {
  if ((await screen(run, [{ name: "The command's answer", content: said }])).length > 0) return '[redacted]';
  const mask = new Redactor();
  for (const [name, value = ''] of Object.entries(run.env)) if (isSecretName(name)) mask.add(value);
  return mask
    .text(run.secrets.text(said))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(0, LONGEST_QUOTE);
}
