import type PptxGenJS from 'pptxgenjs';
import { COVER_TITLE_SIZES } from '../layout/cover.js';
import { FRAMES, type Frame, type Page, type Sizes } from '../layout/page.js';
import type { Colour } from '../themes.js';
import type { Parts } from './part-collector.js';
import { bodyXml, PLACEHOLDERS, shapeXml } from './shapes.js';
import { bulletXml } from './text.js';
import { emu, fill, hundredths, inInches, patch, SCHEME } from './xml.js';

const MASTER = 'ppt/slideMasters/slideMaster1.xml';
const NUMBER_FRAME: Frame = { x: 780, y: 499, w: 120, h: 36 };
const NUMBER_PLACEHOLDER = 'type="sldNum" sz="quarter" idx="12"';
// Above this floor a slide number would crowd the slide, so it is left out.
const LARGEST_NUMBER = 28;
const COVER_RULE: Frame = { x: 80, y: 300, w: 88, h: 6 };

interface Layout {
  name: string;
  ground: Colour;
  ink: Colour;
  mark: { frame: Frame; colour: Colour };
}

export const LAYOUTS: Record<Page['layout'], Layout> = {
  title: { name: 'Title Slide', ground: 'cover', ink: 'onCover', mark: { frame: COVER_RULE, colour: 'highlight' } },
  section: { name: 'Section Header', ground: 'panel', ink: 'text', mark: { frame: COVER_RULE, colour: 'accent' } },
  content: {
    name: 'Title and Content',
    ground: 'background',
    ink: 'text',
    mark: { frame: { x: 0, y: 44, w: 12, h: 44 }, colour: 'accent' },
  },
};

export function defineLayouts(pptx: PptxGenJS): void {
  for (const { name, ground, mark } of Object.values(LAYOUTS)) {
    pptx.defineSlideMaster({
      title: name,
      background: { color: SCHEME[ground] },
      objects: [{ text: { text: '', options: { ...inInches(mark.frame), fill: { color: SCHEME[mark.colour] } } } }],
    });
  }
}

/** pptxgenjs has no placeholders on the master and none for a subtitle, and puts empty ones on every slide. */
export function addPlaceholders(parts: Parts, sizes: Sizes): void {
  for (const [index, layout] of (Object.keys(LAYOUTS) as Page['layout'][]).entries()) {
    // The library's own blank layout comes first.
    const name = `ppt/slideLayouts/slideLayout${index + 2}.xml`;
    patch(parts, name, '</p:spTree>', `${placeholdersXml(layout, sizes)}</p:spTree>`);
    patch(parts, name, '</p:bgPr>', '<a:effectLst/></p:bgPr>');
  }
  patch(parts, 'ppt/slideLayouts/slideLayout1.xml', /<p:cSld name="\w+">/, '<p:cSld name="Blank">');
  patch(parts, MASTER, '<p:spTree>', '<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg><p:spTree>');
  patch(parts, MASTER, '</p:spTree>', `${placeholdersXml('content', sizes)}</p:spTree>`);
  patch(parts, MASTER, /<p:titleStyle>.*<\/p:bodyStyle>/s, masterStylesXml(sizes));
}

export function slideNumberXml(id: number, number: number, sizes: Sizes): string {
  if (sizes.floor > LARGEST_NUMBER) return '';
  return shapeXml(id, {
    name: 'Slide number',
    placeholder: NUMBER_PLACEHOLDER,
    paragraphs: numberField(String(number), sizes),
  });
}

function numberField(text: string, { floor }: Sizes): string {
  const run = `<a:rPr lang="en-US" sz="${hundredths(Math.max(floor, 14))}"/><a:t>${text}</a:t>`;
  return `<a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum">${run}</a:fld></a:p>`;
}

function placeholdersXml(layout: Page['layout'], sizes: Sizes): string {
  const { ink } = LAYOUTS[layout];
  const cover = layout !== 'content';
  const slot = (id: number, role: 'title' | 'body', anchor: 't' | 'ctr' | 'b', size: number): string =>
    shapeXml(id, {
      name: role === 'title' ? 'Title' : 'Text',
      placeholder: PLACEHOLDERS[layout][role],
      frame: FRAMES[layout][role],
      body: bodyXml(anchor),
      styles: cover ? plainLevel('l', Math.max(size, sizes.floor), ink) : '',
      paragraphs: `<a:p><a:r><a:rPr lang="en-US"/><a:t>Click to add ${role === 'title' ? 'a title' : 'text'}</a:t></a:r></a:p>`,
    });
  if (cover) return slot(101, 'title', 'b', COVER_TITLE_SIZES[layout]) + slot(102, 'body', 't', sizes.body - 2);
  const number = shapeXml(103, {
    name: 'Slide number',
    placeholder: NUMBER_PLACEHOLDER,
    frame: NUMBER_FRAME,
    body: bodyXml('ctr'),
    styles: plainLevel('r', Math.max(sizes.floor, 14), 'muted'),
    paragraphs: numberField('‹#›', sizes),
  });
  return slot(101, 'title', 'ctr', sizes.body) + slot(102, 'body', 't', sizes.body) + number;
}

function plainLevel(align: 'l' | 'r', size: number, colour: Colour): string {
  return `<a:lvl1pPr marL="0" indent="0" algn="${align}"><a:buNone/><a:defRPr sz="${hundredths(size)}">${fill(colour)}</a:defRPr></a:lvl1pPr>`;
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
