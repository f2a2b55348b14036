/** How a picture's stored pixels are brought upright: mirrored first, then turned clockwise. */
export interface Turn {
  degrees: number;
  mirrored: boolean;
}

// By EXIF orientation, from 1.
const DEGREES = [0, 0, 180, 180, 270, 90, 90, 270];
const MIRRORED = [2, 4, 5, 7];
const [MARKER, APP1, START_OF_SCAN] = [0xff, 0xe1, 0xda];

export function turnOf(orientation = 1): Turn {
  return { degrees: DEGREES[orientation - 1] ?? 0, mirrored: MIRRORED.includes(orientation) };
}

/** Some viewers obey a JPEG's orientation and some do not. Without its EXIF and XMP segments, all show the same. */
export function withoutExif(jpeg: Buffer): Buffer {
  const kept = [jpeg.subarray(0, 2)];
  let at = 2;
  while (at + 4 <= jpeg.length && jpeg[at] === MARKER && jpeg[at + 1] !== START_OF_SCAN) {
    const end = at + (jpeg[at + 1] === MARKER ? 1 : 2 + jpeg.readUInt16BE(at + 2));
    if (jpeg[at + 1] !== APP1) kept.push(jpeg.subarray(at, end));
    at = end;
  }
  return Buffer.concat([...kept, jpeg.subarray(at)]);
}
