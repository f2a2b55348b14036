import type PptxGenJS from 'pptxgenjs';
import { COVER_TITLE_SIZES } from '../layout/cover.js';
import type { Foot } from '../layout/footer.js';
import { type Sizes, SLIDE } from '../layout/page.js';
import type { Colour } from '../themes.js';
import { bodyXml, shapeXml } from './box.js';
import { footSlotsXml } from './footer.js';
import type { Parts } from './part-collector.js';
import { pictureXml } from './pictures.js';
import { LAYOUTS, type Layout, type Slot } from './slots.js';
import { bulletXml, plainLevel } from './text.js';
import { emu, fill, hundredths, patch, SCHEME } from './xml.js';

const MASTER = 'ppt/slideMasters/slideMaster1.xml';
// A logo is made for the slides' background, so on the title slide it stands on a strip of that colour.
const LOGO_STRIP = { x: 0, y: 494, w: SLIDE.w, h: SLIDE.h - 494 };

export function defineLayouts(pptx: PptxGenJS): void {
  for (const { name, ground } of Object.values(LAYOUTS)) {
    pptx.defineSlideMaster({ title: name, background: { color: SCHEME[ground] } });
  }
}

/** pptxgenjs has no placeholders on the master and none for a subtitle, and puts empty ones on every slide. */
export function completeLayouts(parts: Parts, sizes: Sizes, foot: Foot): void {
  for (const [index, layout] of Object.values(LAYOUTS).entries()) {
    // The library's own blank layout comes first.
    const part = `ppt/slideLayouts/slideLayout${index + 2}.xml`;
    const shapes = ornamentsXml(layout, foot, parts, part) + placeholdersXml(layout, sizes, foot);
    patch(parts, part, '</p:spTree>', `${shapes}</p:spTree>`);
    patch(parts, part, '</p:bgPr>', '<a:effectLst/></p:bgPr>');
    patch(parts, part, ' preserve="1"', ` type="${layout.type}" preserve="1"`);
  }
  patch(parts, 'ppt/slideLayouts/slideLayout1.xml', /<p:cSld name="\w+">/, '<p:cSld name="Blank">');
  patch(parts, MASTER, '<p:spTree>', '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg><p:spTree>');
  patch(parts, MASTER, '</p:spTree>', `${placeholdersXml(LAYOUTS.content, sizes, foot)}</p:spTree>`);
  patch(parts, MASTER, /<p:titleStyle>.*<\/p:bodyStyle>/s, masterStylesXml(sizes));
}

function ornamentsXml({ mark, cover }: Layout, { logo }: Foot, parts: Parts, part: string): string {
  const block = (id: number, frame: Slot['frame'], ground: Colour): string =>
    shapeXml(id, { name: 'Ornament', frame, ground, preset: 'rect' });
  const strip = logo && cover === 'title' ? block(3, LOGO_STRIP, 'background') : '';
  const picture = logo ? pictureXml(cover ? logo.cover : logo.content, 4, parts, part) : '';
  return block(2, mark.frame, mark.colour) + strip + picture;
}

function placeholdersXml({ cover, ink, title, bodies }: Layout, sizes: Sizes, foot: Foot): string {
  const slots = [title, ...bodies].map((slot, index) => {
    const heading = slot === title;
    const size = cover && Math.max(sizes.floor, heading ? COVER_TITLE_SIZES[cover] : sizes.body - 2);
    return shapeXml(101 + index, {
      name: heading ? 'Title' : 'Text',
      ...slot,
      body: bodyXml(heading ? (cover ? 'b' : 'ctr') : 't'),
      styles: size ? plainLevel('l', size, ink) : '',
      paragraphs: `<a:p><a:r><a:rPr lang="en-US"/><a:t>Click to add ${heading ? 'a title' : 'text'}</a:t></a:r></a:p>`,
    });
  });
  return slots.join('') + (cover ? '' : footSlotsXml(foot));
}

/** What someone gets who types on a slide later. */
function masterStylesXml({ floor, body }: Sizes): string {
  const type = (size: number, font: 'mj' | 'mn'): string =>
    `<a:defRPr sz="${hundredths(size)}" b="${font === 'mj' ? 1 : 0}">${fill('text')}<a:latin typeface="+${font}-lt"/><a:ea typeface="+${font}-ea"/></a:defRPr>`;
  const breaks = 'algn="l" eaLnBrk="1" latinLnBrk="0"';
  const hang = emu(body * 1.1);
  const levels = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(
    (depth) =>
      `<a:lvl${depth}pPr marL="${hang * depth}" indent="${-hang}" ${breaks}><a:spcBef><a:spcPts val="1200"/></a:spcBef>` +
      `${bulletXml(depth)}${type(depth > 1 ? Math.max(floor, body - 2) : body, 'mn')}</a:lvl${depth}pPr>`,
  );
  return `<p:titleStyle><a:lvl1pPr ${breaks}><a:buNone/>${type(body + 8, 'mj')}</a:lvl1pPr></p:titleStyle><p:bodyStyle>${levels.join('')}</p:bodyStyle>`;
}
