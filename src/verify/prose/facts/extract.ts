import { referenceKey } from '../../../markdown/index.js';
import { compiled } from '../compiled.js';
import { QUOTED } from '../inline.js';
import { lineFinder, type Passage } from '../passages.js';
import { type Calendar, takeDates } from './dates.js';
import type { Fact, Meaning, Take } from './fact.js';
import { takeFigures } from './figures.js';
import { takeKoreanNames } from './korean-names.js';
import { takeLatinNames } from './latin-names.js';
import { takeSpelledFigures } from './spelled.js';
import { squash } from './wording.js';

/** Hangul belongs to an address after `/`, `=` and the like; after a letter or a digit it is a particle. */
const ADDRESS =
  /(?:https?:\/\/|\bwww\.)(?:[!#-&(-;=?-_a-~]|(?<![A-Za-z\d)])[가-힣]){1,4000}|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/g;
const NUMBERING = /^[ \t]{0,8}(?:\(?\d{1,2}\)|\d{1,2}(?:\.\d{1,2}){0,3}\.(?!\s?\d))(?=\s)/gm;
const SECTION_NUMBER = /^\d{1,2}(?:[.-]\d{1,2}){1,3}\.?(?=\s)/;
const QUOTED_SENTENCE = /[^\s.!?](?:[^.!?]|\.(?=\d)){0,500}/g;

/** The text of a passage as facts are read from it: in one width of characters, and without its numbering. */
export function factText({ kind, text, column = '' }: Passage): string {
  if (/^(?:#|no\.?|번호|순번|연번)$/i.test(column) && /^\d{1,3}$/.test(text)) return '';
  const plain = text.replace(/[①-⒛]/g, ' ').normalize('NFKC').replace(NUMBERING, '');
  if (kind === 'heading') return plain.replace(SECTION_NUMBER, '');
  // A column headed 매출(억 원) gives its cells their unit.
  const unit = /^[-−+]?[\d,.]+$/.test(plain) && /\((?:단위: ?)?([^\d()]{1,8})\)$/.exec(column)?.[1];
  return unit ? plain + unit.normalize('NFKC') : plain;
}

export function factsOf(passages: readonly Passage[]): Fact[] {
  const calendar: Calendar = {};
  const facts: Fact[] = [];
  for (const passage of passages) {
    const text = factText(passage);
    for (const link of passage.links) if (!link.text.startsWith('#')) facts.push({ ...link, ...address(link.text) });
    // A quotation is read twice: as words, and for the facts in it.
    if (passage.kind === 'quotation') taker(text, passage.line, facts)(QUOTED_SENTENCE, quotation);
    else if (passage.kind !== 'code') taker(text, passage.line, facts)(QUOTED, quotation);
    const take = taker(text, passage.line, facts);
    take(ADDRESS, ([written]) => address(withoutClosingSigns(written)));
    takeDates(take, calendar);
    if (/[A-Za-z]/.test(text)) takeLatinNames(take, passage);
    if (/\d/.test(text)) takeFigures(take);
    takeSpelledFigures(take);
    if (/[가-힣]/.test(text)) takeKoreanNames(take, passage);
  }
  return facts;
}

function taker(text: string, line: number, facts: Fact[]): Take {
  const lineAt = lineFinder({ text, line });
  let left = text;
  return (pattern, read) => {
    let kept = '';
    let from = 0;
    for (let match = compiled(pattern).exec(left); match; match = pattern.exec(left)) {
      const meaning = read(match);
      if (!meaning) continue;
      const { index } = match;
      const end = index + (meaning.length ?? match[0].length);
      facts.push({ ...meaning, line: lineAt(index), text: left.slice(index, end) });
      kept += left.slice(from, index) + '\0'.repeat(end - index);
      from = end;
      pattern.lastIndex = end;
    }
    if (from > 0) left = kept + left.slice(from);
  };
}

function quotation([words]: RegExpExecArray): Meaning | undefined {
  const key = squash(words);
  // A figure in quotes may be written another way.
  return key.length > 1 && !/^\d+.?$/.test(key) ? { kind: 'quotation', key, wording: true } : undefined;
}

function withoutClosingSigns(written: string): string {
  const trimmed = written.replace(/[.,;:!?*\]]{1,8}$/, '');
  return trimmed.includes('(') ? trimmed : trimmed.replace(/[.,;:!?)]{1,8}$/, '');
}

function address(written: string): Meaning {
  const key = referenceKey(written)
    .replace(/^(?:mailto:|\.\/)/, '')
    .replace(/^www\./, 'https://www.')
    .replace(/^\w+:\/\/[^/]+/, (origin) => origin.toLowerCase())
    .replace(/\/$/, '');
  return { kind: 'link', key };
}
