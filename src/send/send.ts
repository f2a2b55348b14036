import type { Receipt, SendItem, SendOptions } from '../api/index.js';
import { digest, invalid, type Run, refuseAll, runCommand } from '../core/index.js';
import { type Delivery, deliver, type Step } from '../delivery/index.js';
import { sharedLedger } from '../ledger/index.js';
import { type Attempt, attempt, confirm, decideFor, type Errand, itemFor } from './courier.js';
import { type Message, parcelsOf, readMessage } from './message.js';
import { cannotAttach, repeatQuestion } from './problems.js';
import type { SendRecord } from './records.js';
import { type Room, resolveRooms } from './rooms.js';

interface SendStep extends Step<SendItem> {
  room: Room;
  despite?: SendRecord;
}

const ROOMS_AT_ONCE = 32;
const PREVIEW_LENGTH = 200;

export function send(options: SendOptions): Promise<Receipt<SendItem>> {
  return runCommand('send', options, async (run) => {
    if (options.key?.trim() === '') throw invalid('--key is empty.', 'Give a key, or leave the flag out.');
    const rooms = await resolveRooms(run, options.room);
    const message = await readMessage(run, options);
    if (message.attachments.length > 0) refuseAll(rooms.filter(({ can }) => !can.attach).map(cannotAttach));
    const errand = {
      run,
      ledger: await sharedLedger(run),
      limits: (await run.settings()).send,
      message,
      key: options.key,
    };
    // Standard input cannot be read a second time.
    const replay = options.file === '-' ? { ...options, file: undefined, text: message.text } : options;
    return deliver(run, { ...sendDelivery(errand, rooms), replay });
  });
}

function sendDelivery(errand: Errand, rooms: readonly Room[]): Delivery<SendItem, SendStep, Attempt> {
  const { run, message } = errand;
  return {
    action: 'send',
    concurrency: ROOMS_AT_ONCE,

    async plan() {
      const steps: SendStep[] = [];
      const settled: SendItem[] = [];
      const decisions = await Promise.all(
        rooms.map(async (room) => ({ room, decision: await decideFor(errand, room) })),
      );
      for (const { room, decision } of decisions) {
        if (decision.kind !== 'send') {
          settled.push(itemFor(errand, room, decision));
          continue;
        }
        const { key, despite } = decision;
        steps.push({
          room,
          despite,
          item: {
            target: room.name,
            status: 'planned',
            summary: preview(run, message),
            text: run.dryRun ? message.text : undefined,
          },
          digest: digest(room.id, key, message.digest, despite?.id ?? ''),
          question: despite && repeatQuestion(room.name, despite),
        });
      }
      return { steps, settled, outgoing: steps.length > 0 ? parcelsOf(message) : [] };
    },

    apply: ({ room, despite }) => attempt(errand, room, despite),
    readBack: async ({ room }, result) =>
      'item' in result ? result.item : confirm(errand, room, result.post, result.posted),
  };
}

/** A dry run shows the whole text. A request for approval shows enough to know it by. */
function preview({ dryRun }: Run, { subject, text, attachments }: Message): string {
  const shown = dryRun || text.length <= PREVIEW_LENGTH ? text : `${[...text].slice(0, PREVIEW_LENGTH).join('')}…`;
  return [subject, shown, ...attachments.map(({ name }) => `(with ${name})`)].filter(Boolean).join('\n');
}
