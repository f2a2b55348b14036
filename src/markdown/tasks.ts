import type { MarkdownIt, StateCore } from 'markdown-it';

const BOX = /^\[([ xX])\](?:[ \t]+|$)/;

/** A list item that starts with `[ ]` or `[x]` has a `task_box` as its first inline token, with `meta.checked`. */
export function tasks(parser: MarkdownIt): void {
  parser.core.ruler.before('inline', 'tasks', markTasks);
  parser.renderer.rules.task_box = (tokens, index) =>
    `<input type="checkbox" disabled${tokens[index]?.meta?.checked ? ' checked' : ''}> `;
}

function markTasks({ tokens, Token }: StateCore): void {
  for (const [index, item] of tokens.entries()) {
    if (item.type !== 'list_item_open' || tokens[index + 1]?.type !== 'paragraph_open') continue;
    const text = tokens[index + 2];
    const box = text && BOX.exec(text.content);
    if (!box) continue;
    item.attrSet('class', 'task');
    text.content = text.content.slice(box[0].length);
    text.children = [Object.assign(new Token('task_box', 'input', 0), { meta: { checked: box[1] !== ' ' } })];
  }
}
