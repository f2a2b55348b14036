import type { CheckItem } from '../../api/index.js';
import { addressName } from '../../system/index.js';
import { type Client, isSuccess } from '../web/index.js';
import { controlled } from './control.js';
import { behindSignIn } from './problems.js';
import { refusal } from './refusal.js';
import { search } from './search.js';
import type { Sought } from './sought.js';
import { cacheSign, type Visit } from './visit.js';

/** Whether the release is there past every cache, and the control of that. */
export async function checkRelease(client: Client, fresh: Visit, sought: Sought): Promise<CheckItem[]> {
  const about = { check: sought.check, target: sought.check };
  const { page } = fresh;
  const turnedAway = await refusal(fresh);
  // The site's own sign-in page is part of the release. An error page is no sign that the release works.
  const serves = isSuccess(page) || turnedAway;
  const found = serves ? await search(fresh, sought) : undefined;
  if (!found && turnedAway) throw behindSignIn(sought.label, turnedAway);
  const at = addressName(page.url) === addressName(fresh.start) ? '' : `, at ${addressName(page.url)}`;
  const cached = cacheSign(page);
  const item: CheckItem = found
    ? { status: 'done', ...about, summary: `${sought.label} is in ${found.where}${at}` }
    : {
        status: 'failed',
        ...about,
        message: serves
          ? `${addressName(page.url)} answers ${page.status}, but ${sought.label} is not in the page, its headers or its own scripts.`
          : `${addressName(page.url)} answers ${page.status}.`,
        next: cached && `A cache answered even a request for a fresh copy (${cached}). Purge it, then check again.`,
      };
  return controlled(item, client, fresh, sought, found);
}

/** Whether the plain address, which is what visitors ask for, has every sign that the fresh copy has. */
export async function checkVisitors(plain: Visit, signs: Sought[]): Promise<CheckItem[]> {
  const about = { check: 'visitors', target: 'visitors' };
  const serves = isSuccess(plain.page) || (await refusal(plain));
  for (const sought of signs) {
    if (serves && (await search(plain, sought))) continue;
    const copy = serves ? `an older copy, without ${sought.label}` : `HTTP ${plain.page.status}`;
    const sign = cacheSign(plain.page);
    const message = `Visitors to the plain address still get ${copy}${sign ? ` (${sign})` : ''}.`;
    return [
      { status: 'failed', ...about, message, next: 'Purge the cache or wait until it expires, then check again.' },
    ];
  }
  return [{ status: 'done', ...about, summary: 'the plain address serves this release too' }];
}
