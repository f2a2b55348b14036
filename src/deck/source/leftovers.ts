import type { Run } from '../../core/index.js';
import type { Token } from '../../markdown/index.js';
import { withoutEffect } from '../problems.js';

/** Markup that other tools act on and slides here do not. One warning names all of it. */
export class Leftovers {
  private readonly firstLines = new Map<string, number>();

  add(markup: string, line: number): void {
    const name = markup.replace(/\s+/g, ' ').trim();
    if (name && !this.firstLines.has(name)) this.firstLines.set(name, line);
  }

  /** A line such as `[source]: Gartner` defines a link, and shows nothing unless some text uses it. */
  addUnusedLinks(tokens: readonly Token[], text: string): void {
    const definitions = tokens.filter(({ type }) => type === 'reference_definition');
    if (definitions.length === 0) return;
    const used = new Set(tokens.flatMap(({ children }) => children ?? []).map(({ meta }) => meta?.label));
    const lines = text.split('\n');
    for (const { meta, map } of definitions) {
      if (map && !used.has(meta?.label)) this.add(lines.slice(...map).join(' '), map[0] + 1);
    }
  }

  warn(run: Run, file: string): void {
    const found = [...this.firstLines].sort(([, a], [, b]) => a - b);
    if (found.length > 0) run.warn(withoutEffect(file, found));
  }
}
