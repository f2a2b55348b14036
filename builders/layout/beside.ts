import type { Block, Columns, Paragraph } from '../content.js';
import { toSpans } from '../text/spans.js';
import { wrap } from '../text/wrap.js';
import { FRAMES, GUTTER, type Sizes } from './page.js';
import { measurePicture } from './picture.js';
import { depthOf } from './prose.js';

// A picture wider than this for its height gains more from the whole width of the slide. With one line of text,
// any that lies on its long side does.
const WIDEST_SHAPE = 2;
const [LEAST_SHARE, MOST_SHARE] = [0.2, 0.56];

/** Text with one picture before or after it, as two columns in the same order. The picture's shape sets their widths. */
export async function sideBySide(blocks: readonly Block[], sizes: Sizes): Promise<Columns | undefined> {
  const [picture, ...others] = blocks.filter(({ kind }) => kind !== 'paragraph');
  const first = picture === blocks[0];
  if (picture?.kind !== 'picture' || others.length > 0 || blocks.length < 2) return undefined;
  if (!first && picture !== blocks.at(-1)) return undefined;
  const { width, height } = await measurePicture(picture);
  const text = blocks.filter((block) => block !== picture);
  if (width / height > (isOneLine(text, sizes) ? 1 : WIDEST_SHAPE)) return undefined;

  const room = FRAMES.content.body;
  const wanted = Math.min(width, (room.h * width) / height) / (room.w - GUTTER);
  const share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, wanted));
  return first
    ? { kind: 'columns', columns: [[picture], text], widths: [share, 1 - share] }
    : { kind: 'columns', columns: [text, [picture]], widths: [1 - share, share] };
}

/** One line under a picture is its caption, and is centred like it. */
export function withCaption(blocks: readonly Block[], sizes: Sizes): readonly Block[] {
  const [picture, ...text] = blocks;
  return picture?.kind === 'picture' && isOneLine(text, sizes) ? [picture, { align: 'center', ...text[0] }] : blocks;
}

function isOneLine(blocks: readonly Block[], { body }: Sizes): blocks is [Paragraph] {
  const [only] = blocks;
  if (blocks.length > 1 || only?.kind !== 'paragraph' || only.quote || depthOf(only) > 0) return false;
  return wrap(toSpans(only.text), body, FRAMES.content.body.w).starts.length === 1;
}
