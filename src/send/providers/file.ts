import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorText, keyedDigest, makeHomeFolder } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';
import { NotSent, type Post, type Provider } from '../provider.js';

export const file: Provider<'file'> = {
  // The file is named after the delivery, so writing it again replaces it.
  can: { attach: true, ruleOutDuplicate: true },

  open(_settings, name, run) {
    const folder = name.normalize('NFC').replace(/^\.|[/\\%\p{Cc}]/gu, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
    const pathOf = (fileName: string): string => join(run.home, 'outbox', folder, fileName);
    return {
      // Each home has an outbox of its own, and takes it along when it moves.
      address: keyedDigest(run, folder),
      async post(post) {
        try {
          makeHomeFolder(run, 'outbox', folder);
          for (const [fileName, content] of filesOf(post)) writeAtomically(pathOf(fileName), content);
        } catch (error) {
          throw new NotSent(errorText(error));
        }
        return { id: messageFile(post), summary: `written to ${pathOf(messageFile(post))}, on this machine only` };
      },
      readBack: async (post) =>
        filesOf(post).every(([fileName, content]) => readFileSync(pathOf(fileName)).equals(content)),
    };
  },
};

function messageFile({ delivery, message }: Post): string {
  return `${delivery}.${message.plain ? 'txt' : 'md'}`;
}

/** The message comes last, so that whoever finds it finds its attachments too. */
function filesOf(post: Post): [string, Buffer][] {
  const { text, subject, attachments } = post.message;
  return [
    ...attachments.map(({ name, bytes }): [string, Buffer] => [`${post.delivery}-${name}`, bytes]),
    [messageFile(post), Buffer.from(`${subject ? `${subject}\n\n` : ''}${text}\n`)],
  ];
}
