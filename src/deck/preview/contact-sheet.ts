import { encode } from 'fast-png';

const [LARGEST_THUMBNAIL, LARGEST_SHEET, GAP] = [640, 4000, 12];
const GREY = 0x80;
const CHANNELS = 3;

/** A thumbnail's longer side, in pixels. */
export function thumbnailSize(slides: number): number {
  return Math.min(LARGEST_THUMBNAIL, Math.floor(LARGEST_SHEET / columnsFor(slides)) - GAP);
}

/** Lays PPM pictures of one size out in rows, as a PNG. */
export function contactSheet(thumbnails: readonly Buffer[]): Uint8Array {
  const [, wide = 0, high = 0] = (thumbnails[0]?.toString('latin1', 0, 32) ?? '').split(/\s+/).map(Number);
  const columns = columnsFor(thumbnails.length);
  const width = GAP + columns * (wide + GAP);
  const height = GAP + Math.ceil(thumbnails.length / columns) * (high + GAP);
  const data = Buffer.alloc(width * height * CHANNELS, GREY);
  const stride = wide * CHANNELS;
  for (const [index, thumbnail] of thumbnails.entries()) {
    const pixels = thumbnail.subarray(-stride * high);
    const [x, y] = [GAP + (index % columns) * (wide + GAP), GAP + Math.floor(index / columns) * (high + GAP)];
    for (let row = 0; row < high; row++)
      pixels.copy(data, ((y + row) * width + x) * CHANNELS, row * stride, (row + 1) * stride);
  }
  return encode({ width, height, data, channels: CHANNELS });
}

function columnsFor(slides: number): number {
  return Math.ceil(Math.sqrt(slides));
}
