import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, localTime } from '../../core/index.js';
import { DAY_MS } from '../../system/index.js';
import type { Finding } from './check.js';

interface Fault {
  at: string;
  event: string;
  message: string;
}

const RECENT_DAYS = 7;
const MOST_SHOWN = 5;

/** Each of these was let through, and may be long mended, so they are shown and fail nothing. */
export function recentFaults(home: string): Finding[] {
  const log = join(home, 'logs', 'hooks.log');
  const faults = [`${log}.1`, log]
    .flatMap((file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []))
    .flatMap(faultIn)
    .filter(({ at }) => Date.now() - Date.parse(at) < RECENT_DAYS * DAY_MS);
  if (faults.length === 0) return [];
  const lines = faults
    .slice(-MOST_SHOWN)
    .map(({ at, event, message }) => `${localTime(Date.parse(at))} ${event ? `${event}: ` : ''}${message}`);
  const heading = `${count(faults.length, 'event')} passed unchecked in the last ${RECENT_DAYS} days, see ${log}`;
  return [{ target: 'hook faults', status: 'done', summary: [heading, ...lines].join('\n') }];
}

function faultIn(line: string): Fault[] {
  try {
    return [{ ...JSON.parse(line) }];
  } catch {
    // A line that was cut short.
    return [];
  }
}
