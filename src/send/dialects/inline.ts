import type { Token } from '../../markdown/index.js';
import { restoreSigns } from './as-typed.js';
import { runsOf, type Span, STYLES, type Style, spansOf, textOf } from './lines.js';

const STYLE_OF_TAG: Record<string, Style> = { strong: 'bold', em: 'italic', s: 'strike' };

/** The spans of each line of a paragraph, heading or cell. */
export function readInline(tokens: Token[], bold: boolean): Span[][] {
  restoreSigns(tokens);
  const lines: Span[][] = [[]];
  const depth = { bold: Number(bold), italic: 0, strike: 0 };
  let link: { opener: Token; label: Token[] } | undefined;
  for (const token of tokens) {
    const line = lines.at(-1) as Span[];
    const styles = STYLES.filter((name) => depth[name] > 0);
    const style = STYLE_OF_TAG[token.tag];
    if (link && token.type === 'link_close') {
      line.push(...linkSpans(link.opener, link.label, styles));
      link = undefined;
    } else if (link) link.label.push(token);
    else if (token.type === 'link_open') link = { opener: token, label: [] };
    else if (token.type === 'image') line.push(...linkSpans(token, token.children ?? [], styles));
    else if (token.tag === 'br') lines.push([]);
    else if (token.type === 'code_inline') line.push({ text: token.content, styles, code: true });
    else if (style && token.type !== 'text') depth[style] += token.nesting;
    else if (token.content) line.push({ text: token.content.replace(/[\r\n]/g, ' '), styles });
  }
  return lines.map(joinTexts);
}

function joinTexts(spans: Span[]): Span[] {
  return runsOf(spans, (span) => (span.href ? span : `${span.code} ${span.styles}`)).flatMap((run) => {
    const [first] = run;
    return first.href || first.code ? { ...first, text: textOf(run) } : spansOf(textOf(run), first.styles);
  });
}

function linkSpans(opener: Token, label: Token[], styles: Style[]): Span[] {
  const href = String(opener.attrGet('href') ?? opener.attrGet('src') ?? '');
  const title = String(opener.attrGet('title') ?? '').replace(/\s+/g, ' ');
  const text = labelOf(label).trim() || href;
  return [{ text, styles, ...(href && { href }) }, ...(title ? [{ text: ` (${title})`, styles }] : [])];
}

function labelOf(tokens: Token[]): string {
  restoreSigns(tokens);
  return tokens
    .map(({ tag, children, content }) => (tag === 'br' ? ' ' : children ? labelOf(children) : content))
    .join('')
    .replace(/[\r\n]/g, ' ');
}
