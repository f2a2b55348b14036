import type { Token } from '../../markdown/index.js';
import type { Leftovers } from './leftovers.js';

const DIRECTIVE =
  /^(_?)(theme|style|headingDivider|size|math|lang|title|author|description|keywords|url|image|marp|paginate|header|footer|class|color|transition|background(?:Color|Image|Position|Repeat|Size))\s*:(?:\s+(.*))?$/is;
// Without `marp: true`, a comment such as "title: say it twice" is a speaker's note.
const UNMISTAKABLE = /^(?:_|paginate|headingDivider|background[A-Z])/;
const WHOLE_DECK = ['theme', 'headingdivider', 'header', 'footer', 'class', 'paginate'];
const SIZE = /^(?:w|h|width|height):(?:auto|[\d.]+[a-z%]*)$/;
const FILTER = /^(?:blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia)(?::\S+)?$/;
const BACKGROUND = /^(?:cover|contain|fit|auto|vertical|[\d.]+%)$/;
const SIDE = /^(left|right)(?::([\d.]+)%)?$/;

type Meta = Record<string, unknown>;

export interface Side {
  left: boolean;
  /** In per cent. */
  width?: number;
}

export function isMarp({ marp }: Meta): boolean {
  return /^true$/i.test(String(marp));
}

/**
 * Takes directives out of the comments. The first of each that holds for the whole deck joins `meta`. A later header
 * or footer is shown on the slide where it stands.
 */
export function takeDirectives(tokens: readonly Token[], meta: Meta, leftovers: Leftovers): Token[] {
  const marp = isMarp(meta);
  return tokens.flatMap((token) => {
    if (token.type !== 'comment') return token;
    const entries = token.content.split(/\n(?=\w+\s*:)/);
    if (!entries.every((entry) => DIRECTIVE.test(entry)) || !(marp || UNMISTAKABLE.test(token.content))) return token;
    const shown: string[] = [];
    for (const entry of entries) {
      const [, spot, name = '', written = ''] = DIRECTIVE.exec(entry) ?? [];
      const [key, value] = [name.toLowerCase(), written.trim().replace(/^(["'])(.*)\1$/s, '$2')];
      if (!spot && WHOLE_DECK.includes(key) && [undefined, value].includes(meta[key] as string)) meta[key] = value;
      else if (value && (key === 'header' || key === 'footer')) shown.push(value);
      else leftovers.add(entry, (token.map?.[0] ?? 0) + 1);
    }
    return shown.length > 0 ? Object.assign(token, { type: 'footer', content: shown.join(' · ') }) : [];
  });
}

/** The ranks of heading that start a slide. In Marp only a rule does, unless `headingDivider` says otherwise. */
export function dividersOf(tokens: readonly Token[], meta: Meta): number[] {
  const asked = meta.headingdivider;
  const ranks = (String(asked).match(/[1-6]/g) ?? []).map(Number);
  if (Array.isArray(asked) || String(asked).startsWith('[')) return ranks;
  if (ranks[0]) return Array.from({ length: ranks[0] }, (_, index) => index + 1);
  return isMarp(meta) && tokens.some(({ type, level }) => type === 'hr' && level === 0) ? [] : [1, 2];
}

/** Marp writes an image's options among the words of its description. */
export function imageOptions(description: string): { alt: string; side?: Side; unused: string[] } {
  const all = description.split(' ');
  const background = all.includes('bg');
  const isOption = (word: string): boolean =>
    SIZE.test(word) || (background && (word === 'bg' || [FILTER, BACKGROUND, SIDE].some((form) => form.test(word))));
  const options = all.filter(isOption);
  const [place, where, width] = options.map((word) => SIDE.exec(word)).find(Boolean) ?? [];
  return {
    alt: all.filter((word) => !isOption(word)).join(' '),
    side: place ? { left: where === 'left', width: Math.min(Number(width ?? 50), 70) } : undefined,
    unused: options.filter((word) => !place || (word !== place && word !== 'bg')),
  };
}
