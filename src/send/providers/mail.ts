import addressparser from 'nodemailer/lib/addressparser';
import MailComposer from 'nodemailer/lib/mail-composer';
import { detectMimeType, encodeWord } from 'nodemailer/lib/mime-funcs';
import { invalid } from '../../core/index.js';
import type { Post } from '../provider.js';

interface Mailbox {
  name: string;
  address: string;
}

export interface Mailing {
  /** The same whatever the order, the case or the display names of the recipients. */
  audience: string;
  write(post: Post): Promise<Mail>;
}

export interface Mail {
  id: string;
  envelope: { from: string | false; to: string[] };
  bytes: Buffer;
}

const LONGEST_SUBJECT = 78;
const ENCODED_WORD_LENGTH = 52;
const ADDRESS = /^[^\s@<>,;"]+@[^\s@<>,;"]+$/;

/** Checks a mail room's sender and recipients. */
export function mailingOf(settings: { from?: string; to: string[] }, room: string): Mailing {
  const senders = settings.from === undefined ? [] : mailboxesIn(settings.from, `rooms.${room}.from`);
  if (senders.length > 1) throw invalid(`rooms.${room}.from names more than one sender.`, 'Keep one.');
  const listed = settings.to.flatMap((entry) => mailboxesIn(entry, `rooms.${room}.to`));
  const to = new Map(listed.map((mailbox) => [mailbox.address.normalize('NFC').toLowerCase(), mailbox]));
  if (to.size === 0)
    throw invalid(`rooms.${room}.to names no recipient.`, 'Give `waybill rooms add` the option --to ADDRESS.');

  return {
    audience: [...to.keys()].sort().join(','),
    async write({ part, subject, files, key }) {
      const message = new MailComposer({
        from: senders[0],
        to: [...to.values()],
        messageId: `<${key}@waybill.invalid>`,
        subject: literally(subject ?? subjectFrom(part.text.trim() || (files[0]?.name ?? ''))),
        text: part.text,
        html: part.html,
        attachments: files.map(({ name, bytes }) => ({
          filename: name,
          content: bytes,
          // As message/rfc822 a saved mail would be shown inline, and its line ends rewritten.
          contentType: detectMimeType(name).replace(/^(message|multipart)\/.*/, 'application/octet-stream'),
          contentTransferEncoding: 'base64',
        })),
        newline: 'windows',
        disableFileAccess: true,
        disableUrlAccess: true,
      }).compile();
      return { id: message.messageId(), envelope: message.getEnvelope(), bytes: await message.build() };
    },
  };
}

function mailboxesIn(entry: string, setting: string): Mailbox[] {
  const mailboxes = addressparser(entry, { flatten: true });
  // The parser takes the second of two addresses with no comma between them for a name.
  const isSound = ({ name, address }: Mailbox): boolean =>
    ADDRESS.test(address) && (!name.includes('@') || entry.includes(`"${name}"`) || name === address);
  if (/\p{Cc}/u.test(entry) || mailboxes.length === 0 || !mailboxes.every(isSound))
    throw invalid(
      `${setting} holds ${JSON.stringify(entry)}, which is not a mail address.`,
      'Write name@example.com or Name <name@example.com>, with commas between addresses.',
    );
  return mailboxes;
}

/** nodemailer lets through what looks like an encoded word, and a reader would decode it, line ends and all. */
function literally(subject: string): string {
  return subject.includes('=?') ? encodeWord(subject, 'B', ENCODED_WORD_LENGTH) : subject;
}

function subjectFrom(text: string): string {
  const line = (text.split('\n', 1)[0] ?? '').replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (line.length <= LONGEST_SUBJECT) return line;
  const cut = new Intl.Segmenter().segment(line).containing(LONGEST_SUBJECT - 1)?.index;
  return `${line.slice(0, cut).trimEnd()}…`;
}
