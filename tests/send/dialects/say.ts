import { compose, type Dialect } from '../../../src/send/dialects/index.js';
import type { Message } from '../../../src/send/message.js';

export const DIALECTS: Dialect[] = [
  'slack',
  'telegram',
  'discord',
  'google-chat',
  'teams',
  'mattermost',
  'html',
  'plain',
];

export function partsOf(text: string, dialect: Dialect, most = Number.POSITIVE_INFINITY, more: Partial<Message> = {}) {
  return compose({ text, plain: false, attachments: [], digest: '', ...more }, dialect, { most });
}

export async function say(text: string, dialect: Dialect, more: Partial<Message> = {}) {
  const [part] = await partsOf(text, dialect, undefined, more);
  return part?.html ?? part?.text ?? '';
}
