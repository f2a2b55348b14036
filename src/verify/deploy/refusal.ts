import { addressName } from '../../system/index.js';
import { isSignIn, isSuccess } from '../web/index.js';
import { botChallenge } from './problems.js';
import type { Visit } from './visit.js';

/** How the server turned this visit away, if it did. */
export async function refusal({ start, page, markup }: Visit): Promise<string | undefined> {
  if (page.headers['cf-mitigated']) throw botChallenge();
  if (page.status === 401 || page.status === 403) return `answers ${page.status}`;
  if (page.leadsTo) return `redirects to ${addressName(page.leadsTo)}`;
  if (!isSuccess(page) || place(page.url) === place(start)) return undefined;
  // A page that only moved, with a login box in its corner, does not name the place to come back to.
  const remembersStart = [...page.url.searchParams.values()].some((value) => value.includes(start.pathname));
  const isForm = isSignIn(page.url, start) || (remembersStart && (await markup()).asksPassword);
  return isForm ? `redirects to ${addressName(page.url)}` : undefined;
}

function place({ pathname }: URL): string {
  return pathname.replace(/\/(index\.\w+)?$/, '');
}
