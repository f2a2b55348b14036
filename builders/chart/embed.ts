// Sets finished charts into the package. The code that draws them is loaded only for a deck that has one.
import type { Frame, Page } from '../layout/page.js';
import type { Parts } from '../pptx/part-collector.js';
import { escapeXml, extent, patch, RELATIONSHIPS, relate } from '../pptx/xml.js';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const CHART = 'http://schemas.openxmlformats.org/drawingml/2006/chart';
const CHART_TYPE = 'application/vnd.openxmlformats-officedocument.drawingml.chart+xml';

export interface ChartShape {
  kind: 'chart';
  frame: Frame;
  alt: string;
  xml: string;
  workbook: Uint8Array;
}

/** Takes a target for each type of relationship. The first is `rId1`. */
export function relationshipsXml(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${links.join('')}</Relationships>`;
}

/** `position` is its place among the shapes of its page. */
export function chartFrameXml({ frame, alt }: ChartShape, id: number, position: number): string {
  return (
    `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="Chart ${id}" descr="${escapeXml(alt)}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>` +
    `<p:xfrm>${extent(frame)}</p:xfrm><a:graphic><a:graphicData uri="${CHART}"><c:chart xmlns:c="${CHART}" r:id="rIdChart${position}"/></a:graphicData></a:graphic></p:graphicFrame>`
  );
}

export function addCharts(parts: Parts, pages: readonly Page[]): void {
  const types: string[] = [];
  for (const [index, { shapes }] of pages.entries()) {
    for (const [position, shape] of shapes.entries()) {
      if (shape.kind !== 'chart') continue;
      const name = `chart${types.length + 1}`;
      const rels = relationshipsXml({ package: `../embeddings/${name}.xlsx` });
      parts.set(`ppt/charts/${name}.xml`, DECLARATION + shape.xml);
      parts.set(`ppt/charts/_rels/${name}.xml.rels`, DECLARATION + rels);
      parts.set(`ppt/embeddings/${name}.xlsx`, shape.workbook);
      types.push(`<Override PartName="/ppt/charts/${name}.xml" ContentType="${CHART_TYPE}"/>`);
      relate(
        parts,
        `ppt/slides/slide${index + 1}.xml`,
        `Id="rIdChart${position}" Target="../charts/${name}.xml"`,
        'chart',
      );
    }
  }
  if (types.length > 0) patch(parts, '[Content_Types].xml', '</Types>', `${types.join('')}</Types>`);
}
