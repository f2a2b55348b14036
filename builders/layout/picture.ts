import type { Picture } from '../content.js';
import { badPicture } from '../problems.js';
import { type Turn, turnOf, withoutExif } from './exif.js';
import type { Flow, Setting } from './flow.js';
import type { Frame, PictureShape } from './page.js';

/** How a file of each format ends. One that was cut short still has a header that reads well. */
const FORMATS: Record<string, { format: string; ending: Buffer }> = {
  png: { format: 'png', ending: Buffer.from('IEND') },
  jpg: { format: 'jpeg', ending: Buffer.from([0xff, 0xd9]) },
  gif: { format: 'gif', ending: Buffer.from([0x00, 0x3b]) },
};
// Text beside it may squeeze a picture to this share of the room, and no further.
const LEAST_SHARE = 0.55;

export interface MeasuredPicture extends Picture {
  format: string;
  turn: Turn;
  /** In pixels, once it is upright. */
  width: number;
  height: number;
}

export async function measurePicture(picture: Picture): Promise<MeasuredPicture> {
  const { imageSize } = await import('image-size');
  try {
    const file = Buffer.from(picture.data.buffer, picture.data.byteOffset, picture.data.length);
    const { type = '', width, height, orientation } = imageSize(file);
    const known = FORMATS[type];
    // The thumbnail in a photograph's EXIF has an ending of its own, so that goes first.
    const data = type === 'jpg' ? withoutExif(file) : file;
    if (known && data.lastIndexOf(known.ending) >= 0 && width && height) {
      const turn = turnOf(orientation);
      const upright = turn.degrees % 180 ? { width: height, height: width } : { width, height };
      return { ...picture, data, format: known.format, turn, ...upright };
    }
  } catch {
    // It is no image at all, which needs the same remedy.
  }
  throw badPicture(picture.line);
}

/** A picture keeps its proportions, and is never drawn larger than a point a pixel. */
export function pictureFlow(picture: MeasuredPicture, { room }: Setting): Flow {
  const { width, height, line } = picture;
  const tallest = Math.min(height, room.h, (room.w * height) / width);
  const least = Math.min(tallest, room.h * LEAST_SHARE);
  return {
    rowName: 'This image',
    rows: [{ height: least, gap: 0, keepWithNext: false, line }],
    overhead: 0,
    stretch: tallest - least,
    centred: true,
    place: (_from, _to, frame) => pictureShape(picture, frame),
  };
}

/** As large as the frame allows, in its middle. */
export function pictureShape({ data, format, alt, turn, width, height }: MeasuredPicture, room: Frame): PictureShape {
  const scale = Math.min(room.w / width, room.h / height);
  const [w, h] = [width * scale, height * scale];
  const frame = { x: room.x + (room.w - w) / 2, y: room.y + (room.h - h) / 2, w, h };
  return { kind: 'picture', frame, data, format, alt, turn };
}
