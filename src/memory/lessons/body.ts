// A lesson's body is read line by line and not by the Markdown parser: its parts are wanted as they were typed.
import { type Field, fieldOf } from './fields.js';

export interface Body {
  /** The text under each known heading, else after each known label. */
  parts: Partial<Record<Field, string>>;
  /** The first heading, unless that names a part. */
  title?: string;
  /** All but the title. */
  rest: string;
}

interface Line {
  text: string;
  isCode: boolean;
}

const HEADING = /^ {0,3}(#{1,6})[ \t\u00a0\u3000]+(\S.*)$/;
const LABEL = /^(?:[-*+] +)?(?:\*\*([^*:：]{1,30})(?:\*\*(?: ?[:：]|$)|[:：]\*\*)|([^*:：>]{1,30})[:：])(.*)$/;

/** What `add` writes, if the fix has nothing that could be a heading. It is read several times faster. */
const OWN_LAYOUT = /^\n# (\S.*)\n\n(## Fix\n\n([^#\s][^#]*))$/;

export function readBody(body: string): Body {
  const [, title, rest = '', fix] = OWN_LAYOUT.exec(body) ?? [];
  return title && fix ? { parts: { fix: fix.trim() }, title: title.trim(), rest: rest.trim() } : readAnyBody(body);
}

/** @public Tests hold the quick reading to this one. */
export function readAnyBody(body: string): Body {
  const lines = linesOf(body);
  const parts = { ...labelled(lines), ...headed(lines) };
  const at = lines.findIndex((line) => headingOf(line));
  const first = at < 0 ? undefined : headingOf(lines[at] as Line)?.text;
  const field = fieldOf(first ?? '');
  const title = field && parts[field] && !isBare(lines, at) ? undefined : first;
  return { parts, title, rest: textOf(lines.filter((_, index) => !title || index !== at)) };
}

/** Keeps a line of the user's, such as a shell comment, from being read as a heading or a label. */
export function asText(text: string): string {
  const escaped = linesOf(text).map((line) => (line.isCode ? line.text : line.text.replace(/^( *)(\\*#)/, '$1\\$2')));
  return escaped.join('\n');
}

export function linesOf(text: string): Line[] {
  let fence: string | undefined;
  return text.split('\n').map((line) => {
    const mark = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    const isCode = Boolean(fence ?? mark);
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence)) fence = undefined;
    return { text: line, isCode };
  });
}

function textOf(lines: readonly Line[]): string {
  const texts = lines.map(({ text, isCode }) => (isCode ? text : text.replace(/^( *)\\(\\*#)/, '$1$2')));
  return texts.join('\n').trim();
}

export function headingOf({ text, isCode }: Line): { level: number; text: string } | undefined {
  const match = isCode ? null : HEADING.exec(text);
  return match ? { level: match[1]?.length ?? 0, text: match[2]?.trim() ?? '' } : undefined;
}

/** Whether another heading follows at once, so that this one can only be a title. */
function isBare(lines: readonly Line[], at: number): boolean {
  const next = lines.find(({ text }, index) => index > at && text.trim() !== '');
  return !next || headingOf(next) !== undefined;
}

export function labelOf(text: string): { field: Field; after: string } | undefined {
  const [, bold, plain, after = ''] = LABEL.exec(text) ?? [];
  const field = fieldOf(bold ?? plain ?? '');
  return field && { field, after };
}

/** A section runs to the next known heading, or the next of its own level or above. */
function headed(lines: readonly Line[]): Body['parts'] {
  const sections: { field: Field; level: number; lines: Line[] }[] = [];
  let open: (typeof sections)[number] | undefined;
  for (const line of lines) {
    const heading = headingOf(line);
    // `# Error: no space left` is a title, and `## Fix: free some` a section.
    const label = heading && heading.level > 1 ? labelOf(heading.text) : undefined;
    const field = heading && (label?.field ?? fieldOf(heading.text));
    if (heading && field) {
      open = { field, level: heading.level, lines: [{ text: label?.after ?? '', isCode: true }] };
      sections.push(open);
    } else if (heading && heading.level <= (open?.level ?? 0)) open = undefined;
    else open?.lines.push(line);
  }
  return firstOfEach(sections);
}

/** A label's text runs to the next label or heading. That of a count or a date is its own line. */
function labelled(lines: readonly Line[]): Body['parts'] {
  const sections: { field: Field; lines: Line[] }[] = [];
  let open: Line[] | undefined;
  let inFix = false;
  for (const line of lines) {
    const heading = headingOf(line);
    if (heading) [open, inFix] = [undefined, fieldOf(heading.text) === 'fix'];
    // A fix may well quote `Problem: …` or `count: 5`.
    if (heading || inFix) continue;
    const label = line.isCode ? undefined : labelOf(line.text);
    if (label) {
      const own = [{ text: label.after, isCode: true }];
      sections.push({ field: label.field, lines: own });
      open = ['symptom', 'fix'].includes(label.field) ? own : undefined;
    } else open?.push(line);
  }
  return firstOfEach(sections);
}

function firstOfEach(sections: readonly { field: Field; lines: Line[] }[]): Body['parts'] {
  const filled = sections.map(({ field, lines }) => [field, textOf(lines)]).filter(([, text]) => text);
  return Object.fromEntries(filled.reverse());
}
