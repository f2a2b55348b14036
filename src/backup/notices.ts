import type { BackupItem } from '../api/index.js';
import { digest, EXIT_CODES, type Run } from '../core/index.js';
import { addNote, NOTICES, readNotes } from '../system/index.js';

const MOST_NAMED = 10;
/** Nobody may be reading them: without hooks, they only pile up. */
const MOST_WAITING = 200;

/** Leaves what is new about a backup that nobody watched, for the agent's next prompt. A silent failure is the worst kind. */
export function leaveNotices(
  run: Run,
  [before, ...heldBefore]: readonly BackupItem[],
  [now, ...held]: readonly BackupItem[],
): void {
  if (!now) return;
  const fails = (item: BackupItem | undefined): boolean =>
    item !== undefined && item.status !== 'held' && EXIT_CODES[item.status] !== 0;
  const known = new Set(heldBefore.map(({ path }) => path));
  const fresh = run.secrets.value(held).filter(({ path }) => !known.has(path));
  const named = fresh
    .slice(0, MOST_NAMED)
    .map(({ path, reason }) => `${path} (${reason})`)
    .join(', ');
  const notices = [
    fails(now) &&
      before?.status !== now.status &&
      `The backup of ${now.target} ended ${now.status}. ${now.message} ${now.next}`,
    now.diverted &&
      now.diverted !== before?.diverted &&
      `The backup of ${now.target} went to a side branch, because ${now.diverted}. ${now.next}`,
    fresh.length > 0 &&
      `The backup of ${now.target} held back ${named}${fresh.length > MOST_NAMED ? ` and ${fresh.length - MOST_NAMED} more` : ''}. What is held has no current backup; \`waybill backup status\` has the details.`,
  ];
  for (const text of notices) if (text) leaveNotice(run, text);
}

/** For a fault that keeps the ledger out of reach, where nothing else remembers that it was told. It is told once a day. */
export function leaveNoticeOnce(run: Run, text: string): void {
  const told = digest(text, new Date().toDateString());
  try {
    if (readNotes<{ told: string }>(run.home, 'told').some((note) => note.told === told)) return;
    addNote(run.home, 'told', { told });
    leaveNotice(run, text);
  } catch {
    // A home that cannot be written takes no notice either.
  }
}

function leaveNotice(run: Run, text: string): void {
  if (readNotes(run.home, NOTICES).length < MOST_WAITING) addNote(run.home, NOTICES, { text: run.secrets.text(text) });
}
