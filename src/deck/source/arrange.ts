// Chooses a layout from what a slide holds. The limits are in characters, and docs/decks.md gives them.
import type { Block, Paragraph, Slide, Span, Text } from '../../../builders/index.js';
import { toSpans } from '../../../builders/text/index.js';
import { isFigure } from './amounts.js';
import { trim, words } from './spans.js';

const [FEWEST, MOST] = [2, 4];
const LONGEST = { quote: 300, figure: 12, label: 60, heading: 40, card: 120, column: 400, aside: 120 };
const DASH = /^(?:[—–―]|--) ?/;

/** A paragraph that was a heading remembers its rank. */
export type ReadBlock = Block | Line;
type Line = Paragraph & { rank?: number };

/** `plain` is the slide as it was written, for when the chosen layout cannot hold it. */
export type Arranged = Slide & { plain?: Slide };

export function arrange(blocks: readonly ReadBlock[], titleRank = 0): Block[] | undefined {
  if (blocks.length === 0 || !blocks.every((block): block is Line => block.kind === 'paragraph')) return undefined;
  const quote = asQuote(blocks);
  if (quote) return [quote];
  const lead = isAside(blocks[0]) ? blocks.slice(0, 1) : [];
  const rest = blocks.slice(lead.length);
  const groups = asGroups(rest, titleRank);
  if (groups) return [...lead, groups];
  const tail = isAside(rest.at(-1)) ? rest.splice(-1) : [];
  const numbers = asNumbers(rest);
  return numbers && [...lead, numbers, ...tail];
}

function isAside(line: Line | undefined): line is Line {
  return line !== undefined && !line.depth && !line.heading && !line.quote && lengthOf([line]) <= LONGEST.aside;
}

function lengthOf(lines: readonly Line[]): number {
  return lines.reduce((total, { text }) => total + words(text).length, 0);
}

function asQuote(lines: readonly Line[]): Block | undefined {
  if (!lines[0]?.quote || lengthOf(lines) > LONGEST.quote || lines.some(({ depth, heading }) => depth || heading))
    return undefined;
  const spans = lines.flatMap(({ text }, index) => [...(index ? [{ text: '\n' }] : []), ...toSpans(text)]);
  const startsLine = (index: number): boolean => /^[ \n]$/.test(spans[index - 1]?.text ?? '');
  const dash = spans.findLastIndex(({ text }, index) => DASH.test(text) && startsLine(index));
  const unquoted = lines.slice(0, -1).some(({ quote }) => !quote);
  const last = lines.at(-1);
  if (unquoted || (!last?.quote && !DASH.test(words(last?.text)))) return undefined;
  const by = dash < 0 ? undefined : withoutLead(spans.slice(dash), DASH);
  return { kind: 'quote', text: trim(dash < 0 ? spans : spans.slice(0, dash)), by, line: lines[0].line };
}

function asGroups(lines: readonly Line[], titleRank: number): Block | undefined {
  const { rank = 0, line } = lines[0] ?? {};
  if (rank <= titleRank || lines.some((each) => each.quote || (each.rank && (each.rank !== rank || each.depth))))
    return undefined;
  const groups: { heading: Line; blocks: Line[] }[] = [];
  for (const each of lines) {
    if (each.rank) groups.push({ heading: each, blocks: [] });
    else groups.at(-1)?.blocks.push(each);
  }
  const within = (longest: number, most: number): boolean =>
    groups.every(
      ({ heading, blocks }) =>
        lengthOf([heading]) <= LONGEST.heading && blocks[0] && blocks.length <= most && lengthOf(blocks) <= longest,
    );
  if (groups.length < FEWEST || groups.length > MOST) return undefined;
  if (within(LONGEST.card, 3))
    return { kind: 'cards', cards: groups.map(({ heading, blocks }) => ({ title: heading.text, blocks })), line };
  if (groups.length === MOST || !within(LONGEST.column, 8)) return undefined;
  return { kind: 'columns', columns: groups.map(({ heading, blocks }) => [heading, ...blocks]), line };
}

function asNumbers(lines: readonly Line[]): Block | undefined {
  const numbers = lines.flatMap(({ text, marker, depth, quote }): { value: Text; label: Text }[] => {
    const [first, ...rest] = toSpans(text);
    // In `**50%**가 늘었다` the figure is part of a word.
    if (marker !== 'bullet' || depth !== 1 || quote || !first?.bold || !/^[\s:]/.test(words(rest))) return [];
    const value = first.text.replace(/:$/, '');
    const label = withoutLead(rest, /^\s*(?:[:—–-]\s+)?/);
    const fits = value.length <= LONGEST.figure && isFigure(value) && words(label).length <= LONGEST.label;
    return fits ? [{ value: [{ ...first, text: value }], label }] : [];
  });
  const all = numbers.length === lines.length && lines.length > 0 && lines.length <= MOST;
  return all ? { kind: 'numbers', numbers, line: lines[0]?.line } : undefined;
}

function withoutLead(spans: readonly Span[], lead: RegExp): Span[] {
  return trim(spans.map((span, index) => (index ? span : { ...span, text: span.text.replace(lead, '') })));
}
