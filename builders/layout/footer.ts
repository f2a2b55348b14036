import type { Span, Text } from '../content.js';
import { footerTooLong } from '../problems.js';
import { toSpans } from '../text/spans.js';
import { heightOf, LINE_PITCH } from '../text/wrap.js';
import type { Frame, PictureShape } from './page.js';
import { type MeasuredPicture, pictureShape } from './picture.js';

const STRIP = { x: 60, y: 499, w: 840, h: 36 };
const LOGO = { w: 130, h: 26 };
const GAP = 16;
// Wide enough for any slide's number, in ems.
const NUMBER_EMS = 3;

/** The strip at the foot of a slide: the footer, then the logo, then the slide's number. */
export interface Foot {
  size: number;
  footer: { frame: Frame; spans: Span[] };
  /** Left out where the floor is too high for the strip. */
  number?: Frame;
  /** On content slides, and on title and section slides. */
  logo?: { content: PictureShape; cover: PictureShape };
}

export function layOutFoot(floor: number, text: Text = '', picture?: MeasuredPicture): Foot {
  const size = Math.max(floor, 14);
  const end = STRIP.x + STRIP.w;
  const number = { ...STRIP, x: end - NUMBER_EMS * size, w: NUMBER_EMS * size };
  const logo = picture && { content: logoEndingAt(number.x, picture), cover: logoEndingAt(end, picture) };
  const frame = { ...STRIP, w: (logo?.content.frame.x ?? number.x) - GAP - STRIP.x };
  const spans = toSpans(text, { link: undefined });
  if (spans.length > 0 && heightOf(spans, size, frame.w) > STRIP.h) throw footerTooLong(size);
  return { size, footer: { frame, spans }, number: size * LINE_PITCH <= STRIP.h ? number : undefined, logo };
}

function logoEndingAt(right: number, picture: MeasuredPicture): PictureShape {
  const scale = Math.min(LOGO.w / picture.width, LOGO.h / picture.height);
  const [w, h] = [picture.width * scale, picture.height * scale];
  return pictureShape(picture, { x: right - w, y: STRIP.y + (STRIP.h - h) / 2, w, h });
}
