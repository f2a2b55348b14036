import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { NOTICES, notesFile, readNotes } from '../system/index.js';
import type { Context } from './context.js';
import { fitting } from './hints/gather.js';
import { takesContext } from './hosts.js';

const MOST_NOTICES = 10;
/** This leaves space for an approval before them, or for the lessons after them. */
const MOST_CHARACTERS = 1500;
/** Longer than any host waits for a hook. */
const CLAIM_MS = 60_000;

/** What the background backups have left for the agent. Each is told once, and only where the host can carry it. */
export function takeNotices({ places, host, event }: Context): string {
  if (!takesContext(host, event.moment)) return '';
  const notices = [...new Set(claim(places.home))];
  const latest = notices
    .slice(-MOST_NOTICES)
    .map((text) => text.slice(0, MOST_CHARACTERS))
    .reverse();
  const shown = fitting(latest, MOST_CHARACTERS, String).reverse();
  const more = notices.length - shown.length;
  return [...shown, ...(more > 0 ? [`There are ${more} more; \`waybill backup status\` lists them.`] : [])].join('\n');
}

/**
 * Of hooks that race, the one that renames a file tells it. The file goes only when this process has ended by itself, so
 * what a killed hook had claimed is told by a later one.
 */
function claim(home: string): string[] {
  const folder = dirname(notesFile(home, NOTICES));
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((file, at) => {
    const [name, claimedAt = 0] = file.split('.').slice(0, -1);
    if (name !== NOTICES || Math.abs(Date.now() - Number(claimedAt)) < CLAIM_MS) return [];
    const mine = `${NOTICES}.${Date.now()}.${process.pid}-${at}`;
    try {
      renameSync(`${folder}/${file}`, notesFile(home, mine));
    } catch {
      return [];
    }
    process.on('exit', () => rmSync(notesFile(home, mine), { force: true, recursive: true }));
    return readNotes<{ text?: string }>(home, mine).flatMap(({ text }) => text ?? []);
  });
}
