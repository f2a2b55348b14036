const ITEM = String.raw`(?:[#.][\p{L}_][\p{L}\p{N}_:.-]*|-|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s"'{}]+))`;
// Braces around anything else, as in /users/{id}, are the author's text.
const ATTRIBUTES = String.raw`\{ ?${ITEM}(?: +${ITEM})* ?\}`;

/** pandoc's `{#id .class key=value}`, where it may stand. */
export const LEADING_ATTRIBUTES = new RegExp(`^${ATTRIBUTES}`, 'u');
export const TRAILING_ATTRIBUTES = new RegExp(`(?<!\\])${ATTRIBUTES}$`, 'u');
export const BRACKETED_SPAN = new RegExp(String.raw`\[([^[\]]*)\](${ATTRIBUTES})`, 'gu');

/** Whether a division is opened as `::: name` or `::: {.name}`. */
export function hasClass(opening: string, name: string): boolean {
  return new RegExp(String.raw`^${name}$|[{\s]\.${name}[\s}]`, 'i').test(opening);
}

export function widthIn(opening: string): number | undefined {
  return Number(/\bwidth=["']?([\d.]+)%/i.exec(opening)?.[1]) || undefined;
}
