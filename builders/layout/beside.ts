import type { Block, Columns } from '../content.js';
import { FRAMES, GUTTER } from './page.js';
import { measurePicture } from './picture.js';

// A picture wider than this for its height gains more from the whole width of the slide.
const WIDEST_SHAPE = 2;
const [LEAST_SHARE, MOST_SHARE] = [0.2, 0.56];

/** Text with one picture before or after it, as two columns in the same order. The picture's shape sets their widths. */
export async function sideBySide(blocks: readonly Block[]): Promise<Columns | undefined> {
  const [picture, ...others] = blocks.filter(({ kind }) => kind !== 'paragraph');
  const first = picture === blocks[0];
  if (picture?.kind !== 'picture' || others.length > 0 || blocks.length < 2) return undefined;
  if (!first && picture !== blocks.at(-1)) return undefined;
  const { width, height } = await measurePicture(picture);
  if (width / height > WIDEST_SHAPE) return undefined;

  const room = FRAMES.content.body;
  const wanted = Math.min(width, (room.h * width) / height) / (room.w - GUTTER);
  const share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, wanted));
  const text = blocks.filter((block) => block !== picture);
  return first
    ? { kind: 'columns', columns: [[picture], text], widths: [share, 1 - share] }
    : { kind: 'columns', columns: [text, [picture]], widths: [1 - share, share] };
}
