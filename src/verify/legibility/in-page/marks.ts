import type { Box, Colour, Setting, Stage, Words } from '../../layout/index.js';

export interface TextMark {
  element: string;
  text: string;
  characters: number;
  size: number;
  bold: boolean;
  /** Several if the letters are filled with a gradient, and none if their colour cannot be known. */
  colours: Colour[];
  /** Contrast does not apply to an emoji or a disabled control, and is not judged for loose words. */
  exempt: boolean;
  opacity: number;
  /** The backgrounds that fade along with the text, innermost first. */
  faded: Colour[];
  lines: Box[];
}

export interface DividerMark {
  element: string;
  box: Box;
  /** It is there to be seen, whereas a border in the background's colour is only spacing. */
  isRule: boolean;
}

export interface Marks extends Stage {
  textMark(words: Words): TextMark;
  dividerMarks(setting: Setting): DividerMark[];
  /** Makes text invisible, so that a screenshot shows what is behind it. Returns the way back. */
  wipe(words: Words): (() => void)[];
}

export function marks(kit: Stage): Marks {
  const GAUGE = ':is([class*=progress], [id*=progress], [role=progressbar])';
  const lineageOf = (setting?: Setting): Setting[] => (setting ? [setting, ...lineageOf(setting.parent)] : []);
  const stencilOf = ({ setting }: Words): Setting | undefined =>
    lineageOf(setting).find(({ style }) => style.backgroundClip.includes('text'));

  function coloursOf(words: Words): Colour[] {
    const { style, element } = words.setting;
    const isAltered = ({ style }: Setting): boolean =>
      style.mixBlendMode !== 'normal' || /(?<![\w-])(?!drop-shadow|rgb|color|okl)[\w-]+\(/.test(style.filter);
    if (lineageOf(words.setting).some(isAltered)) return [];
    if (element instanceof SVGElement && style.fill.startsWith('url')) return [];
    if (words.colour[3] > 0) return [words.colour];
    const fill = stencilOf(words)?.style;
    if (fill?.backgroundImage.includes('url(')) return [];

    if (fill) return kit.stopsOf(fill.backgroundImage) ?? [kit.colourOf(fill.backgroundColor)];
    return [
      Number.parseFloat(style.webkitTextStrokeWidth) > 0 ? kit.colourOf(style.webkitTextStrokeColor) : words.colour,
    ];
  }

  function textMark(words: Words): TextMark {
    const { setting, text, lines } = words;
    const { element, style, opacity } = setting;
    // A slide that is wider than the window would be shrunk to fit the screen.
    const shrink = Math.max(1, (element.closest('section, .slide')?.getBoundingClientRect().width ?? 0) / innerWidth);
    const base = element.closest('sup, sub, rt')?.parentElement;
    const size = base ? Number.parseFloat(getComputedStyle(base).fontSize) * setting.scale : words.size;
    return {
      element: kit.nameOf(element),
      text: text.slice(0, 80),
      characters: [...text.replaceAll(' ', '')].length,
      size: size / shrink,
      bold: Number(style.fontWeight) >= 700,
      colours: coloursOf(words),
      exempt:
        element.closest(':disabled, [aria-disabled=true]') !== null ||
        /^[\p{Emoji_Presentation}\s\u200d]+$|^\p{Emoji}\ufe0f$/u.test(text),
      opacity,
      faded: lineageOf(setting).flatMap((each) => (each.opacity < 1 ? [kit.colourOf(each.style.backgroundColor)] : [])),
      lines,
    };
  }

  function dividerMarks({ element, style, scale, exempt, opacity }: Setting): DividerMark[] {
    if (
      exempt ||
      opacity === 0 ||
      style.visibility !== 'visible' ||
      element.matches('button, input, select, textarea, img')
    )
      return [];
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const box = { left, top, right, bottom };
    const name = kit.nameOf(element);
    const isFilled = kit.colourOf(style.backgroundColor)[3] > 0 || style.backgroundImage !== 'none';
    const isGauge = element.matches(`${GAUGE}, ${GAUGE} > *`);
    const isBar =
      !isGauge &&
      isFilled &&
      Math.min(width, height) > 0 &&
      Math.min(width, height) <= 4 &&
      Math.max(width, height) >= 40;
    if (isBar || (element.localName === 'hr' && isFilled))
      return [{ element: name, box, isRule: element.localName === 'hr' }];
    if (style.display === 'inline' || width + height === 0) return [];
    const edges = (['top', 'bottom', 'left', 'right'] as const).flatMap((side) => {
      const thickness = Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) * scale;
      const length = side === 'top' || side === 'bottom' ? width : height;
      if (!thickness || length < 16 || kit.colourOf(style.getPropertyValue(`border-${side}-color`))[3] === 0) return [];
      const inner = {
        top: { bottom: top + thickness },
        bottom: { top: bottom - thickness },
        left: { right: left + thickness },
        right: { left: right - thickness },
      }[side];
      return { element: name, box: { ...box, ...inner }, isRule: element.localName === 'hr' };
    });
    // The two edges of a rule are one line, of which the browser draws one edge lighter.
    return element.localName === 'hr' && edges[0] ? [{ ...edges[0], box }] : edges;
  }

  function wipe(words: Words): (() => void)[] {
    const { element } = words.setting;
    const stencil = stencilOf(words)?.element;
    const clear = {
      '-webkit-text-fill-color': '#0000',
      '-webkit-text-stroke-color': '#0000',
      'text-decoration-color': '#0000',
    };
    return [
      kit.restyle(element, element instanceof SVGElement ? { fill: '#0000' } : clear),
      ...(stencil ? [kit.restyle(stencil, { background: 'none' })] : []),
    ];
  }

  return { ...kit, textMark, dividerMarks, wipe };
}
