// What the parser's block rules for slides share.
import type { MarkdownIt } from '../../markdown/index.js';

export type BlockRule = Parameters<MarkdownIt['block']['ruler']['before']>[2];
export type BlockState = Parameters<BlockRule>[0];

export const INTERRUPTS = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };

export function lineAt(state: BlockState, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

export function isCode(state: BlockState, line: number): boolean {
  return (state.sCount[line] ?? 0) - state.blkIndent >= 4;
}

export function push(state: BlockState, type: string, content: string, line: number): void {
  Object.assign(state.push(type, '', 0), { content, map: [line, line + 1], children: type === 'inline' ? [] : null });
  state.line = Math.max(state.line, line + 1);
}
