import type { Block, Slide, Span } from '../../../builders/index.js';
import { Problem, type Run } from '../../core/index.js';
import type { Token } from '../../markdown/index.js';
import { atLine, extraCells, nestedTooDeep, neverClosed } from '../problems.js';
import { readImage } from './images.js';
import { type ImageReference, readInline } from './inline.js';
import { Outline } from './outline.js';
import { OpenTable } from './table.js';

// The parser drops whatever lies deeper than 100 levels, without a word.
const DEEPEST = 60;

/** Turns the parser's tokens into slides, and collects every fault on the way. */
export class SlideReader {
  readonly faults: Problem[] = [];
  private readonly outline = new Outline();
  /** For each open list, its next marker. */
  private readonly lists: ('bullet' | number)[] = [];
  private marker: 'bullet' | number | undefined;
  private quotes = 0;
  private table: OpenTable | undefined;
  private line = 1;
  private readonly run: Run;
  private readonly file: string;
  private readonly lines: string[];

  constructor(run: Run, file: string, text: string) {
    this.run = run;
    this.file = file;
    this.lines = text.split('\n');
  }

  read(tokens: readonly Token[]): Slide[] {
    for (const [index, token] of tokens.entries()) {
      if (token.map) this.line = token.map[0] + 1;
      if (token.level > DEEPEST) throw nestedTooDeep(this.file, this.line);
      if (token.type === 'inline') this.inline(token, tokens[index - 1]);
      else if (this.table) this.tablePart(token, this.table);
      else this.block(token);
    }
    return this.outline.slides();
  }

  private block(token: Token): void {
    const { line, lists } = this;
    switch (token.type) {
      case 'hr':
        if (token.level === 0) this.outline.break();
        break;
      case 'bullet_list_open':
      case 'ordered_list_open':
        this.placeMarker();
        lists.push(token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : 'bullet');
        break;
      case 'bullet_list_close':
      case 'ordered_list_close':
        lists.pop();
        break;
      case 'list_item_open':
        this.marker = lists.at(-1);
        if (typeof this.marker === 'number') lists[lists.length - 1] = this.marker + 1;
        break;
      case 'list_item_close':
        this.placeMarker();
        break;
      case 'blockquote_open':
      case 'blockquote_close':
        this.quotes += token.nesting;
        break;
      case 'fence':
      case 'code_block':
        this.add({ kind: 'code', text: token.content.trimEnd(), line: token.type === 'fence' ? line + 1 : line });
        break;
      case 'flowchart':
        for (const block of (token.meta as { blocks: Block[] }).blocks) this.add(block);
        break;
      case 'table_open':
        this.table = new OpenTable(line);
        break;
      case 'notes':
        this.outline.note(token.content);
        break;
      case 'ignored':
        this.run.warn(atLine(this.file, line, 'Styles and scripts have no effect on slides, so this one is left out.'));
        break;
      case 'unclosed':
        this.faults.push(neverClosed(this.file, line, token.content));
    }
  }

  private tablePart(token: Token, table: OpenTable): void {
    table.take(token);
    if (token.type === 'tr_close' && table.lostCellsOf(this.lines[this.line - 1] ?? '')) {
      this.faults.push(extraCells(this.file, this.line));
    } else if (token.type === 'table_close') {
      this.table = undefined;
      this.add(table.toBlock());
      for (const image of table.images) this.image(image);
    }
  }

  private inline(token: Token, opener: Token | undefined): void {
    const { pieces, notes } = readInline(token, this.line);
    const text = pieces.flatMap((piece) => (Array.isArray(piece) ? piece : []));
    const images = pieces.filter((piece): piece is ImageReference => !Array.isArray(piece));
    const rank = opener?.type === 'heading_open' ? Number(opener.tag.slice(1)) : undefined;
    if (this.table) {
      this.table.addCell(text, images);
    } else if (rank && opener?.level === 0 && this.outline.takeHeading(rank, text, this.line)) {
      for (const image of images) this.image(image);
    } else {
      for (const piece of pieces) {
        if (!Array.isArray(piece)) this.image(piece);
        else if (piece.length > 0) this.paragraph(piece, rank !== undefined);
      }
    }
    for (const note of notes) this.outline.note(note);
  }

  private paragraph(text: Span[], heading = false): void {
    const { marker, line } = this;
    this.marker = undefined;
    this.outline.add({
      kind: 'paragraph',
      text,
      depth: this.lists.length,
      marker,
      heading,
      quote: this.quotes > 0,
      line,
    });
  }

  /** An item that does not start with text still shows its number. */
  private placeMarker(): void {
    if (typeof this.marker === 'number') this.paragraph([{ text: '\u00a0' }]);
    this.marker = undefined;
  }

  private add(block: Block): void {
    this.placeMarker();
    this.outline.add(block);
  }

  private image(reference: ImageReference): void {
    try {
      this.add(readImage(this.run, this.file, reference));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.faults.push(error);
    }
  }
}
