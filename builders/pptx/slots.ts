// The slide layouts that PowerPoint offers for this deck, and their placeholders.
import { FRAMES, type Frame, GUTTER, type Page } from '../layout/page.js';
import type { Colour } from '../themes.js';

export interface Slot {
  /** The attributes of `p:ph`. */
  placeholder: string;
  frame: Frame;
}

export interface Layout {
  name: string;
  type: string;
  cover?: 'title' | 'section';
  ground: Colour;
  ink: Colour;
  mark: { frame: Frame; colour: Colour };
  title: Slot;
  bodies: Slot[];
}

const COVER_RULE: Frame = { x: 80, y: 300, w: 88, h: 6 };
const BODY = FRAMES.content.body;
const HALF = (BODY.w - GUTTER) / 2;

const PLAIN = {
  ground: 'background',
  ink: 'text',
  mark: { frame: { x: BODY.x, y: 0, w: 88, h: 8 }, colour: 'accent' },
  title: { placeholder: 'type="title"', frame: FRAMES.content.title },
} as const;

function body(index: number, frame: Frame): Slot {
  return { placeholder: `type="body" idx="${index}"`, frame };
}

export const LAYOUTS = {
  title: {
    name: 'Title Slide',
    type: 'title',
    cover: 'title',
    ground: 'cover',
    ink: 'onCover',
    mark: { frame: COVER_RULE, colour: 'highlight' },
    title: { placeholder: 'type="ctrTitle"', frame: FRAMES.title.title },
    bodies: [{ placeholder: 'type="subTitle" idx="1"', frame: FRAMES.title.body }],
  },
  section: {
    name: 'Section Header',
    type: 'secHead',
    cover: 'section',
    ground: 'panel',
    ink: 'text',
    mark: { frame: COVER_RULE, colour: 'accent' },
    title: { placeholder: 'type="title"', frame: FRAMES.section.title },
    bodies: [body(1, FRAMES.section.body)],
  },
  content: { ...PLAIN, name: 'Title and Content', type: 'tx', bodies: [body(1, BODY)] },
  pair: {
    ...PLAIN,
    name: 'Two Content',
    type: 'twoColTx',
    bodies: [body(1, { ...BODY, w: HALF }), body(2, { ...BODY, x: BODY.x + HALF + GUTTER, w: HALF })],
  },
  bare: { ...PLAIN, name: 'Title Only', type: 'titleOnly', bodies: [] },
} satisfies Record<string, Layout>;

/** The layout with a placeholder for each of the page's texts, and none left empty. */
export function layoutOf({ layout, shapes }: Page): Layout {
  if (layout !== 'content') return LAYOUTS[layout];
  const [first, second, third] = shapes.filter((shape) => shape.kind === 'text' && shape.role === 'body');
  if (!first) return LAYOUTS.bare;
  return second && !third && second.frame.x > first.frame.x ? LAYOUTS.pair : LAYOUTS.content;
}
