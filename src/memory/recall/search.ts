import { readFileSync } from 'node:fs';
import { decodeText } from '../../core/index.js';
import { stampAt } from '../../system/index.js';
import { hashOf } from './hash.js';
import { PASSAGE_SIZE, type Searchable } from './index-file.js';
import { type Line, linesOf } from './lines.js';
import { type Ranking, rank } from './rank.js';

export interface Recalled {
  path: string;
  line: number;
  text: string;
  /** The same for the same line, wherever it stands. */
  key: number;
  score: number;
  strong: boolean;
}

export interface Query {
  prompt: string;
  /** Give weak matches too. */
  weak?: boolean;
  /** The keys of lines that are not wanted. */
  seen?: readonly number[];
}

export interface Found {
  lines: Recalled[];
  /** A note that matched has changed since it was screened, and is left out. */
  stale: boolean;
}

interface Note {
  path: string;
  /** Missing if the file is no longer as it was indexed. */
  text?: string;
  shown?: boolean;
}

const MOST_LINES = 5;
const LONGEST_LINE = 300;
/** A note's further lines must match this well, beside its best. */
const FURTHER_LINE = 0.5;
/** A lesson's fix is wanted although a prompt has only the words of its symptom. */
const FIX = /^[-#* ]*(?:fix|해결|조치)\**(?::|$)/i;

/** The best line of each of the best notes, as it is on disk. Further lines of theirs take any place that is left. */
export function search(index: Searchable, { prompt, weak, seen = [] }: Query): Found {
  const { matches, terms } = rank(index, prompt);
  const taken = new Set(seen);
  const notes = new Map<number, Note>();
  const lines: Recalled[] = [];
  const further: Recalled[] = [];
  for (const { passage, score, strong } of [
    ...matches.filter((m) => m.strong),
    ...matches.filter((m) => weak && !m.strong),
  ]) {
    if (lines.length === MOST_LINES) break;
    const [id = 0, first, last] = index.passages.subarray(passage * PASSAGE_SIZE, (passage + 1) * PASSAGE_SIZE);
    const note = notes.get(id) ?? readAgain(index, id);
    notes.set(id, note);
    if (note.shown && further.length >= MOST_LINES) continue;
    for (const { number, text } of bestLines(linesOf(note.text ?? '', index.summary.hidden[id], first, last), terms)) {
      const line = { path: note.path, line: number, text, key: hashOf(text.slice(0, 2000)), score, strong };
      if (taken.has(line.key)) continue;
      taken.add(line.key);
      if (!note.shown) lines.push(line);
      else if (strong) further.push(line);
      note.shown = true;
    }
  }
  const chosen = [...lines, ...further].slice(0, MOST_LINES).sort((a, b) => +b.strong - +a.strong || b.score - a.score);
  return {
    lines: chosen.map((line) => ({ ...line, text: excerpt(line.text, terms) })),
    stale: [...notes.values()].some(({ text }) => text === undefined),
  };
}

function readAgain(index: Searchable, note: number): Note {
  const path = index.pathOf(note);
  try {
    const bytes = readFileSync(path);
    // After the read, so that what was read is what was screened.
    return stampAt(path) === index.notes[note * 2] ? { path, text: decodeText(bytes, path) } : { path };
  } catch {
    return { path };
  }
}

function bestLines(lines: readonly Line[], terms: Ranking['terms']): Line[] {
  const weighed = lines.map((line) => {
    const lower = line.text.toLowerCase();
    let weight = 0;
    for (const term of terms) if (lower.includes(term.needle)) weight += term.weight;
    return { line, weight };
  });
  // A title says what the note is about, and the line under it what there is to know.
  for (const [at, entry] of weighed.entries()) {
    const under = entry.line.kind !== 'body' && weighed.find(({ line }, next) => next > at && line.kind === 'body');
    if (!under) continue;
    under.weight = Math.max(under.weight, entry.weight * 0.4);
    entry.weight *= entry.line.kind === 'heading' ? 0.39 : 0;
  }
  const label = lines.findIndex(({ text }) => FIX.test(text));
  const fix = lines[lines[label]?.kind === 'heading' ? label + 1 : label];
  weighed.sort((a, b) => b.weight - a.weight);
  const least = (weighed[0]?.weight ?? 0) * FURTHER_LINE;
  return weighed
    .filter(({ line, weight }, at) => at === 0 || (weight > 0 && weight >= least) || line === fix)
    .map(({ line }) => line);
}

/** A long line is cut around its most telling word. */
function excerpt(text: string, terms: Ranking['terms']): string {
  let cut = text;
  if (text.length > LONGEST_LINE) {
    const lower = text.toLowerCase();
    const [telling] = terms.filter(({ needle }) => lower.includes(needle)).sort((a, b) => b.weight - a.weight);
    const start = Math.max(0, Math.min(lower.indexOf(telling?.needle ?? '') - 100, text.length - LONGEST_LINE));
    const end = start + LONGEST_LINE;
    cut = `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
  }
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they, and half characters left by the cut, are what it removes
  return cut.replace(/[\0-\x1f\x7f-\x9f\u2028\u2029]|(?<=^…)[\udc00-\udfff]|[\ud800-\udbff](?=…$)/g, ' ');
}
