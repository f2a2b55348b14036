import { compose } from '../dialects/index.js';
import type { Message } from '../message.js';
import type { Part } from '../provider.js';

/** For a room with no limit on length: one part, with all the attachments. */
export async function composeWhole(message: Message, dialect: 'plain' | 'html'): Promise<Part[]> {
  const [part = { text: '' }] = await compose(message, dialect, { most: Number.POSITIVE_INFINITY }, { subject: false });
  return [{ ...part, files: message.attachments.map(({ name }) => name) }];
}
