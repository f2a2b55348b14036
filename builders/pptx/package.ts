import PptxGenJS from 'pptxgenjs';
import { addCharts } from '../chart/embed.js';
import type { Foot } from '../layout/footer.js';
import type { Page, Sizes } from '../layout/page.js';
import { type Fonts, widthsAreKnown } from '../style.js';
import { printable } from '../text/spans.js';
import { FONTS, type Theme } from '../themes.js';
import { footXml } from './footer.js';
import { completeLayouts, defineLayouts } from './layouts.js';
import type { Parts } from './part-collector.js';
import { repairPackage } from './repairs.js';
import { shapesXml } from './shapes.js';
import { layoutOf } from './slots.js';
import { addTableStyle } from './table.js';
import { notesXml, type SlideState } from './text.js';
import { applyTheme } from './theme.js';
import { escapeXml, patch, relate } from './xml.js';

interface Look {
  theme: Theme;
  fonts: Fonts;
  sizes: Sizes;
  foot: Foot;
  title: string;
  author: string;
}

/** pptxgenjs makes the presentation, its layouts, slides and notes pages. The measured shapes are then set in. */
export async function writeParts(pages: readonly Page[], look: Look): Promise<Parts> {
  const { theme, fonts, sizes, foot, title, author } = look;
  const pptx = new PptxGenJS();
  pptx.layout = 'LAYOUT_WIDE';
  pptx.theme = { headFontFace: FONTS.latin, bodyFontFace: FONTS.latin };
  Object.assign(pptx, { title: printable(title), author: printable(author), subject: '', company: '' });
  defineLayouts(pptx);
  for (const page of pages) pptx.addSlide({ masterName: layoutOf(page).name });

  const parts = (await pptx.write({ outputType: 'uint8array' })) as unknown as Parts;
  for (const [index, page] of pages.entries()) {
    setText(parts, page, index + 1, look);
    setNotes(parts, page, index + 1);
  }
  addCharts(parts, pages);
  completeLayouts(parts, sizes, foot);
  addTableStyle(parts);
  repairPackage(parts);
  applyTheme(parts, theme, fonts);
  return parts;
}

function setText(parts: Parts, page: Page, number: number, { fonts, foot }: Look): void {
  const layout = layoutOf(page);
  const slide: SlideState = {
    lastId: 1,
    links: new Map(),
    colour: page.layout === 'title' ? 'onCover' : undefined,
    parts,
    part: `ppt/slides/slide${number}.xml`,
    codeFont: fonts.code,
    fixedPitch: !widthsAreKnown(fonts),
  };
  const shapes = shapesXml(page, layout, slide) + (layout.cover ? '' : footXml(foot, number, slide));
  patch(parts, slide.part, /<p:grpSpPr>.*<\/p:grpSpPr>/, `<p:grpSpPr/>${shapes}`);
  for (const [address, id] of slide.links) {
    relate(parts, slide.part, `Id="${id}" Target="${escapeXml(address)}" TargetMode="External"`, 'hyperlink');
  }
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
