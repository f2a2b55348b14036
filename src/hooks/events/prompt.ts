import { readPrompt } from '../../guards/index.js';
import type { Context } from '../context.js';
import { beginTurn, remember } from '../conversation.js';
import type { Reply } from '../event.js';
import { takeNotices } from '../notices.js';

const APPROVAL = /^(?:approve|승인) +(\w+)$/i;
/** Some hosts hand a slash command over as it was typed, and others in tags. */
const UNATTENDED_COMMAND =
  /^(?:\/[\w:.\p{L}-]+\s(?:.*\s)?--auto(?:\s|$)|<command-[\s\S]*<command-args>(?:[^<]*\s)?--auto[\s<])/su;

export async function atPrompt(context: Context): Promise<Reply> {
  const { event, settings } = context;
  const prompt = event.prompt.normalize('NFC').trim();
  const id = event.fromPerson ? APPROVAL.exec(prompt)?.[1] : undefined;
  // An approval and a machine's prompt carry the turn on. Neither ends an unattended run.
  const approval = id && (await (await import('../gate.js')).approveByPrompt(context, id));
  if (approval) remember(context, { startedAt: Date.now() });
  else if (event.fromPerson)
    beginTurn(context, { ...readPrompt(prompt, settings), auto: UNATTENDED_COMMAND.test(prompt) });
  return { context: [approval, ...takeNotices(context)].filter(Boolean).join('\n') };
}
