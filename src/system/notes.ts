// Small files of JSON lines under `hooks/` in the home, through which commands and hooks tell each other things.
// A hook has no time to open SQLite, and appended lines need no lock.
import { appendFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from '../core/index.js';

/** What the background backups have to tell the agent. */
export const NOTICES = 'notices';

export function notesFile(home: string, name: string): string {
  return join(home, 'hooks', `${name}.jsonl`);
}

export function addNote(home: string, name: string, note: object): void {
  makeFolder(dirname(notesFile(home, name)), 0o700);
  // The line break in front ends a line that a killed writer left unfinished.
  appendFileSync(notesFile(home, name), `\n${JSON.stringify(note)}`, { mode: 0o600 });
}

export function readNotes<Note>(home: string, name: string): Note[] {
  let text: string;
  try {
    text = readFileSync(notesFile(home, name), 'utf8');
  } catch {
    return [];
  }
  return text.split('\n').flatMap((line) => {
    try {
      // Damage may leave a line that is JSON and no note.
      return line.startsWith('{') ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}

/** Reads the notes and removes them. Of readers that race, one gets them. */
export function takeNotes<Note>(home: string, name: string): Note[] {
  const mine = `${name}.${process.pid}`;
  try {
    renameSync(notesFile(home, name), notesFile(home, mine));
  } catch {
    return [];
  }
  const notes = readNotes<Note>(home, mine);
  rmSync(notesFile(home, mine), { force: true });
  return notes;
}
