import type { Receipt, SendItem, SendOptions } from '../api/index.js';
import { digest, invalid, type Outcome, type Run, refuseAll, runCommand } from '../core/index.js';
import { type Delivery, deliver, type Step } from '../delivery/index.js';
import { type Attempt, attempt, confirm, type Order } from './courier.js';
import { decideFor, type Errand, errandOf, nextPost } from './errand.js';
import { settledItem } from './items.js';
import { type Message, parcelsOf, readMessage } from './message.js';
import { cannotAttach, repeatQuestion, tooManyParts } from './problems.js';
import type { Part } from './provider.js';
import { messageIds } from './records.js';
import { type Room, resolveRooms } from './rooms.js';
import { mayResend } from './transmit.js';

type SendStep = Step<SendItem> & Order;

const ROOMS_AT_ONCE = 64;
const MOST_PARTS = 30;
const PREVIEW_LENGTH = 200;

export function send(options: SendOptions): Promise<Receipt<SendItem>> {
  return runCommand('send', options, async (run) => {
    if (options.key?.trim() === '') throw invalid('--key is empty.', 'Give a key, or leave the flag out.');
    const rooms = await resolveRooms(run, options.room);
    const message = await readMessage(run, options);
    // Standard input cannot be read a second time.
    const replay = options.file === '-' ? { ...options, file: undefined, text: message.text } : options;
    return sendTo(run, rooms, message, options.key, replay);
  });
}

/** Checks the message against every room, then delivers it once to each. */
export async function sendTo(
  run: Run,
  rooms: readonly Room[],
  message: Message,
  key: string | undefined,
  replay: object,
): Promise<Outcome<SendItem>> {
  refuseAll(
    rooms.flatMap((room) =>
      message.attachments
        .filter(({ bytes }) => room.can.attach === 0 || bytes.length > room.can.attach)
        .map(({ name }) => cannotAttach(room, name)),
    ),
  );
  const orders = await Promise.all(rooms.map(async (room) => ({ room, parts: await room.compose(message) })));
  refuseAll(
    orders.filter(({ parts }) => parts.length > MOST_PARTS).map(({ room }) => tooManyParts(room.name, MOST_PARTS)),
  );
  return deliver(run, { ...sendDelivery(await errandOf(run, message, key), orders), replay });
}

function sendDelivery(errand: Errand, orders: readonly Order[]): Delivery<SendItem, SendStep, Attempt> {
  return {
    action: 'send',
    concurrency: ROOMS_AT_ONCE,
    async plan() {
      const planned = await Promise.all(orders.map((order) => planFor(errand, order)));
      const steps = planned.filter((entry) => 'digest' in entry);
      const settled = planned.filter((entry): entry is SendItem => !('digest' in entry));
      return {
        steps,
        settled,
        outgoing:
          steps.length > 0
            ? parcelsOf(
                errand.message,
                steps.flatMap(({ parts }) => parts),
              )
            : [],
      };
    },
    apply: (step) => attempt(errand, step),
    readBack: ({ room }, result) => confirm(errand, room, result),
  };
}

async function planFor(errand: Errand, order: Order): Promise<SendStep | SendItem> {
  const { run, message, ledger } = errand;
  const { room, parts } = order;
  const decision = await decideFor(errand, room);
  const earlier = decision.kind === 'send' ? decision.resumes : decision.record;
  const arrived = earlier ? messageIds(earlier).length : 0;
  const missing: Part[] = (arrived > 0 && earlier?.parts ? JSON.parse(earlier.parts) : parts).slice(arrived);
  const texts = missing.map(({ text, files = [] }) =>
    [text, ...files.map((name) => `(with ${name})`)].filter(Boolean).join('\n'),
  );
  const shown = run.dryRun
    ? {
        text: missing.map(({ text }) => text).join('\n\n'),
        texts: missing.map(({ text }) => text),
        parts: missing.length,
      }
    : {};
  const item: SendItem = { target: room.name, status: 'planned', summary: preview(run, message, texts), ...shown };

  // The same message to the ledger may still show otherwise in the room, so an approval names its form too.
  const form = digest(message.digest, String(message.plain), ...message.attachments.map(({ name }) => name).sort());

  if (decision.kind === 'send') {
    const { key, despite } = decision;
    return {
      ...order,
      item,
      despite,
      digest: digest(room.id, key, form, despite?.id ?? ''),
      question: despite && repeatQuestion(room.name, despite),
    };
  }
  const { kind, record } = decision;
  if (kind === 'unknown' && record.unsure_since !== null) {
    const post = nextPost(errand, record, parts);
    const posted = await room.find?.(post).catch(() => undefined);
    // What was one part may be several in another form, and only the first of them would go.
    const sameSplit = record.parts !== null || parts.length === 1;
    if (posted || (sameSplit && mayResend(room, (await ledger.now()) - record.unsure_since, true))) {
      const found = posted && { delivery: record.id, key: post.key, posted };
      // Writing down what the room already shows sends nothing, so it needs no approval.
      return {
        ...order,
        item,
        found,
        digest: digest(room.id, record.key, form, ''),
        onlyRecords: Boolean(found) && missing.length === 1,
      };
    }
  }
  return settledItem(run, room.name, decision);
}

/** A dry run shows each part exactly. A request for approval shows enough to know the message by. */
function preview({ dryRun }: Run, { subject, text, attachments }: Message, texts: readonly string[]): string {
  if (dryRun)
    return [
      subject,
      ...texts.map((part, index) => (texts.length > 1 ? `[${index + 1}/${texts.length}]\n${part}` : part)),
    ]
      .filter(Boolean)
      .join('\n');
  const start = text.length <= PREVIEW_LENGTH ? text : `${[...text].slice(0, PREVIEW_LENGTH).join('')}…`;
  return [subject, start, ...attachments.map(({ name }) => `(with ${name})`)].filter(Boolean).join('\n');
}
