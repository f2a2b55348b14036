import type { Deck } from '../../../builders/index.js';
import { type Run, refuseAll } from '../../core/index.js';
import { splitFrontMatter } from '../../markdown/index.js';
import { keepLineBreaks, keepRulesUnderText } from './breaks.js';
import { withCover } from './cover.js';
import { readFlowcharts } from './flowchart.js';
import { placeFootnotes } from './footnotes.js';
import { Leftovers } from './leftovers.js';
import { lookOf, themeOf } from './look.js';
import { dividersOf, isMarp, takeDirectives } from './marp.js';
import { FrontMatter } from './meta.js';
import { Outline } from './outline.js';
import { splitTitleBlock } from './pandoc.js';
import { SlideReader } from './reader.js';
import { words } from './spans.js';
import { parseSlides } from './syntax.js';

/** The slides of a Markdown file, and the look that it or the settings ask for. */
export async function readDeck(run: Run, file: string, text: string): Promise<Deck> {
  const yaml = await splitFrontMatter(text, file);
  const { meta, body } = yaml.body === text ? splitTitleBlock(text) : yaml;
  const leftovers = new Leftovers();
  const tokens = placeFootnotes(takeDirectives(parseSlides(body), meta, leftovers));
  keepRulesUnderText(tokens);
  keepLineBreaks(tokens, isMarp(meta));
  leftovers.addUnusedLinks(tokens, body);
  const outline = new Outline(dividersOf(tokens, meta));
  const reader = new SlideReader({ run, file, text: body, outline, leftovers });
  reader.read(await readFlowcharts(run, file, tokens));
  refuseAll(reader.faults);

  const front = new FrontMatter(meta, leftovers);
  const plain = /^plain$/i.test(String(meta.layout)) && Boolean(front.take('layout'));
  const deck = {
    slides: withCover(outline.slides(plain), front, outline.looseNotes),
    title: words(front.spans('title')) || undefined,
    author: words(front.spans('author')),
    theme: themeOf(front, leftovers),
    ...(await lookOf(run, file, front)),
  };
  front.reportRest();
  leftovers.warn(run, file);
  return deck;
}
