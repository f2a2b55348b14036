import type { Picture } from '../content.js';
import { badPicture } from '../problems.js';
import type { Flow, Setting } from './flow.js';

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
  width: number;
  height: number;
}

export async function measurePicture(picture: Picture): Promise<MeasuredPicture> {
  const { imageSize } = await import('image-size');
  const { data } = picture;
  try {
    const { type = '', width, height } = imageSize(data);
    const known = FORMATS[type];
    const whole = known && Buffer.from(data.buffer, data.byteOffset, data.length).lastIndexOf(known.ending) >= 0;
    if (whole && width && height) return { ...picture, format: known.format, width, height };
  } catch {
    // It is no image at all, which needs the same remedy.
  }
  throw badPicture(picture.line);
}

/** A picture keeps its proportions, and is never drawn larger than a point a pixel. */
export function pictureFlow({ data, format, alt, width, height, line }: MeasuredPicture, { room }: Setting): Flow {
  const tallest = Math.min(height, room.h, (room.w * height) / width);
  const least = Math.min(tallest, room.h * LEAST_SHARE);
  return {
    rowName: 'This image',
    rows: [{ height: least, gap: 0, keepWithNext: false, line }],
    overhead: 0,
    stretch: tallest - least,
    place(_from, _to, frame) {
      const w = (frame.h * width) / height;
      return { kind: 'picture', frame: { ...frame, x: frame.x + (frame.w - w) / 2, w }, data, format, alt };
    },
  };
}
