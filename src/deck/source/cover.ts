import type { Paragraph, Slide } from '../../../builders/index.js';
import { isMarp } from './marp.js';
import type { FrontMatter } from './meta.js';
import { words } from './spans.js';

const BYLINE = ['subtitle', 'author', 'institute', 'date'];

/** A `title` in the front matter makes a title slide. Marp files write their own, and keep `title` for the file. */
export function withCover(slides: readonly Slide[], front: FrontMatter, notes: string): readonly Slide[] {
  const [first, ...rest] = slides;
  const opening = first?.layout === 'title' ? first : undefined;
  if (opening && isMarp(front.meta)) return slides;
  const title = front.spans('title');
  if (!opening && title.length === 0) return slides;

  const byline = BYLINE.map((key): Paragraph => ({ kind: 'paragraph', text: front.spans(key) })).filter(
    ({ text }) => text.length > 0,
  );
  if (opening && (title.length === 0 || words(title) === words(opening.title))) {
    return [{ ...opening, blocks: [...(opening.blocks ?? []), ...byline] }, ...rest];
  }
  const cover: Slide = { layout: 'title', title, blocks: byline, notes, line: 1 };
  return [cover, ...(opening ? [{ ...opening, layout: 'section' as const }, ...rest] : slides)];
}
