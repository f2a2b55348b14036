import type { Deck, Paragraph, Slide, Text } from '../../../builders/index.js';
import { type Run, refuseAll } from '../../core/index.js';
import { splitFrontMatter } from '../../markdown/index.js';
import { readFlowcharts } from './flowchart.js';
import { SlideReader } from './reader.js';
import { parseSlides } from './syntax.js';

/** The slides of a Markdown file. A `title` in its front matter makes a title slide. */
export async function readDeck(run: Run, file: string, text: string): Promise<Deck> {
  const { meta, body } = await splitFrontMatter(text, file);
  const reader = new SlideReader(run, file, body);
  const slides = reader.read(await readFlowcharts(run, file, parseSlides(body)));
  refuseAll(reader.faults);

  const [title, subtitle, author, date] = ['title', 'subtitle', 'author', 'date'].map((key) => metaText(meta[key]));
  const byline = [subtitle, author, date].flatMap((line): Paragraph[] =>
    line ? [{ kind: 'paragraph', text: line }] : [],
  );
  const [first, ...rest] = slides;
  const opening = first?.layout === 'title' ? first : undefined;
  if (opening && (!title || title === words(opening.title))) {
    return { author, slides: [{ ...opening, blocks: [...(opening.blocks ?? []), ...byline] }, ...rest] };
  }
  if (!title) return { author, slides };
  const cover: Slide = { layout: 'title', title, blocks: byline, line: 1 };
  return { author, slides: [cover, ...(opening ? [{ ...opening, layout: 'section' as const }, ...rest] : slides)] };
}

function metaText(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  return Object.values(value ?? {})
    .map(metaText)
    .filter(Boolean)
    .join(', ');
}

function words(text: Text = ''): string {
  return [text]
    .flat()
    .map((part) => (typeof part === 'string' ? part : part.text))
    .join('');
}
