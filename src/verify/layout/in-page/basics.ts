import type { Box } from '../../../deck/index.js';

export type { Box, Side } from '../../../deck/index.js';
/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = [number, number, number, number];

export interface Basics {
  /** Something to draw with, on a square canvas of its own. */
  newPen(side: number): OffscreenCanvasRenderingContext2D;
  colourOf(css: string): Colour;
  /** The colours in a gradient. */
  stopsOf(image: string): Colour[] | undefined;
  /** What two boxes have in common. Its sides are the wrong way round if that is nothing. */
  common(a: Box, b: Box): Box;
  /** The parent as drawn, which passes through slots and shadow roots. */
  parentOf(node: Node): Element | null;
  /** Every element and text node under `root`, and `root`, as drawn. */
  nodesIn(root: Element): Node[];
  /** A short selector, such as `table.costs`. */
  nameOf(element: Element): string;
  /** Sets inline styles that outrank the page's, and returns the way back. */
  restyle(element: Element, styles: Record<string, string>): () => void;
  nextFrame(): Promise<void>;
  /** Waits for the pictures and fonts in `root`, and takes every animation to its end. */
  settle(root: Element): Promise<void>;
}

export function basics(): Basics {
  const pen = newPen(1);
  const colours = new Map<string, Colour>();
  const sheet = new CSSStyleSheet();
  // Hit testing is how the order of painting is learnt, so nothing may opt out of it.
  sheet.replaceSync(`*, ::before, ::after { transition: none !important; scroll-behavior: auto !important;
    scroll-snap-type: none !important; pointer-events: auto !important }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

  function newPen(side: number): OffscreenCanvasRenderingContext2D {
    return new OffscreenCanvas(side, side).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
  }

  function colourOf(css: string): Colour {
    const known = colours.get(css);
    if (known) return known;
    // The canvas reads any syntax. Alpha is taken apart from the rest, which it would otherwise coarsen.
    const [[red = 0, green = 0, blue = 0], [, , , alpha = 0]] = [painted(`rgb(from ${css} r g b / 1)`), painted(css)];
    const colour: Colour = [red, green, blue, alpha / 255];
    colours.set(css, colour);
    return colour;
  }

  function painted(fill: string): Uint8ClampedArray {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = 'transparent';
    pen.fillStyle = fill;
    pen.fillRect(0, 0, 1, 1);
    return pen.getImageData(0, 0, 1, 1).data;
  }

  function nodesIn(root: Node, found: Node[] = []): Node[] {
    found.push(root);
    const slotted = root instanceof HTMLSlotElement ? root.assignedNodes() : [];
    for (const child of slotted.length > 0 ? slotted : ((root as Element).shadowRoot ?? root).childNodes) {
      if (child instanceof Text || child instanceof Element) nodesIn(child, found);
    }
    return found;
  }

  function restyle(element: Element, styles: Record<string, string>): () => void {
    const { style } = element as HTMLElement;
    const before = style.cssText;
    for (const [name, value] of Object.entries(styles)) style.setProperty(name, value, 'important');
    return () => {
      style.cssText = before;
    };
  }

  async function settle(root: Element): Promise<void> {
    const awaited = [...root.querySelectorAll('img')].filter((picture) => !picture.complete);
    for (const picture of awaited) picture.loading = 'eager';
    await Promise.allSettled(awaited.map((picture) => picture.decode()));
    // A font is not asked for until text is laid out in it.
    root.getBoundingClientRect();
    await document.fonts.ready;
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
      else if (animation.playbackRate !== 0 && animation.playState !== 'finished') animation.finish();
    }
  }

  return {
    newPen,
    colourOf,
    stopsOf: (image) => image.match(/\b(rgba?|color|(ok)?l(ab|ch))\([^)]*\)/g)?.map(colourOf),
    nodesIn,
    restyle,
    settle,
    common: (a, b) => ({
      left: Math.max(a.left, b.left),
      top: Math.max(a.top, b.top),
      right: Math.min(a.right, b.right),
      bottom: Math.min(a.bottom, b.bottom),
    }),
    parentOf: (node) =>
      (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null,
    nameOf: ({ localName, id, classList }) =>
      `${localName}${id ? `#${id}` : classList[0] ? `.${classList[0]}` : ''}`.slice(0, 40),
    nextFrame: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
  };
}
