import type { Frame } from '../layout/page.js';
import type { Drawing } from './route.js';

/** A diagram on a slide: its drawing is scaled to fill `frame`, which makes its type `size` points. */
export interface DiagramShape {
  kind: 'diagram';
  frame: Frame;
  size: number;
  drawing: Drawing;
}
