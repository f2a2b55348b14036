const ITEM = String.raw`(?:[#.][\p{L}_][\p{L}\p{N}_:.-]*|-|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s"'{}]+))`;
// Braces around anything else, as in /users/{id}, are the author's text.
const ATTRIBUTES = String.raw`\{ ?${ITEM}(?: +${ITEM})* ?\}`;

let patterns: Record<'leading' | 'trailing' | 'span', RegExp> | undefined;

/** pandoc's `{#id .class key=value}`, where it may stand. Classes of letters are slow to make, and most decks need none. */
export function attributePatterns(): NonNullable<typeof patterns> {
  patterns ??= {
    leading: new RegExp(`^${ATTRIBUTES}`, 'u'),
    trailing: new RegExp(`(?<!\\])${ATTRIBUTES}$`, 'u'),
    span: new RegExp(String.raw`\[([^[\]]*)\](${ATTRIBUTES})`, 'gu'),
  };
  return patterns;
}

/** Whether a division is opened as `::: name` or `::: {.name}`. */
export function hasClass(opening: string, name: string): boolean {
  return new RegExp(String.raw`^${name}$|[{\s]\.${name}[\s}]`, 'i').test(opening);
}

export function widthIn(opening: string): number | undefined {
  return Number(/\bwidth=["']?([\d.]+)%/i.exec(opening)?.[1]) || undefined;
}
