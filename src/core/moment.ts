import { invalid } from './problem.js';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** `2h` is that long ago. A date without a zone is local time, and without a time stands for that day's start or end. */
export function parseMoment(text: string, flag: string, ofDay: 'start' | 'end' = 'start'): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
  if (amount) return Math.round(Date.now() - Number(amount) * (UNIT_MS[unit] as number));
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d.*))?$/.exec(text.trim()) ?? [];
  const moment = day ? Date.parse(`${day}T${time ?? (ofDay === 'start' ? '00:00' : '23:59:59.999')}`) : Number.NaN;
  if (Number.isNaN(moment))
    throw invalid(`${flag} is not a time.`, 'Write it like 90m, 2d, 2027-01-31 or "2027-01-31 09:00".');
  return moment;
}
