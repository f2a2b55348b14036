import type { Block, Slide, Span } from '../../../builders/index.js';

interface Draft {
  rank?: number;
  title?: Span[];
  blocks: Block[];
  notes: string[];
  line?: number;
}

/** Decides where slides start, and which kind each one is. */
export class Outline {
  private current: Draft = { blocks: [], notes: [] };
  private readonly drafts: Draft[] = [this.current];

  /** Starts a slide, unless nothing stands on this one yet: a rule beside a heading is one break. */
  break(): void {
    if (isEmpty(this.current)) return;
    this.current = { blocks: [], notes: [] };
    this.drafts.push(this.current);
  }

  /** Whether the heading became a slide's title. A lesser one does so only at the top of a slide that has none. */
  takeHeading(rank: number, title: Span[], line: number): boolean {
    if (rank <= 2) this.break();
    if (!isEmpty(this.current)) return false;
    if (title.length > 0) Object.assign(this.current, { rank, title, line });
    return true;
  }

  add(block: Block): void {
    this.current.line ??= block.line;
    this.current.blocks.push(block);
  }

  note(text: string): void {
    if (text) this.current.notes.push(text);
  }

  slides(): Slide[] {
    const drafts = this.drafts.filter((draft) => !isEmpty(draft));
    // Notes after the last rule get no slide of their own.
    if (isEmpty(this.current)) drafts.at(-1)?.notes.push(...this.current.notes);
    return drafts.map(({ rank, title, blocks, notes, line }, index) => ({
      layout: rank === 1 && index === 0 ? 'title' : rank === 1 || blocks.length === 0 ? 'section' : 'content',
      title,
      blocks,
      notes: notes.join('\n'),
      line,
    }));
  }
}

function isEmpty({ title, blocks }: Draft): boolean {
  return !title && blocks.length === 0;
}
