import type { Paragraph, Span } from './content.js';

/** An array among the items is a list inside the item before it. */
export type ListItems = readonly (string | Span | ListItems)[];

export function bullets(items: ListItems): Paragraph[] {
  return list(items, 1, false);
}

export function numbered(items: ListItems): Paragraph[] {
  return list(items, 1, true);
}

function list(items: ListItems, depth: number, counting: boolean): Paragraph[] {
  let number = 0;
  return items.flatMap((item) =>
    typeof item === 'string' || 'text' in item
      ? [{ kind: 'paragraph', text: [item], depth, marker: counting ? ++number : 'bullet' }]
      : list(item, depth + 1, counting),
  );
}
