import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorText, keyedDigest, makeHomeFolder } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';
import { NotSent, type Post, type Provider } from '../provider.js';

export const file: Provider<'file'> = (_settings, name, run) => {
  const folder = name.normalize('NFC').replace(/^\.|[/\\%\p{Cc}]/gu, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const pathOf = (fileName: string): string => join(run.home, 'outbox', folder, fileName);
  return {
    // Each home has an outbox of its own, and takes it along when it moves.
    address: keyedDigest(run, folder),
    // The file is named after the key, so writing it again replaces it.
    can: { attach: Number.POSITIVE_INFINITY, resendWithinMs: Number.POSITIVE_INFINITY, stayLocal: true },
    compose: ({ text, attachments }) => [{ text, files: attachments.map((attachment) => attachment.name) }],
    async post(post) {
      try {
        makeHomeFolder(run, 'outbox', folder);
        for (const [fileName, content] of filesOf(post)) writeAtomically(pathOf(fileName), content);
      } catch (error) {
        throw new NotSent(errorText(error));
      }
      return { id: `${post.key}.md`, summary: `written to ${pathOf(`${post.key}.md`)}, on this machine only` };
    },
    readBack: async (post) =>
      filesOf(post).every(([fileName, content]) => readFileSync(pathOf(fileName)).equals(content)),
  };
};

/** The message comes last, so that whoever finds it finds its attachments too. */
function filesOf({ key, part, subject, files }: Post): [string, Buffer][] {
  return [
    ...files.map(({ name, bytes }): [string, Buffer] => [`${key}-${name}`, bytes]),
    [`${key}.md`, Buffer.from(`${subject ? `${subject}\n\n` : ''}${part.text}\n`)],
  ];
}
