import type { CheckItem, Explanation } from '../../api/index.js';
import { newTag } from '../../core/index.js';
import { controlItem } from '../../ledger/index.js';
import { addressName } from '../../system/index.js';
import { type Client, get, isSuccess, withControl, withoutCredentials } from '../web/index.js';
import { GIVE_CREDENTIALS } from './problems.js';
import { refusal } from './refusal.js';
import { search } from './search.js';
import type { Sought } from './sought.js';
import { ACCEPT_PAGE, type Visit, visit } from './visit.js';

/** A cache may hand out a page that the server would refuse, and a filter for robots lets every person in. */
const WAYS = ['fresh', 'plain', 'browser'] as const;
type Way = (typeof WAYS)[number];

const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
/** Fewer words than this, such as a site's name, are on its sign-in page too. */
const LEAST_WORDS = 8;
const ABOUT = { check: 'gated', target: 'gated' };

/** Whether a stranger is kept out. `plain` and `fresh` are the client's own visits. */
export async function checkGate(client: Client, plain: Visit, fresh: Visit, signs: Sought[]): Promise<CheckItem[]> {
  const { start } = fresh;
  const stranger = { ...client, headers: withoutCredentials(client.headers) };
  const signedIn = Object.keys(stranger.headers).length < Object.keys(client.headers).length ? fresh : undefined;
  const visits: Record<Way, Visit> = {
    plain: signedIn ? await visit(stranger, start, 'plain') : plain,
    fresh: signedIn ? await visit(stranger, start, 'fresh') : fresh,
    browser: await visit({ ...stranger, headers: { ...stranger.headers, 'user-agent': BROWSER } }, start, 'plain'),
  };
  const stops = async (attempt: Visit): Promise<string | undefined> =>
    (await refusal(attempt)) ?? (signedIn && (await formInPlace(attempt, signedIn, signs)));
  const failed = (why: Explanation): CheckItem => ({ status: 'failed', ...ABOUT, ...why });
  const hows = await Promise.all(WAYS.map((way) => stops(visits[way])));
  const open = WAYS.find((_, index) => !hows[index]);
  let item: CheckItem = open
    ? failed(await whyOpen(visits[open], open))
    : { status: 'done', ...ABOUT, summary: `without credentials it ${hows[0]}` };
  if (!signedIn) return open ? [item] : withControl(item, await absentControl(stranger, fresh), GIVE_CREDENTIALS);

  const opens = isSuccess(signedIn.page) && !(await stops(signedIn));
  if (opens && !open && (await refusalHolds(stranger, signedIn))) {
    const message = `Without credentials it ${hows[0]}, but sends the page along with that answer.`;
    item = failed({ message, next: 'End the response after the refusal or the redirect.' });
  }
  return withControl(item, controlItem('gated', 'a request with your credentials', opens), GIVE_CREDENTIALS);
}

/** Storage buckets answer 403 for a misspelt or missing page, and a server that is set up wrongly for every page. */
async function absentControl(stranger: Client, refused: Visit): Promise<CheckItem> {
  const absent = await visit(stranger, new URL(`/waybill-absent-${newTag(4)}`, refused.start), 'plain');
  const control = controlItem('gated', 'an address that does not exist', true);
  if (!(await refusal(absent))) return control;
  const { status, headers } = refused.page;
  if (status !== 403 || headers['www-authenticate'] || (await refused.markup()).asksPassword)
    return { ...control, summary: 'a made-up address is turned away too, but this one asks for a login' };
  const message = 'It offers no way to sign in, and a made-up address is refused too, so it may be missing or broken.';
  return { ...control, status: 'unknown', summary: undefined, message };
}

/** A script that sets the status or the redirect, and then runs on, hides the page from browsers only. */
async function refusalHolds(stranger: Client, { start, page }: Visit): Promise<boolean> {
  const content = wordsOf(page.text);
  if (content.length < LEAST_WORDS) return false;
  const first = await get(stranger, start, { headers: ACCEPT_PAGE, follow: () => undefined });
  const sent = new Set(wordsOf(first.text));
  // A name or a time on the page differs from one request to the next.
  return !isSuccess(first) && content.filter((word) => sent.has(word)).length >= content.length * 0.9;
}

function wordsOf(html: string): string[] {
  const text = html.replace(/<(script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>/gis, ' ');
  return [...new Set(text.match(/[\p{L}\p{N}]+/gu))];
}

/** A form served with 200 is a gate only if it is seen to hold back what credentials bring. */
async function formInPlace(visit: Visit, signedIn: Visit, signs: Sought[]): Promise<string | undefined> {
  const markers = signs.filter(({ check }) => check === 'marker');
  if (markers.length === 0 || !isSuccess(visit.page) || !(await visit.markup()).asksPassword) return undefined;
  for (const marker of markers) {
    if ((await search(visit, marker)) || !(await search(signedIn, marker))) return undefined;
  }
  return 'serves a sign-in form in place of the content';
}

async function whyOpen({ page, markup }: Visit, way: Way): Promise<Explanation> {
  const answer = `${addressName(page.url)} answers ${page.status}`;
  if (!isSuccess(page)) return { message: `${answer}, which is neither a refusal nor a sign-in page.` };
  if (way === 'browser') return { message: `Only programs are turned away: to a browser, ${answer}.` };
  if (way === 'plain') {
    return { message: `The server refuses, but from a cache ${answer} to anyone.`, next: 'Purge that cache.' };
  }
  if (!(await markup()).asksPassword) return { message: `${answer} without credentials.` };
  return {
    message: `${answer} without credentials. Its password field hides nothing that is sent along with it.`,
    next: 'If the server does hold the content back, prove it with --header and a --marker from that content.',
  };
}
