import { existsSync, statSync } from 'node:fs';
import type { Receipt, Status } from '../api/index.js';
import { addNote, notesFile, readNotes, takeNotes } from '../system/index.js';

/** The jobs whose success an answer can claim. */
export type Job = 'backup' | 'publish' | 'send' | 'verify' | 'deck';

export interface Result {
  job: Job;
  at: number;
  command: string;
  status: Status;
  said: string;
}

/** A conversation is about to run a command of that job. */
interface Announcement {
  job: Job;
  at: number;
  conversation: string;
}

const NOTES = 'outcomes';
const JOB = /^(backup$|publish(?= doc)|send$|verify(?= )|deck(?= build))/;
const LARGEST_NOTES = 128 * 1024;
const KEPT_NOTES = 100;
/** Longer than any command runs. */
const ANNOUNCEMENT_MS = 15 * 60_000;

export function wentWrong(status: Status): boolean {
  return status === 'failed' || status === 'unknown' || status === 'invalid' || status === 'needs_approval';
}

/** Leaves a command's result for the stop hook. A success is written only if it follows a failure, or a conversation awaits it. */
export function noteOutcome(home: string, { command, status, message, next }: Receipt): void {
  const job = JOB.exec(command)?.[1];
  if (!job || status === 'planned' || !existsSync(home)) return;
  if (!wentWrong(status)) {
    const last = readNotes<Result | Announcement>(home, NOTES).findLast((note) => note.job === job);
    if (!last || ('status' in last && !wentWrong(last.status))) return;
  }
  const said = wentWrong(status) ? [message, next].filter(Boolean).join('\n').slice(0, 1000) : '';
  add(home, { job: job as Job, at: Date.now(), command, status, said });
}

export function announce(home: string, conversation: string, words: readonly string[]): void {
  for (const job of words.filter((word) => /^(backup|publish|send|verify|deck)$/.test(word)))
    add(home, { job: job as Job, at: Date.now(), conversation });
}

/** The last result of each job since that time, less those that another conversation's command gave. */
export function lastResults(home: string, conversation: string, since: number): Result[] {
  const last = new Map<Job, Result>();
  let open: Announcement[] = [];
  for (const note of readNotes<Result | Announcement>(home, NOTES)) {
    if ('conversation' in note) {
      open.push(note);
      continue;
    }
    const owner = open.findLast(({ job, at }) => job === note.job && Math.abs(note.at - at) < ANNOUNCEMENT_MS);
    open = open.filter((announcement) => announcement !== owner);
    // One that is dated in the future is from before the clock was put back.
    if (note.at >= since && note.at <= Date.now() && (owner?.conversation ?? conversation) === conversation)
      last.set(note.job, note);
  }
  return [...last.values()];
}

function add(home: string, note: Result | Announcement): void {
  const isLarge = (statSync(notesFile(home, NOTES), { throwIfNoEntry: false })?.size ?? 0) > LARGEST_NOTES;
  for (const kept of isLarge ? takeNotes<object>(home, NOTES).slice(-KEPT_NOTES) : []) addNote(home, NOTES, kept);
  addNote(home, NOTES, note);
}
