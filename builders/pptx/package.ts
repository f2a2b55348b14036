import PptxGenJS from 'pptxgenjs';
import { zip } from '../../src/system/index.js';
import { addCharts } from '../chart/embed.js';
import type { Page, Sizes } from '../layout/page.js';
import { printable } from '../text/spans.js';
import { FONTS, type Theme } from '../themes.js';
import { addPlaceholders, defineLayouts, LAYOUTS, slideNumberXml } from './layouts.js';
import type { Parts } from './part-collector.js';
import { applyTheme, repairPackage } from './repairs.js';
import { shapesXml } from './shapes.js';
import { notesXml, type SlideState } from './text.js';
import { escapeXml, inInches, patch } from './xml.js';

const LINK_TYPE = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink';

interface Look {
  theme: Theme;
  sizes: Sizes;
  title: string;
  author: string;
}

/** pptxgenjs makes the presentation, its layouts, slides, pictures and notes pages. The measured text is then set in. */
export async function writePptx(pages: readonly Page[], { theme, sizes, title, author }: Look): Promise<Uint8Array> {
  const pptx = new PptxGenJS();
  pptx.layout = 'LAYOUT_WIDE';
  pptx.theme = { headFontFace: FONTS.latin, bodyFontFace: FONTS.latin };
  Object.assign(pptx, { title: printable(title), author: printable(author), subject: '', company: '' });
  defineLayouts(pptx);
  for (const { layout, shapes } of pages) {
    const slide = pptx.addSlide({ masterName: LAYOUTS[layout].name });
    for (const shape of shapes) {
      if (shape.kind !== 'picture') continue;
      const data = `image/${shape.format};base64,${Buffer.from(shape.data).toString('base64')}`;
      // An empty description would be replaced with a made-up file name.
      slide.addImage({ ...inInches(shape.frame), data, altText: printable(shape.alt) || ' ' });
    }
  }

  const parts = (await pptx.write({ outputType: 'uint8array' })) as unknown as Parts;
  for (const [index, page] of pages.entries()) {
    setText(parts, page, index + 1, sizes);
    setNotes(parts, page, index + 1);
  }
  addPlaceholders(parts, sizes);
  addCharts(parts, pages);
  repairPackage(parts);
  applyTheme(parts, theme);
  return zip(parts);
}

function setText(parts: Parts, page: Page, number: number, sizes: Sizes): void {
  // Pictures have taken the ids from 2 up.
  const lastId = 1 + page.shapes.filter(({ kind }) => kind === 'picture').length;
  const slide: SlideState = { lastId, links: new Map(), colour: page.layout === 'title' ? 'onCover' : undefined };
  const shapes =
    shapesXml(page, slide) + (page.layout === 'content' ? slideNumberXml(++slide.lastId, number, sizes) : '');
  patch(parts, `ppt/slides/slide${number}.xml`, '</p:grpSpPr>', `</p:grpSpPr>${shapes}`);
  const links = [...slide.links].map(
    ([address, id]) =>
      `<Relationship Id="${id}" Type="${LINK_TYPE}" Target="${escapeXml(address)}" TargetMode="External"/>`,
  );
  patch(parts, `ppt/slides/_rels/slide${number}.xml.rels`, '</Relationships>', `${links.join('')}</Relationships>`);
}

function setNotes(parts: Parts, { notes }: Page, number: number): void {
  const name = `ppt/notesSlides/notesSlide${number}.xml`;
  if (notes) {
    patch(parts, name, /<a:p><a:r>.*?<\/a:p>/s, notesXml(notes));
    return;
  }
  parts.delete(name);
  parts.delete(`ppt/notesSlides/_rels/notesSlide${number}.xml.rels`);
  patch(parts, `ppt/slides/_rels/slide${number}.xml.rels`, /<Relationship [^>]*"\.\.\/notesSlides\/[^>]*>/, '');
}
