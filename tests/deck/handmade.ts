import { strToU8, zipSync } from 'fflate';

// Decks written by hand, as another program might write them. Lengths are in points.
const emu = (points) => Math.round(points * 12_700);
const links = (...pairs) =>
  `<Relationships>${pairs.map(([type, target]) => `<Relationship Id="${type}" Type="http://example.org/${type}" Target="${target}"/>`).join('')}</Relationships>`;
const tree = (shapes = '') => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;
const place = ([x, y, w, h], off = 'off', ext = 'ext') =>
  `<a:${off} x="${emu(x)}" y="${emu(y)}"/><a:${ext} cx="${emu(w)}" cy="${emu(h)}"/>`;

export const level = (size, number = 1) => `<a:lvl${number}pPr><a:defRPr sz="${size * 100}"/></a:lvl${number}pPr>`;

function paragraphs(text, size = undefined, properties = '') {
  const run = (line) => `<a:r><a:rPr ${size ? `sz="${size * 100}"` : ''}/><a:t>${line}</a:t></a:r>`;
  return text
    .split('\n')
    .map((line) => `<a:p><a:pPr ${properties}/>${run(line)}</a:p>`)
    .join('');
}

export function shape(options = {}) {
  const {
    name = 'Box',
    at = [100, 100, 400, 100],
    text = 'Hello',
    size,
    ph,
    list = '',
    body = '',
    fit = '',
    angle = 0,
  } = options;
  return `<p:sp><p:nvSpPr><p:cNvPr id="2" name="${name}"/><p:nvPr>${ph ? `<p:ph ${ph}/>` : ''}</p:nvPr></p:nvSpPr>
    <p:spPr>${at ? `<a:xfrm rot="${angle * 60_000}">${place(at)}</a:xfrm>` : ''}</p:spPr>
    <p:txBody><a:bodyPr\t${body}>${fit}</a:bodyPr><a:lstStyle>${list}</a:lstStyle>${paragraphs(text, size, options.paragraph)}</p:txBody></p:sp>`;
}

export const group = (outer, inner, shapes) =>
  `<p:grpSp><p:grpSpPr><a:xfrm>${place(outer)}${place(inner, 'chOff', 'chExt')}</a:xfrm></p:grpSpPr>${shapes}</p:grpSp>`;

export const graphic = (kind, content, at = [100, 100, 400, 300]) =>
  `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="3" name="${kind}"/></p:nvGraphicFramePr><p:xfrm>${place(at)}</p:xfrm>
    <a:graphic><a:graphicData uri="http://example.org/${kind}">${content}</a:graphicData></a:graphic></p:graphicFrame>`;

export function table(cells, size = 18) {
  const rows = cells.map(
    (text) => `<a:tr h="${emu(20)}"><a:tc><a:txBody>${paragraphs(text, size)}</a:txBody></a:tc></a:tr>`,
  );
  return graphic('table', `<a:tbl><a:tblGrid><a:gridCol w="${emu(200)}"/></a:tblGrid>${rows.join('')}</a:tbl>`, [
    100,
    100,
    200,
    20 * rows.length,
  ]);
}

/** One slide. `related` maps a relationship id to its part's XML; `parts` replaces or, with null, removes files. */
export function handmade({
  slide = '',
  layout,
  master,
  styles = '',
  defaults = '',
  size = [960, 540],
  font = 'Arial',
  related = {},
  parts = {},
}) {
  const files = {
    '_rels/.rels': links(['officeDocument', 'deck/main.xml']),
    'deck/main.xml': `<p:presentation><p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst><p:sldSz cx="${emu(size[0])}" cy="${emu(size[1])}"/><p:defaultTextStyle>${defaults}</p:defaultTextStyle></p:presentation>`,
    'deck/_rels/main.xml.rels': links(['slide', '/deck/First%20One.xml']),
    'deck/first one.xml': `\uFEFF<?xml version="1.0"?>\r\n<p:sld>${tree(slide)}</p:sld>`,
    'deck/_rels/first one.xml.rels': links(
      ['slideLayout', 'layout.xml'],
      ...Object.keys(related).map((id) => [id, `${id}.xml`]),
    ),
    'deck/layout.xml': `<p:sldLayout>${tree(layout)}</p:sldLayout>`,
    'deck/_rels/layout.xml.rels': links(['slideMaster', '../deck/master.xml']),
    'deck/master.xml': `<p:sldMaster>${tree(master)}<p:txStyles>${styles}</p:txStyles></p:sldMaster>`,
    'deck/_rels/master.xml.rels': links(['theme', 'theme.xml']),
    'deck/theme.xml': `<a:theme><a:themeElements><a:fontScheme><a:minorFont><a:latin typeface="${font}"/></a:minorFont></a:fontScheme></a:themeElements></a:theme>`,
    ...Object.fromEntries(Object.entries(related).map(([id, xml]) => [`deck/${id}.xml`, xml])),
    ...parts,
  };
  const present = Object.entries(files).filter(([, xml]) => xml !== null);
  return Buffer.from(zipSync(Object.fromEntries(present.map(([name, xml]) => [name, strToU8(xml)])), { level: 1 }));
}
