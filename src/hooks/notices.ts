import { NOTICES, takeNotes } from '../system/index.js';
import type { Context } from './context.js';
import { takesContext } from './hosts.js';

const MOST_NOTICES = 10;

/** What the background backups have left for the agent. Each is told once, and only where the host can carry it. */
export function takeNotices({ places, host, event }: Context): string[] {
  if (!takesContext(host, event.moment)) return [];
  const notices = [...new Set(takeNotes<{ text: string }>(places.home, NOTICES).map(({ text }) => text))];
  const more = notices.length - MOST_NOTICES;
  return [
    ...notices.slice(-MOST_NOTICES),
    ...(more > 0 ? [`There are ${more} more; \`waybill backup status\` lists them.`] : []),
  ];
}
