import { documentParser, type Token } from '../../markdown/index.js';

export function escapeHtml(text: string): string {
  return documentParser().utils.escapeHtml(text);
}

/** A token that is rendered as exactly this HTML. */
export function htmlToken(html: string): Token {
  const parser = documentParser();
  const { Token } = new parser.core.State('', parser, {});
  return Object.assign(new Token('html_inline', '', 0), { content: html });
}
