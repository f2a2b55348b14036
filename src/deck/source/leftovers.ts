import type { Run } from '../../core/index.js';
import { withoutEffect } from '../problems.js';

/** Markup that other tools act on and slides here do not. One warning names all of it. */
export class Leftovers {
  private readonly firstLines = new Map<string, number>();

  add(markup: string, line: number): void {
    const name = markup.replace(/\s+/g, ' ').trim();
    if (name && !this.firstLines.has(name)) this.firstLines.set(name, line);
  }

  warn(run: Run, file: string): void {
    const found = [...this.firstLines].sort(([, a], [, b]) => a - b);
    if (found.length > 0) run.warn(withoutEffect(file, found));
  }
}
