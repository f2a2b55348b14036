import { border, part, shading } from './xml.js';

/** Lengths are in twentieths of a point. The page is A4 with margins of an inch. */
const PAGE = { width: 11_906, height: 16_838, margin: 1440 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;
export const TEXT_HEIGHT = PAGE.height - 2 * PAGE.margin;
export const SECTION = `<w:sectPr><w:pgSz w:w="${PAGE.width}" w:h="${PAGE.height}"/><w:pgMar w:top="${PAGE.margin}" w:right="${PAGE.margin}" w:bottom="${PAGE.margin}" w:left="${PAGE.margin}" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>`;

export const COLOURS = { line: 'D0D7DE', panel: 'F3F5F7', muted: '57606A', link: '1155CC', marked: 'FFF2A8' };
export const MONOSPACE = '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/>';

const HEADING_POINTS = [20, 16, 13, 12, 11, 11];

/** Korean is the East Asian language unless the text has kana and no Hangul. */
export function stylesPart(text: string): string {
  const isJapanese = /[ぁ-ヿ]/.test(text) && !/[가-힣]/.test(text);
  const [font, language] = isJapanese ? ['MS PGothic', 'ja-JP'] : ['Malgun Gothic', 'ko-KR'];
  const letters = `<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="${font}" w:cs="Arial"/>${size(11)}<w:lang w:val="en-US" w:eastAsia="${language}"/>`;
  // Left on, these would put a gap inside `3월` and `API를`.
  const lines = `<w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>${spacing(0, 160, 276)}`;
  const muted = `<w:color w:val="${COLOURS.muted}"/>`;
  const frame = ['top', 'left', 'bottom', 'right'].map((side) => border(side, COLOURS.panel, 4, 4)).join('');
  const styles = [
    `<w:docDefaults><w:rPrDefault><w:rPr>${letters}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>${lines}</w:pPr></w:pPrDefault></w:docDefaults>`,
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
    style('Stamp', 'Stamp', spacing(0, 120), `<w:b/>${muted}${size(9)}`),
    style('Title', 'Title', `<w:keepNext/>${spacing(0, 240)}`, `<w:b/>${size(26)}`),
    ...HEADING_POINTS.map((points, level) =>
      style(
        `Heading${level + 1}`,
        `heading ${level + 1}`,
        `<w:keepNext/><w:keepLines/>${spacing(level < 2 ? 360 : 260, 120)}<w:outlineLvl w:val="${level}"/>`,
        `<w:b/>${level === 5 ? muted : ''}${size(points)}`,
      ),
    ),
    style('Tight', 'Tight', spacing(0, 60, 276), ''),
    style('Cell', 'Cell', spacing(40, 40), size(10)),
    style(
      'Code',
      'Code',
      `<w:pBdr>${frame}</w:pBdr>${shading(COLOURS.panel)}${spacing(120, 200)}`,
      MONOSPACE + size(9.5),
    ),
    style('Rule', 'Rule', `<w:pBdr>${border('bottom', COLOURS.line, 8, 1)}</w:pBdr>${spacing(0, 240)}`, size(4)),
    style('Gap', 'Gap', spacing(0, 60), size(4)),
    style('FootnoteText', 'footnote text', spacing(0, 40), size(9)),
    '<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>',
  ];
  return part('styles', styles.join(''));
}

function style(id: string, name: string, paragraph: string, letters: string): string {
  return `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/><w:pPr>${paragraph}</w:pPr><w:rPr>${letters}</w:rPr></w:style>`;
}

function spacing(before: number, after: number, line = 240): string {
  return `<w:spacing w:before="${before}" w:after="${after}" w:line="${line}" w:lineRule="auto"/>`;
}

function size(points: number): string {
  return `<w:sz w:val="${points * 2}"/><w:szCs w:val="${points * 2}"/>`;
}
