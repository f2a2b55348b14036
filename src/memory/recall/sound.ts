// Korean writers spell one name both ways, BigQuery and 빅쿼리. Its consonants are much the same in either.

const INITIALS = 'kknttrmppss_jjjktph';
const FINALS = '_kkknnntrkmrrrprmppttnttktp_';
const SPELLINGS: readonly [RegExp, string][] = [
  [/ph/g, 'p'],
  [/[ts]ion/g, 'sn'],
  [/t?ch|[dg]?ge$|z/g, 'j'],
  [/c(?=[eiy])|sh/g, 's'],
  [/x/g, 'ks'],
  [/ng$/g, 'n'],
  [/r(?![aeiouy])|re$|gh|(?<=.)h|[aeiouyw]/g, '_'],
];
const ALIKE: Record<string, string> = { b: 'p', f: 'p', v: 'p', d: 't', c: 'k', g: 'k', q: 'k', l: 'r' };
const LETTER_NAMES =
  'a에이 b비 c씨 c시 d디 e이 f에프 g지 h에이치 i아이 j제이 k케이 l엘 m엠 n엔 o오 p피 q큐 r알 s에스 t티 u유 v브이 v비 w더블유 x엑스 y와이 z제트';
const LONGEST_SPELLED = 10;

export function latinSound(word: string): string {
  const spoken = SPELLINGS.reduce((text, [spelling, sound]) => text.replace(spelling, sound), word);
  return squeezed([...spoken].map((letter) => ALIKE[letter] ?? letter).join(''));
}

export function hangulSound(word: string): string {
  const codes = [...word].map((syllable) => syllable.charCodeAt(0) - 0xac00);
  return squeezed(codes.map((code) => INITIALS.charAt(code / 588) + FINALS.charAt(code % 28)).join(''));
}

/** The abbreviations that a word may spell out, as 유에스비 does. */
export function spelledOut(word: string): string[] {
  return word.length > LONGEST_SPELLED
    ? []
    : spellingsOf(word)
        .filter((letters) => letters.length > 1)
        .slice(0, 4);
}

function spellingsOf(word: string): string[] {
  if (!word) return [''];
  return LETTER_NAMES.split(' ')
    .filter((entry) => word.startsWith(entry.slice(1)))
    .flatMap((entry) => spellingsOf(word.slice(entry.length - 1)).map((rest) => entry.charAt(0) + rest));
}

function squeezed(sounds: string): string {
  return sounds.replaceAll('_', '').replace(/(.)\1+/g, '$1');
}
