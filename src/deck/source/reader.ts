import type { Block, Paragraph, Span } from '../../../builders/index.js';
import { Problem, type Run } from '../../core/index.js';
import type { Token } from '../../markdown/index.js';
import { atLine, extraCells, nestedTooDeep, neverClosed } from '../problems.js';
import { readFence, swallowsSlides } from './fence.js';
import { readImage } from './images.js';
import { type ImageReference, readInline } from './inline.js';
import type { Leftovers } from './leftovers.js';
import { OpenLists } from './lists.js';
import { imageOptions, type Side } from './marp.js';
import { spansOfLine } from './meta.js';
import type { Outline } from './outline.js';
import { OpenTable } from './table.js';

// The parser drops whatever lies deeper than 100 levels, without a word.
const DEEPEST = 60;

interface Reading {
  run: Run;
  file: string;
  text: string;
  outline: Outline;
  leftovers: Leftovers;
}

/** Fills the outline from the parser's tokens, and collects every fault on the way. */
export class SlideReader {
  readonly faults: Problem[] = [];
  private readonly outline: Outline;
  private readonly leftovers: Leftovers;
  private readonly lists = new OpenLists();
  private quotes = 0;
  private table: OpenTable | undefined;
  private line = 1;
  private readonly run: Run;
  private readonly file: string;
  private readonly lines: string[];

  constructor({ run, file, text, outline, leftovers }: Reading) {
    this.outline = outline;
    this.leftovers = leftovers;
    this.run = run;
    this.file = file;
    this.lines = text.split('\n');
  }

  read(tokens: readonly Token[]): void {
    for (const [index, token] of tokens.entries()) {
      if (token.map) this.line = token.map[0] + 1;
      if (token.level > DEEPEST) throw nestedTooDeep(this.file, this.line);
      if (token.type === 'inline') this.inline(token, tokens[index - 1]);
      else if (this.table) this.tablePart(token, this.table);
      else this.block(token);
    }
    if (this.outline.columns) this.faults.push(neverClosed(this.file, this.outline.columns.line, ':::'));
  }

  private block(token: Token): void {
    const { line, outline } = this;
    if (/_list_open$|^list_item_close$/.test(token.type)) this.placeMarker();
    this.lists.take(token);
    switch (token.type) {
      case 'hr':
        if (token.level === 0) outline.break();
        break;
      case 'blockquote_open':
      case 'blockquote_close':
        this.quotes += token.nesting;
        break;
      case 'fence':
      case 'code_block':
        if (swallowsSlides(token)) this.faults.push(neverClosed(this.file, line, token.markup));
        else this.attempt(() => readFence(this.file, token, line));
        break;
      case 'flowchart':
        for (const block of (token.meta as { blocks: Block[] }).blocks) this.add(block);
        break;
      case 'table_open':
        this.table = new OpenTable(line);
        break;
      case 'notes':
      case 'comment':
        if (/^layout: *plain$/i.test(token.content)) outline.keepPlain();
        else outline.note(token.content);
        break;
      case 'footer':
        outline.footnote({ kind: 'paragraph', text: spansOfLine(token.content, line, this.leftovers), line });
        break;
      case 'division':
        if (!token.content) outline.closeDivision();
        else if (!outline.openDivision(token.content, line)) this.leftovers.add(`::: ${token.content}`, line);
        break;
      case 'pause':
        this.leftovers.add('. . .', line);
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
    const { line, outline } = this;
    const rank = opener?.type === 'heading_open' ? Number(opener.tag.slice(1)) : undefined;
    this.lists.takeBox(token);
    const { pieces, notes, unused } = readInline(token, line, rank !== undefined);
    const text = pieces.flatMap((piece) => (Array.isArray(piece) ? piece : []));
    const images = pieces.filter((piece): piece is ImageReference => !Array.isArray(piece));
    if (opener?.type === 'footnote') {
      outline.footnote({ kind: 'paragraph', text, line });
      for (const image of images) this.image(image);
    } else if (this.table) {
      this.table.addCell(text, images);
    } else if (rank && opener?.level === 0 && outline.takeHeading(rank, text, line)) {
      for (const image of images) this.image(image);
    } else {
      for (const piece of pieces) {
        if (!Array.isArray(piece)) this.image(piece);
        else if (piece.length > 0) this.paragraph(piece, opener?.type, rank);
      }
    }
    for (const note of notes) outline.note(note);
    for (const markup of unused) this.leftovers.add(markup, line);
  }

  private paragraph(
    text: Span[],
    role?: string,
    rank?: number,
    marker: Paragraph['marker'] = this.lists.takeMarker(),
  ): void {
    this.outline.add({
      kind: 'paragraph',
      text: role === 'term' ? text.map((span) => ({ ...span, bold: true })) : text,
      depth: this.lists.depth + (role === 'definition' ? 1 : 0),
      marker,
      heading: rank !== undefined,
      rank,
      quote: this.quotes > 0,
      line: this.line,
    });
  }

  /** An item that does not start with text still shows its number. */
  private placeMarker(): void {
    const marker = this.lists.takeMarker();
    if (typeof marker === 'number') this.paragraph([{ text: '\u00a0' }], undefined, undefined, marker);
  }

  private add(block: Block, side?: Side): void {
    this.placeMarker();
    this.outline.add(block, side);
  }

  private image(reference: ImageReference): void {
    const { alt, side, unused } = imageOptions(reference.alt);
    if (unused.length > 0) this.leftovers.add(`![${unused.join(' ')}]`, reference.line);
    this.attempt(() => readImage(this.run, this.file, { ...reference, alt }), side);
  }

  private attempt(read: () => Block, side?: Side): void {
    try {
      this.add(read(), side);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.faults.push(error);
    }
  }
}
