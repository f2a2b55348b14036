// Search is by substring, so that a Korean word is found with any particle attached. The index only narrows the pages
// to look at: it holds each Hangul, kana or Han character and pair of them, each triple of Latin, Greek and Cyrillic
// letters and digits, and each other character beyond ASCII, such as ℃.

const RUNS =
  /([\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+)|([a-z0-9\u00df-\u024f\u0370-\u052f]+)|[^\p{ASCII}\p{Cs}]/gu;
const PARTICLE = /(?<=\p{sc=Hangul}{2})(?:에서는|에서|에게|으로|부터|까지|에는|[은는이가을를의에와과도로만])$/u;
const MOST_TERMS = 8;
const LONGEST_QUERY = 200;
const SNIPPET = { before: 50, length: 180 };

/** The form in which text is searched. It keeps the length, so a position in it holds in the text as shown. */
export function fold(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}

/** The words to look for: as typed, and then, if that finds nothing, without their particles. */
export function readingsOf(query: string): string[][] {
  const terms = [...new Set(fold(query.slice(0, LONGEST_QUERY).normalize('NFC')).match(/[^\s\p{Cc}]+/gu))].slice(
    0,
    MOST_TERMS,
  );
  const stems = terms.map((term) => term.replace(PARTICLE, ''));
  if (terms.length === 0) return [];
  return stems.join() === terms.join() ? [terms] : [terms, stems];
}

/** Any text that contains `folded` has all of these. */
export function gramsOf(folded: string): string[] {
  const grams = new Set<string>();
  const runs = new Map(Array.from(folded.matchAll(RUNS), ([run, , alphabetic]) => [run, alphabetic ? 3 : 2]));
  for (const [run, size] of runs) {
    const letters = [...run];
    for (let at = 0; at < letters.length; at++) {
      if (size === 2) grams.add(letters[at] as string);
      if (at + size <= letters.length)
        grams.add(`${letters[at]}${letters[at + 1]}${size === 3 ? letters[at + 2] : ''}`);
    }
  }
  return [...grams];
}

/** The stretch around the first match. */
export function snippetOf(shown: string, terms: readonly string[]): string {
  const folded = fold(shown);
  const found = terms.map((term) => folded.indexOf(term)).filter((at) => at >= 0);
  const start = found.length > 0 ? Math.max(0, Math.min(...found) - SNIPPET.before) : 0;
  const end = start + SNIPPET.length;
  return `${start > 0 ? '…' : ''}${shown
    .slice(start, end)
    .replace(/\p{Cs}/gu, '')
    .trim()}${end < shown.length ? '…' : ''}`;
}
