import type { Block, Paragraph, Slide, Span } from '../../../builders/index.js';
import { type Arranged, arrange, type ReadBlock } from './arrange.js';
import { hasClass, widthIn } from './attributes.js';
import { OpenColumns, picturesInRows, sideBySide } from './columns.js';
import type { Side } from './marp.js';

interface Draft {
  rank?: number;
  title?: Span[];
  blocks: ReadBlock[];
  /** Pictures that stand beside everything else. */
  beside: (Side & { block: Block })[];
  footnotes: Paragraph[];
  notes: string[];
  plain?: boolean;
  line?: number;
}

/** Decides where slides start, which kind each one is, and where on it a block goes. */
export class Outline {
  private current = blank();
  private readonly drafts: Draft[] = [this.current];
  /** For each open division, the columns that it stands in, and whether it opened them. */
  private readonly divisions: { columns?: OpenColumns; opened: boolean }[] = [];
  private readonly dividers: readonly number[];

  /** `dividers` are the ranks of the headings that start a slide. */
  constructor(dividers: readonly number[]) {
    this.dividers = dividers;
  }

  get columns(): OpenColumns | undefined {
    return this.divisions.at(-1)?.columns;
  }

  /** Starts a slide, unless nothing stands on this one yet: a rule beside a heading is one break. */
  break(): void {
    if (isEmpty(this.current) || this.columns) return;
    this.current = blank();
    this.drafts.push(this.current);
  }

  /** Whether the heading became a slide's title. A lesser one does so only at the top of a slide that has none. */
  takeHeading(rank: number, title: Span[], line: number): boolean {
    const isAtTop = (): boolean => !this.current.title && this.current.blocks.length === 0;
    if (this.dividers.includes(rank) && !isAtTop()) this.break();
    if (!isAtTop() || this.columns) return false;
    if (title.length > 0) Object.assign(this.current, { rank, title, line });
    return true;
  }

  /** Whether the division has any effect. Columns inside a column flow on in it. */
  openDivision(opening: string, line: number): boolean {
    const opened = !this.columns && hasClass(opening, 'columns');
    const starts = hasClass(opening, 'column') && this.divisions.at(-1)?.opened === true;
    if (starts) this.columns?.start(widthIn(opening));
    this.divisions.push({ columns: opened ? new OpenColumns(line) : this.columns, opened });
    return opened || starts;
  }

  closeDivision(): void {
    const { columns, opened } = this.divisions.pop() ?? {};
    if (opened) for (const block of columns?.close() ?? []) this.add(block);
  }

  add(block: ReadBlock, side?: Side): void {
    this.current.line ??= block.line;
    if (this.columns) this.columns.add(block);
    else if (side) this.current.beside.push({ ...side, block });
    else this.current.blocks.push(block);
  }

  footnote(paragraph: Paragraph): void {
    this.current.footnotes.push({ ...paragraph, small: true });
  }

  note(text: string): void {
    if (text) this.current.notes.push(text);
  }

  /** The notes of a file that has no slide but the one its front matter makes. */
  get looseNotes(): string {
    return this.drafts.every(isEmpty) ? this.current.notes.join('\n') : '';
  }

  keepPlain(): void {
    this.current.plain = true;
  }

  slides(plain: boolean): Arranged[] {
    const drafts = this.drafts.filter((draft) => !isEmpty(draft));
    // Notes after the last rule get no slide of their own.
    if (isEmpty(this.current)) drafts.at(-1)?.notes.push(...this.current.notes);
    return drafts.map((draft, index) => {
      const { rank, title, footnotes, notes, line } = draft;
      const blocks = [...draft.blocks, ...draft.beside.map(({ block }) => block), ...footnotes];
      const layout = rank === 1 && index === 0 ? 'title' : rank === 1 || blocks.length === 0 ? 'section' : 'content';
      const slide: Slide = { layout, title, blocks, notes: notes.join('\n'), line };
      const kept = plain || draft.plain || layout === 'title';
      const chosen =
        draft.beside.length > 0
          ? besidePictures(draft)
          : kept
            ? undefined
            : (arrange(draft.blocks, rank) ?? picturesInRows(draft.blocks));
      return chosen ? { ...slide, blocks: [...chosen, ...footnotes], plain: slide } : slide;
    });
  }
}

function blank(): Draft {
  return { blocks: [], beside: [], footnotes: [], notes: [] };
}

function isEmpty({ title, blocks, beside, footnotes }: Draft): boolean {
  return !title && blocks.length + beside.length + footnotes.length === 0;
}

function besidePictures({ blocks, beside }: Draft): Block[] | undefined {
  const last = beside.at(-1);
  const pictures = { blocks: beside.map(({ block }) => block), width: last?.width };
  if (!last || blocks.length === 0) return undefined;
  return [sideBySide(last.left ? [pictures, { blocks }] : [{ blocks }, pictures])];
}
