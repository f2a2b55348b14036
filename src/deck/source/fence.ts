import type { Block } from '../../../builders/index.js';
import type { Token } from '../../markdown/index.js';
import { readChart } from './chart.js';

/** A fenced or indented block: a chart if it says so, and otherwise code. */
export function readFence(file: string, { type, info, content }: Token, line: number): Block {
  if (/^\s*chart(?:\s|$)/i.test(info)) return readChart(file, info.trim(), content, line);
  const rows = content.split('\n').map((row) => row.trimEnd());
  return { kind: 'code', text: rows.join('\n').trimEnd(), line: type === 'fence' ? line + 1 : line };
}

/** A fence that is never closed runs to the end of the file, and would show the later slides as code. */
export function swallowsSlides({ type, level, map, content }: Token): boolean {
  if (type !== 'fence' || level > 0 || !map) return false;
  const isClosed = map[1] - map[0] > content.replace(/\n$/, '').split('\n').length + 1;
  return !isClosed && /^(?:#{1,2} |---\s*$)/m.test(content);
}
