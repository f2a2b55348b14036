import { type Line, runsOf, type Span, STYLES, type Style, textOf } from './lines.js';

/** The characters on either side of a marked stretch: a space at the ends of a line, nothing where a mark may be. */
export type Around = [before: string, after: string];

/** How one dialect spells each thing. Only `mark`, `line` and `paragraph` are given text that is already escaped. */
export interface Syntax {
  /** Whether it can show a code block in a fixed-width font. */
  monospace: boolean;
  /** Gives the escape for the text of one line. */
  escaper(line: Span[]): (text: string) => string;
  mark(style: Style, inner: string, around: Around): string;
  /** Undefined if it cannot be shown as code. */
  code(text: string, around: Around): string | undefined;
  /** `apart` says that nothing touches a bare address that could be taken for more of it. */
  link(span: Span & { href: string }, apart: boolean): string;
  block(lines: string[], language: string): string;
  line?(written: string): string;
  paragraph(lines: string[], quoted: boolean): string;
  /** What stands between paragraphs, if not a blank line. */
  between?: string;
}

export function write(lines: Line[], syntax: Syntax): string {
  const paragraphs: [Line, ...Line[]][] = [];
  for (const line of lines) {
    const last = paragraphs.at(-1);
    if (last && !line.gap && last[0].block === line.block && !last[0].quoted === !line.quoted) last.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs
    .map((paragraph) => {
      const [{ block, quoted = false }] = paragraph;
      return block
        ? syntax.block(
            paragraph.map(({ spans }) => textOf(spans)),
            block.language,
          )
        : syntax.paragraph(
            paragraph.map((line) => writeLine(line, syntax)),
            quoted,
          );
    })
    .join(syntax.between ?? '\n\n');
}

function writeLine({ spans, lead = '' }: Line, syntax: Syntax): string {
  const asText = syntax.escaper(spans);
  const writeSpan = (span: Span, around: Around): string => {
    const { text, href, code, styles } = span;
    const apart = styles.length === 0 && /^[\s(]$/.test(around[0]) && /^[\s.,;:!?)]$/.test(around[1]);
    if (href) return syntax.link({ ...span, href }, Boolean(span.bare) && apart);
    return (code && text.trim() ? syntax.code(text, around) : undefined) ?? asText(text);
  };
  const writeRun = (run: Span[], depth: number, outside: Around): string => {
    if (run.length === 1 && run[0]?.styles.length === 0) return writeSpan(run[0], outside);
    const style = STYLES[depth];
    const groups = style ? runsOf(run, ({ styles }) => styles.includes(style)) : run.map((span) => [span]);
    const written = groups.map((group, index) => {
      const first = group[0] as Span;
      const around: Around = [
        index === 0 ? outside[0] : edge(groups[index - 1]?.at(-1), first, -1),
        index === groups.length - 1 ? outside[1] : edge(groups[index + 1]?.[0], group.at(-1) as Span, 0),
      ];
      if (!style) return writeSpan(first, around);
      if (!first.styles.includes(style)) return writeRun(group, depth + 1, around);
      const [left, core, right] = trimmed(group);
      if (core.length === 0) return left;
      const inner = writeRun(core, depth + 1, ['', '']);
      return left + syntax.mark(style, inner, [left ? ' ' : around[0], right ? ' ' : around[1]]) + right;
    });
    return written.join('');
  };
  const written = lead + writeRun(spans, 0, [' ', ' ']);
  return syntax.line?.(written) ?? written;
}

function edge(neighbour: Span | undefined, span: Span, at: 0 | -1): string {
  const isText = neighbour && !neighbour.code && !neighbour.href;
  return isText && neighbour.styles.every((style) => span.styles.includes(style)) ? (neighbour.text.at(at) ?? '') : '';
}

/** A mark works only if it touches its text, so spaces at the ends stay outside. */
function trimmed(spans: Span[]): [left: string, core: Span[], right: string] {
  const text = textOf(spans);
  const from = text.length - text.trimStart().length;
  const to = Math.max(from, text.trimEnd().length);
  const core: Span[] = [];
  let start = 0;
  for (const span of spans) {
    const kept = span.text.slice(Math.max(0, from - start), Math.max(0, to - start));
    if (kept) core.push(kept === span.text ? span : { ...span, text: kept });
    start += span.text.length;
  }
  return [text.slice(0, from), core, text.slice(to)];
}

export function quotedLines(lines: string[], quoted: boolean): string {
  return lines.map((line) => (quoted ? `> ${line}` : line)).join('\n');
}

export function escapeAngles(text: string): string {
  return text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
}

/** For where spaces would collapse, or indent a line into code. */
export function keepSpaces(text: string): string {
  return text.replace(/^[ \t]+| {2,}/g, (spaces) => '\u00a0'.repeat(spaces.replace(/\t/g, '    ').length));
}
