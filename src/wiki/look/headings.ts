import { firstHeading, plainText, slugOf, type Token } from '../../markdown/index.js';

export interface Heading {
  depth: number;
  id: string;
  text: string;
}

/** Gives each heading an id that starts with `scope`, and lists those that are not inside a list or quotation. */
export function nameHeadings(blocks: readonly Token[], scope: string): Heading[] {
  const used = new Map<string, number>();
  return blocks.flatMap((token, index) => {
    if (token.type !== 'heading_open') return [];
    const text = textAt(blocks, index);
    const slug = slugOf(text) || 'section';
    const earlier = used.get(slug) ?? 0;
    used.set(slug, earlier + 1);
    const id = scope + (earlier > 0 ? `${slug}-${earlier}` : slug);
    token.attrSet('id', id);
    return token.level === 0 && text ? { depth: depthOf(token), id, text } : [];
  });
}

/** The layout shows the title already. A heading that holds more than words stays. */
export function withoutTitle(blocks: Token[], title: string): Token[] {
  const heading = firstHeading(blocks);
  if (heading?.text !== title) return blocks;
  const holdsMore = blocks[heading.index + 1]?.children?.some(
    ({ type, content }) => ['image', 'link_open', 'footnote_ref'].includes(type) || /^<img/i.test(content),
  );
  return holdsMore ? blocks : blocks.toSpliced(heading.index, 3);
}

/** From that heading to the next of its depth or above, with the document's footnotes if it refers to any. */
export function sectionOf(blocks: Token[], slug: string): Token[] | undefined {
  const isHeading = ({ type, level }: Token): boolean => type === 'heading_open' && level === 0;
  const start = blocks.findIndex((token, index) => isHeading(token) && slugOf(textAt(blocks, index)) === slug);
  const heading = blocks[start];
  if (!heading) return undefined;
  const notesAt = blocks.findIndex(({ type }) => type === 'footnote_block_open');
  const body = notesAt < 0 ? blocks : blocks.slice(0, notesAt);
  const end = body.findIndex((token, index) => index > start && isHeading(token) && depthOf(token) <= depthOf(heading));
  const section = body.slice(start, end < 0 ? undefined : end);
  const hasNotes = section.some(({ children }) => children?.some(({ type }) => type === 'footnote_ref'));
  return hasNotes ? section.concat(blocks.slice(notesAt)) : section;
}

function textAt(blocks: readonly Token[], opening: number): string {
  return plainText(blocks.slice(opening + 1, opening + 2)).trim();
}

function depthOf({ tag }: Token): number {
  return Number(tag.slice(1));
}
