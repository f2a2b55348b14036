import { isStamp } from '../../render/stamp.js';
import type { Api } from './api.js';
import { holdsOtherImage } from './images.js';
import { type PageState, pageIn } from './state.js';

/** A page as its new viewers are to get it. */
interface Shown {
  source: string;
  /** Each image's MD5, by its id. */
  hashes: Readonly<Record<string, string>>;
}

/** A longer history is taken to tell more, unread. */
const MOST_REVISIONS = 100;

/**
 * Whether a reader of the namespace would find anything there but what is `shown`. The wiki has one rule for a page and
 * its history, and no call that deletes a revision. `present` is the source that the page has now.
 */
export async function tellsMore(
  api: Api,
  { namespace, revised }: PageState,
  present: string | undefined,
  shown: Shown,
): Promise<boolean> {
  const page = pageIn(namespace);
  const substance = substanceOf(shown.source);
  // Only what lacks an addition at the end is harmless: even the same lines in another order can say something else.
  const isHarmless = (source: string): boolean => substance.startsWith(substanceOf(source));
  if (revised || (present !== undefined && !isHarmless(present))) return true;
  const [pages, files] = await Promise.all([api.pagesIn(namespace), api.filesIn(namespace)]);
  if (pages.some((id) => id !== page) || holdsOtherImage(files, shown.hashes)) return true;

  const read = new Set<number>();
  for (let skipped = 0; skipped <= MOST_REVISIONS; ) {
    const listed = await api.revisions(page, skipped);
    if (listed.length === 0) return false;
    for (const { time, isOwn } of listed) {
      // Someone else's revision has their summary, whatever its text.
      if (!isOwn || (!read.has(time) && !isHarmless(await api.textAt(page, time)))) return true;
      read.add(time);
    }
    skipped += listed.length;
  }
  return true;
}

/** The source without its stamp, and with links to other documents as their words alone, since those come and move. */
function substanceOf(source: string): string {
  return source
    .replace(/^\/\/(?:%%|<nowiki>)?(.*)\/\/$/m, (whole, text) => (isStamp(text) ? '' : whole))
    .replace(/\[\[:[\w:-]+:start\|([^\]\n]{0,500})\]\]|%%/g, '$1');
}
