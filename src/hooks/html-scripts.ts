import { readFileSync, statSync } from 'node:fs';
import { parse as parseScript, tokTypes } from 'acorn';
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, html, parse as parsePage } from 'parse5';
import { type Span, templateExplains, withoutServerScripts } from './html-templates.js';

type Element = DefaultTreeAdapterTypes.Element;

interface Script {
  code: string;
  /** Where the code starts in the page. */
  line: number;
  column: number;
  sourceType: 'script' | 'module';
}

const MAX_BYTES = 5 * 1024 * 1024;
const MAX_ERRORS = 5;
/** Each tag takes time in proportion to its depth. */
const MAX_DEPTH = 1000;
const JAVASCRIPT =
  /^(?:|(?:text|application)\/(?:x-)?(?:java|ecma)script|text\/(?:javascript1\.[0-5]|jscript|livescript))$/;
const INERT_TOKENS = new Set([tokTypes.string, tokTypes.template, tokTypes.regexp]);

/** The syntax errors in a saved page's inline scripts, as `PATH:LINE:COLUMN: message`. Nothing is run. */
export function scriptErrorsIn(path: string): string[] {
  const errors: string[] = [];
  for (const script of scriptsIn(path)) {
    const error = syntaxError(script);
    if (error) errors.push(`${path}:${error}`);
    if (errors.length === MAX_ERRORS) break;
  }
  return errors;
}

function scriptsIn(path: string): Script[] {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) return [];
    const bytes = readFileSync(path);
    const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
    const page = withoutServerScripts(new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n'));
    return /<script/i.test(page) ? scriptElements(page).flatMap((element) => inlineScript(element, page) ?? []) : [];
  } catch {
    // A page that cannot be read is not known to be wrong.
    return [];
  }
}

/** In document order. The content of a `<template>` is not among its children, and so is left out. */
function scriptElements(page: string): Element[] {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(): void {
      if (++depth > MAX_DEPTH) throw new RangeError('The page is nested too deeply.');
    },
    onItemPop(): void {
      depth--;
    },
  };
  const within = (parent: DefaultTreeAdapterTypes.ParentNode): Element[] =>
    parent.childNodes
      .filter(defaultTreeAdapter.isElementNode)
      .flatMap((element) => (element.tagName === 'script' ? [element] : within(element)));
  return within(parsePage(page, { sourceCodeLocationInfo: true, treeAdapter }));
}

function inlineScript(element: Element, page: string): Script | undefined {
  const attributes = new Map(element.attrs.map(({ name, value }) => [name, value]));
  const isSvg = element.namespaceURI === html.NS.SVG;
  const language = attributes.get('language');
  const type = (attributes.get('type') ?? (language ? `text/${language}` : '')).trim().toLowerCase();
  const { startTag, endTag } = element.sourceCodeLocation ?? {};
  if (!startTag || attributes.has(isSvg ? 'href' : 'src')) return undefined;
  if (type !== 'module' && !JAVASCRIPT.test(type)) return undefined;
  // Server-side code among the attributes may hide a type, or end the tag early.
  if (/[}>](?:type|src)=|<[%?]/.test(page.slice(startTag.startOffset, startTag.endOffset).replace(/"[^"]*"/g, '')))
    return undefined;

  let code = element.childNodes
    .filter(defaultTreeAdapter.isTextNode)
    .map(({ value }) => value)
    .join('');
  if (isSvg && endTag) {
    // Blanks in place of the CDATA marks keep the columns.
    const written = page.slice(startTag.endOffset, endTag.startOffset);
    const marks = /<!\[CDATA\[|\]\]>/g;
    if (written.replace(marks, '') === code) code = written.replace(marks, (mark) => ' '.repeat(mark.length));
  }
  return { code, line: startTag.endLine, column: startTag.endCol, sourceType: type === 'module' ? type : 'script' };
}

/** `LINE:COLUMN: message`, counted from 1 in the page. */
function syntaxError({ code, line, column, sourceType }: Script): string | undefined {
  const inert: Span[] = [];
  try {
    parseScript(code, {
      ecmaVersion: 'latest',
      sourceType,
      onToken: (token) => INERT_TOKENS.has(token.type) && inert.push(token),
      onComment: (_isBlock, _text, start, end) => inert.push({ start, end }),
    });
    return undefined;
  } catch (error) {
    const { message, pos, raisedAt } = error as SyntaxError & { pos?: number; raisedAt: number };
    if (pos === undefined || message.startsWith('Not enough stack')) return undefined;
    if (templateExplains(code, Math.max(pos, raisedAt), inert)) return undefined;
    // Counted here, because acorn also ends a line at U+2028 and an editor does not.
    const lines = code.slice(0, pos).split('\n');
    const offset = lines.at(-1)?.length ?? 0;
    const reason = message.replace(/ \(\d+:\d+\)$/, '').slice(0, 200);
    return `${line + lines.length - 1}:${offset + (lines.length === 1 ? column : 1)}: ${reason}`;
  }
}
