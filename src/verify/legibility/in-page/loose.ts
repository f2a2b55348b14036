import type { Setting } from '../../layout/index.js';
import type { TextMark } from './marks.js';
import type { Sights } from './sights.js';

export interface Loose extends Sights {
  /** Words that are in no text node: a field's value, `::before` and `::after`. Only their size can be told. */
  looseMarks(setting: Setting): TextMark[];
}

export function loose(kit: Sights): Loose {
  function looseMarks({ element, style, scale, exempt, opacity }: Setting): TextMark[] {
    if (exempt || opacity === 0 || !element.checkVisibility()) return [];
    const isField = element.matches(
      'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=password])',
    );
    const sources = ['::before', '::after'].map((part): [string, CSSStyleDeclaration] => {
      const own = getComputedStyle(element, part);
      return [/^"(.*?)"/.exec(own.content)?.[1] ?? '', own];
    });
    if (isField) sources.push([(element as HTMLInputElement).value, style]);
    return sources.flatMap(([text, { fontSize, display, visibility, opacity: ownOpacity }]) => {
      const size = Number.parseFloat(fontSize) * scale;
      const isDrawn = size > 0 && display !== 'none' && visibility === 'visible' && ownOpacity !== '0';
      if (!isDrawn || !/\p{L}{2}/u.test(text)) return [];
      const words = {
        element: kit.nameOf(element),
        text: text.slice(0, 80),
        characters: text.replace(/\s/g, '').length,
      };
      return { ...words, size, bold: false, colours: [], exempt: true, opacity, faded: [], lines: [] };
    });
  }

  return { ...kit, looseMarks };
}
