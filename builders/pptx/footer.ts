import type { Foot } from '../layout/footer.js';
import { bodyXml, shapeXml } from './box.js';
import { paragraphsXml, plainLevel, type SlideState } from './text.js';
import { hundredths } from './xml.js';

const FOOTER = { name: 'Footer', placeholder: 'type="ftr" sz="quarter" idx="11"' };
const NUMBER = { name: 'Slide number', placeholder: 'type="sldNum" sz="quarter" idx="12"' };

/** The placeholders on the master and the layouts. */
export function footSlotsXml({ size, footer, number }: Foot): string {
  if (!number) return '';
  const body = bodyXml('ctr');
  return (
    shapeXml(111, { ...FOOTER, frame: footer.frame, body, styles: plainLevel('l', size, 'muted') }) +
    shapeXml(112, {
      ...NUMBER,
      frame: number,
      body,
      styles: plainLevel('r', size, 'muted'),
      paragraphs: numberField('‹#›', size),
    })
  );
}

export function footXml({ size, footer: { spans }, number }: Foot, position: number, slide: SlideState): string {
  if (!number) return '';
  const footer =
    spans.length > 0
      ? shapeXml(++slide.lastId, { ...FOOTER, paragraphs: paragraphsXml([{ spans, size }], slide) })
      : '';
  return footer + shapeXml(++slide.lastId, { ...NUMBER, paragraphs: numberField(String(position), size) });
}

function numberField(text: string, size: number): string {
  const run = `<a:rPr lang="en-US" sz="${hundredths(size)}"/><a:t>${text}</a:t>`;
  return `<a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum">${run}</a:fld></a:p>`;
}
