import { CHANNELS, type Pixels } from './png.js';

const [LARGEST_THUMBNAIL, LARGEST_SHEET, GAP] = [640, 4000, 12];
const GREY = 0x80;

/** A thumbnail's longer side, in pixels. */
export function thumbnailSize(slides: number): number {
  return Math.min(LARGEST_THUMBNAIL, Math.floor(LARGEST_SHEET / columnsFor(slides)) - GAP);
}

/** Lays pictures of one size out in rows. */
export function contactSheet(thumbnails: readonly Pixels[]): Pixels {
  const { width: wide = 0, height: high = 0 } = thumbnails[0] ?? {};
  const columns = columnsFor(thumbnails.length);
  const width = GAP + columns * (wide + GAP);
  const height = GAP + Math.ceil(thumbnails.length / columns) * (high + GAP);
  const data = Buffer.alloc(width * height * CHANNELS, GREY);
  const stride = wide * CHANNELS;
  for (const [index, { data: pixels }] of thumbnails.entries()) {
    const [x, y] = [GAP + (index % columns) * (wide + GAP), GAP + Math.floor(index / columns) * (high + GAP)];
    for (let row = 0; row < high; row++)
      pixels.copy(data, ((y + row) * width + x) * CHANNELS, row * stride, (row + 1) * stride);
  }
  return { width, height, data };
}

function columnsFor(slides: number): number {
  return Math.ceil(Math.sqrt(slides));
}
