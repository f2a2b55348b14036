// The names under which people keep the parts of a lesson: as front matter keys, headings, labels or columns.
import { withoutColours } from '../../core/index.js';

const NAMES = {
  symptom: 'symptom symptoms problem mistake whathappened whatwentwrong 증상 현상 문제 문제점 문제상황 실수 실수내용',
  title: 'title lesson issue error pattern description summary name 제목 교훈 내용 항목 패턴 유형 오류 요약',
  fix:
    'fix fixes solution resolution remedy workaround prevention howtofix howtoapply whattodo instead rule ' +
    '해결 해결책 해결법 해결방법 해결방안 조치 대책 대응 대처 처방 예방 재발방지 방지책 규칙',
  cause: 'cause rootcause why 원인 이유',
  count: 'count counts times occurrences occurrence occurrencecount hits seen frequency 횟수 회수 발생횟수 빈도 건수',
  recurrences:
    'recurrences recurrence recurrencecount recurcount recurred repeats repeated repeatcount 재발 재발횟수 재발수 반복 반복횟수',
  first: 'first firstseen created date 최초 최초발생 최초발생일 날짜 발생일',
  last: 'last lastseen lastoccurred updated 최근 최근발생 최근발생일 마지막 마지막발생',
};

export type Field = keyof typeof NAMES;

/** Where two names are present, the one listed earlier counts. */
const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(' ').map((name, rank) => [name, { field: field as Field, rank }] as const),
  ),
);
const NUMBER =
  /^[x×]? ?(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.0{1,2})? ?(?:회|번|차|건|x|×|times?)?\+?(?: ?\(.*\))?\.?$/i;

/** Letter case, spacing, numbering, emoji and a gloss in brackets make no difference. */
function known(name: string): { field: Field; rank: number } | undefined {
  if (name.length > 40) return undefined;
  return KNOWN.get(name) ?? KNOWN.get(name.toLowerCase().replace(/\(.*\)|[^a-z가-힣]/g, ''));
}

export function fieldOf(name: string): Field | undefined {
  return known(name)?.field;
}

/** The one of these names that stands for the field. */
export function nameFor(field: Field, names: readonly string[]): string | undefined {
  let best: { name?: string; rank: number } = { rank: Infinity };
  for (const name of names) {
    const entry = known(name);
    if (entry?.field === field && entry.rank < best.rank) best = { name, rank: entry.rank };
  }
  return best.name;
}

/** Reads `3`, `3회`, `x3` and `3 times`. */
export function numberIn(text: string): number | undefined {
  const digits = NUMBER.exec(text.normalize('NFKC').replaceAll('*', '').trim())?.[1];
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}

/** Reads `2027-01-31`, `2027.1.31` and `2027년 1월 31일`. */
export function dayIn(text: string | undefined): string | undefined {
  const [, year, month = '', day = ''] = /^(\d{4})[-./년] ?(\d\d?)[-./월] ?(\d\d?)(?!\d)/.exec(text ?? '') ?? [];
  return year && `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** Under a heading or after a label, words may follow the number, or a dated list may stand for it. */
export function numberInProse(text: string | undefined): number | undefined {
  if (!text) return undefined;
  const lines = text.split('\n').map((line) => line.replace(/^[-*+] +/, ''));
  const opening = (lines[0] ?? '').replace(/^총 ?/, '').replace(/(회|번|times?)[ ,].*/, '$1');
  return numberIn(opening) ?? (lines.filter(dayIn).length || undefined);
}

export function oneLine(text: string): string {
  return withoutColours(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}
