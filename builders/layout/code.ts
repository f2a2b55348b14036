import type { Code } from '../content.js';
import { toSpans } from '../text/spans.js';
import { wrap } from '../text/wrap.js';
import { type Flow, type Setting, staysWithNext } from './flow.js';
import { PADDING, sizesDown } from './page.js';
import { type Passage, textFlow } from './passages.js';

const TAB_STOP = 4;
// So many lines, or so many between two blank ones, are kept on one slide.
const FEW_LINES = 12;

export function codeFlow({ text, line }: Code, { size: body, floor, room }: Setting): Flow {
  const sources = text.split('\n').map(withoutTabs);
  const lines = sources.map((source) => toSpans(source, { code: true }));
  const ems = lines.map((spans) => wrap(spans, 1, Infinity).widestLine);
  const longest = ems.reduce((most, length) => Math.max(most, length));
  const width = room.w - 2 * PADDING.panel.x;
  // Smaller type reads better than a wrapped line of code.
  const size = sizesDown(body - 4, floor).find((trial) => longest * trial <= width) ?? floor;
  const kept = keptWithNext(sources);
  const passages = lines.map((spans, index): Passage => {
    const passage = { spans, size, keepWithNext: kept[index] === true, line: line && line + index };
    if ((ems[index] ?? 0) * size <= width) return passage;
    // The rest of a wrapped line stands further in than its start, or it would pass for a statement of its own.
    const inward = ' '.repeat((sources[index] ?? '').search(/\S|$/) + 2);
    const hang = Math.min(width / 4, wrap([{ text: `${inward}x`, code: true }], size, Infinity).widestLine);
    return { ...passage, list: { depth: 1, indent: hang, hang } };
  });
  return textFlow('code', passages, room.w);
}

function withoutTabs(source: string): string {
  const [first = '', ...rest] = source.split('\t');
  return rest.reduce((before, after) => before + ' '.repeat(TAB_STOP - (before.length % TAB_STOP)) + after, first);
}

/** Longer code is cut after a blank line, where it has one near. */
function keptWithNext(sources: readonly string[]): boolean[] {
  const stanzas = [0];
  for (const [index, source] of sources.entries()) {
    if (sources.length > FEW_LINES && source && sources[index - 1] === '') stanzas.push(index);
  }
  return stanzas.flatMap((start, position) => {
    const length = (stanzas[position + 1] ?? sources.length) - start;
    return Array.from({ length }, (_, index) => staysWithNext(index, length, FEW_LINES));
  });
}
