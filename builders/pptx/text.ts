import type { Span } from '../content.js';
import type { SetParagraph, TextShape } from '../layout/page.js';
import { languageOf } from '../text/language.js';
import { linkTarget } from '../text/links.js';
import { LINE_PITCH } from '../text/wrap.js';
import { type Colour, FONTS } from '../themes.js';
import type { Parts } from './part-collector.js';
import { emu, escapeXml, fill, hundredths, SCHEME } from './xml.js';

const ALIGNMENTS = { left: '', center: ' algn="ctr"', right: ' algn="r"' };
const BASELINES = { super: ' baseline="30000"', sub: ' baseline="-25000"' };
const BOXES = { todo: '☐', done: '☑' };
// Links in the theme's link colour cannot be read on a dark ground, so there they keep the text's.
const OWN_COLOUR =
  '<a:extLst><a:ext uri="{A12FA001-AC4F-418D-AE19-62706E023703}"><h:hlinkClr xmlns:h="http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor" val="tx"/></a:ext></a:extLst>';

/** What the shapes of one slide share. */
export interface SlideState {
  lastId: number;
  /** The relationship id of each address. */
  links: Map<string, string>;
  colour?: Colour;
  parts: Parts;
  /** The slide's own name among them. */
  part: string;
  codeFont: string;
  /** A font that is not known may have taller lines than were measured. */
  fixedPitch: boolean;
}

/** pptxgenjs repeats a paragraph's properties for each run and so loses its bullet, which is why this is written here. */
export function paragraphsXml(
  paragraphs: readonly SetParagraph[],
  slide: SlideState,
  role?: TextShape['role'],
): string {
  // What is inherited is left unsaid. A body placeholder has the master's bullets and spacing, and other text has none.
  const inBody = role === 'body';
  // PowerPoint counts on through neighbours that name the same start, and starts again after any other paragraph.
  const counts: ({ start: number; next: number } | undefined)[] = [];
  const xml = paragraphs.map(({ spans, size, colour = slide.colour, align = 'left', spaceBefore = 0, pitch, list }) => {
    const { depth = 1, indent = 0, hang = 0, marker } = list ?? {};
    const count = counts[depth];
    counts.length = depth;
    let bullet = marker === 'bullet' ? bulletXml(depth) : '<a:buNone/>';
    if (inBody === (marker === 'bullet')) bullet = '';
    if (marker === 'todo' || marker === 'done') bullet = signXml(BOXES[marker], 'Segoe UI Symbol');
    if (typeof marker === 'number') {
      const start = count?.next === marker ? count.start : marker;
      counts[depth] = { start, next: marker + 1 };
      bullet = `${MARKER_COLOUR}<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod"${start > 1 ? ` startAt="${start}"` : ''}/>`;
    }
    const margins = inBody || list ? ` marL="${emu(indent)}" indent="${-emu(hang)}"` : '';
    const place = `${margins}${depth > 1 ? ` lvl="${depth - 1}"` : ''}${ALIGNMENTS[align]}`;
    const lines =
      pitch || slide.fixedPitch ? `<a:lnSpc><a:spcPts val="${hundredths(pitch ?? size * LINE_PITCH)}"/></a:lnSpc>` : '';
    const before = inBody || spaceBefore ? `<a:spcBef><a:spcPts val="${hundredths(spaceBefore)}"/></a:spcBef>` : '';
    const properties = place || lines || before || bullet ? `<a:pPr${place}>${lines}${before}${bullet}</a:pPr>` : '';
    const runs = spans.map((span) => runXml(span, size, colour, slide, role === 'title')).join('');
    const endOfEmptyLine = runs.endsWith('</a:r>') ? '' : `<a:endParaRPr sz="${hundredths(size)}"/>`;
    return `<a:p>${properties}${runs}${endOfEmptyLine}</a:p>`;
  });
  return xml.join('');
}

const MARKER_COLOUR = `<a:buClr><a:schemeClr val="${SCHEME.accent}"/></a:buClr>`;

export function bulletXml(depth: number): string {
  return signXml(depth % 2 ? '•' : '–', FONTS.latin);
}

function signXml(sign: string, font: string): string {
  return `${MARKER_COLOUR}<a:buFont typeface="${font}"/><a:buChar char="${sign}"/>`;
}

export function plainLevel(align: 'l' | 'r', size: number, colour: Colour): string {
  return `<a:lvl1pPr marL="0" indent="0" algn="${align}"><a:buNone/><a:defRPr sz="${hundredths(size)}">${fill(colour)}</a:defRPr></a:lvl1pPr>`;
}

export function notesXml(notes: string): string {
  const lines = notes.split(/\r?\n/);
  return lines
    .map((line) => `<a:p><a:r><a:rPr lang="${languageOf(line)}"/><a:t>${escapeXml(line)}</a:t></a:r></a:p>`)
    .join('');
}

function runXml(span: Span, size: number, colour: Colour | undefined, slide: SlideState, inTitle: boolean): string {
  const { text, bold, italic, strike, code, script, link } = span;
  const style = `${bold ? ' b="1"' : inTitle ? ' b="0"' : ''}${italic ? ' i="1"' : ''}${strike ? ' strike="sngStrike"' : ''}${script ? BASELINES[script] : ''}`;
  const fonts = `${code ? `<a:latin typeface="${escapeXml(slide.codeFont)}"/>` : ''}${/[^ -~\n]/.test(text) ? `<a:ea typeface="+${inTitle ? 'mj' : 'mn'}-ea"/>` : ''}`;
  const target = link && linkTarget(link);
  const click = target ? linkXml(target, colour, slide) : '';
  const properties = `<a:rPr lang="${languageOf(text)}" sz="${hundredths(size)}"${style}>${colour ? fill(colour) : ''}${fonts}${click}</a:rPr>`;
  return text
    .split('\n')
    .map((line) => line && `<a:r>${properties}<a:t>${escapeXml(line)}</a:t></a:r>`)
    .join(`<a:br><a:rPr sz="${hundredths(size)}"/></a:br>`);
}

function linkXml(address: string, colour: Colour | undefined, { links }: SlideState): string {
  if (!links.has(address)) links.set(address, `rIdLink${links.size + 1}`);
  return `<a:hlinkClick r:id="${links.get(address)}">${colour === 'onCover' || colour === 'background' ? OWN_COLOUR : ''}</a:hlinkClick>`;
}
