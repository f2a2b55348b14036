import type { Paragraph } from '../../../builders/index.js';
import type { Token } from '../../markdown/index.js';

type Marker = NonNullable<Paragraph['marker']>;

/** The lists that the reader stands in. */
export class OpenLists {
  /** For each, its next marker. */
  private readonly next: Marker[] = [];
  private waiting: Marker | undefined;

  get depth(): number {
    return this.next.length;
  }

  take(token: Token): void {
    const { next } = this;
    if (token.type.endsWith('_list_close')) next.pop();
    if (token.type.endsWith('_list_open'))
      next.push(token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : 'bullet');
    if (token.type !== 'list_item_open') return;
    this.waiting = next.at(-1);
    if (typeof this.waiting === 'number') next[next.length - 1] = this.waiting + 1;
  }

  /** A task's box takes the place of its bullet, and follows its number. */
  takeBox({ children }: Token): void {
    const box = children?.[0];
    if (box?.type !== 'task_box') return;
    if (this.waiting === 'bullet') this.waiting = box.meta?.checked ? 'done' : 'todo';
    else box.content = box.meta?.checked ? '☑ ' : '☐ ';
  }

  /** An item's marker goes to the first thing in it. */
  takeMarker(): Marker | undefined {
    const marker = this.waiting;
    this.waiting = undefined;
    return marker;
  }
}
