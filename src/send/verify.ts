import type { Receipt, SendItem, VerifySentOptions } from '../api/index.js';
import { invalid, newId } from '../core/index.js';
import { controlItem, runVerdict } from '../ledger/index.js';
import { type Errand, errandOf, nextPost } from './errand.js';
import { itemOf } from './items.js';
import { messageOf, readMessage } from './message.js';
import { isBeforeSetBack, messageIds, relatedRecords } from './records.js';
import { type Room, resolveRooms } from './rooms.js';

/** Answers "did this go out?" from the ledger, and from the room itself where it can be asked. It sends nothing. */
export function verifySent(options: VerifySentOptions): Promise<Receipt<SendItem>> {
  return runVerdict<SendItem>('sent', options, async (run) => {
    const hasContent = options.file !== undefined || options.text !== undefined || options.attach !== undefined;
    if (!hasContent && !options.key)
      throw invalid('There is no message to look for.', 'Give the file or --text that was sent, or its --key.');
    const rooms = await resolveRooms(run, options.room);
    const errand = await errandOf(
      run,
      hasContent ? await readMessage(run, options) : messageOf(newId(16)),
      options.key,
    );
    const items = await Promise.all(rooms.map((room) => checkRoom(errand, room, hasContent)));
    const fooled = await Promise.all(rooms.map((room, index) => findsAnything(errand, room, items[index])));
    const control = controlItem('sent', 'a message that was never sent', !fooled.includes(true));
    return { subject: rooms.map(({ name }) => name).join(', '), items: [...items, control] };
  });
}

/** Puts a made-up message to the ledger, and to the room if the verdict says that the room showed the real one. */
async function findsAnything(errand: Errand, room: Room, verdict: SendItem | undefined): Promise<boolean> {
  const key = newId(8);
  const inLedger = await checkRoom({ ...errand, message: messageOf(key), key: undefined }, room, true);
  if (inLedger.status !== 'failed') return true;
  if (verdict?.confirmed !== 'read_back' || !verdict.id) return false;
  // In the shape of the real one, or the service would refuse it without looking.
  const id = verdict.id.slice(0, -6) + String(Number.parseInt(key.slice(0, 12), 16)).slice(-6);
  const post = {
    part: { text: key },
    files: [],
    key,
    since: Date.now(),
    timeoutMs: errand.limits.timeout_seconds * 1000,
  };
  return (await room.readBack?.(post, { id }).catch(() => false)) === true;
}

async function checkRoom(errand: Errand, room: Room, hasContent: boolean): Promise<SendItem> {
  const { run, ledger, message, key } = errand;
  const now = await ledger.now();
  const related = await relatedRecords(ledger, room.id, message.digest, key, now);
  const records = related.filter(
    (record) => (key === undefined || record.key === key) && (!hasContent || record.content === message.digest),
  );
  // The latest attempt is the one being asked about: last week's copy says nothing of today's.
  // One from before the clock was put back may be the latest, so if it did not arrive, no other answers for it.
  const record = records.findLast((one) => one.state !== 'sent' && isBeforeSetBack(one, now)) ?? records.at(-1);
  if (!record) {
    const why =
      related.length > 0
        ? 'That key and that content were not sent together.'
        : 'The ledger has no such message for this room.';
    return {
      target: room.name,
      status: 'failed',
      message: why,
      next: 'Give the same text, subject and attachments as were sent. `waybill ledger list` shows what was.',
    };
  }
  const item = itemOf(run, { ...record, room_name: room.name });
  if (!hasContent || record.part_count > 1 || record.state === 'failed' || record.state === 'sending') return item;

  const post = nextPost(errand, { ...record, message_ids: '[]' }, await room.compose(message));
  if (record.state === 'unknown') {
    const posted = await room.find?.(post).catch(() => undefined);
    // The control: a room that also shows a message that was never sent proves nothing.
    const isSound =
      posted &&
      (await room.find?.({ ...post, key: newId(8) }).then(
        (stray) => !stray,
        () => false,
      ));
    return posted && isSound
      ? {
          target: room.name,
          delivery: record.id,
          status: 'done',
          id: posted.id,
          confirmed: 'read_back',
          summary: 'its reply was lost, but the room shows it',
        }
      : item;
  }
  const [id] = messageIds(record);
  const shown = id ? await room.readBack?.(post, { id }).catch(() => undefined) : undefined;
  if (shown === false) run.warn(`${room.name} no longer shows it. It may have been deleted or have expired.`);
  return shown && item.status === 'done' ? { ...item, confirmed: 'read_back' } : item;
}
