import { escapeXml, fill, hundredths } from '../pptx/xml.js';
import { languageOf } from '../text/language.js';

const TYPE = `${fill('text')}<a:latin typeface="+mn-lt"/><a:ea typeface="+mn-ea"/>`;

/** Most of a chart's elements hold one value. They are written in the order given, which the schema fixes. */
export function values(elements: Record<string, string | number>): string {
  return Object.entries(elements)
    .map(([name, value]) => `<c:${name} val="${value}"/>`)
    .join('');
}

/** Text is kept level: a viewer would otherwise slant labels as it sees fit. */
export function textStyleXml(size: number): string {
  return `<c:txPr><a:bodyPr rot="0" vert="horz"/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="${hundredths(size)}" b="0">${TYPE}</a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>`;
}

export function titleXml(text: string | undefined, size: number, role: 'chart' | 'across' | 'upright'): string {
  if (!text) return '';
  const style = `sz="${hundredths(size)}" b="${role === 'chart' ? 1 : 0}"`;
  return (
    `<c:title><c:tx><c:rich><a:bodyPr rot="${role === 'upright' ? -5400000 : 0}" vert="horz"/><a:lstStyle/><a:p><a:pPr><a:defRPr ${style}/></a:pPr>` +
    `<a:r><a:rPr lang="${languageOf(text)}" ${style}>${TYPE}</a:rPr><a:t>${escapeXml(text)}</a:t></a:r></a:p></c:rich></c:tx>${values({ overlay: 0 })}</c:title>`
  );
}

export function numberFormatXml(code: string): string {
  return `<c:numFmt formatCode="${escapeXml(code)}" sourceLinked="0"/>`;
}
