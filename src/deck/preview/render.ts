import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import type { Run } from '../../core/index.js';
import { contactSheet, thumbnailSize } from './contact-sheet.js';
import { PDF, writePdf } from './pdf.js';
import { type Pixels, readPpm, toPng } from './png.js';
import { cutShort, notDrawn } from './problems.js';
import { openWorkshop, type Workshop } from './programs.js';

export const CONTACT_SHEET = 'contact-sheet.png';
const PICTURE_SIZE = 1600;
// A slide is 4 MB until it is packed, so only some are drawn at a time.
const [BATCH, MOST_AT_ONCE] = [8, 4];

export function pictureNames(slides: number): string[] {
  const digits = Math.max(2, String(slides).length);
  return Array.from({ length: slides }, (_, index) => `slide-${String(index + 1).padStart(digits, '0')}.png`);
}

/** A picture of each slide and a contact sheet, by file name. */
export async function render(
  run: Run,
  deck: Buffer,
  slides: number,
  seconds: number,
): Promise<Map<string, Uint8Array>> {
  const workshop = openWorkshop(run, seconds);
  await writePdf(workshop, deck);
  const thumbnails = await draw(workshop, 'small', ['-scale-to', String(thumbnailSize(slides))]);
  if (thumbnails.length !== slides) throw notDrawn('LibreOffice', `it drew ${thumbnails.length} of ${slides} slides.`);
  const pictures = new Map([[CONTACT_SHEET, await toPng(contactSheet(thumbnails.map(take)))]]);

  const names = pictureNames(slides);
  async function drawFrom(start: number): Promise<void> {
    const range = ['-f', String(start + 1), '-l', String(start + BATCH)];
    const files = await draw(workshop, `from${start}`, [...range, '-scale-to', String(PICTURE_SIZE)]);
    for (const [index, file] of files.entries()) pictures.set(names[start + index] as string, await toPng(take(file)));
    run.progress({ label: 'drawing', done: pictures.size - 1, total: slides });
  }
  const starts = Array.from({ length: Math.ceil(slides / BATCH) }, (_, batch) => batch * BATCH);
  await pMap(starts, drawFrom, { concurrency: Math.min(MOST_AT_ONCE, availableParallelism()) });
  return new Map([...names, CONTACT_SHEET].map((name) => [name, pictures.get(name) as Buffer]));
}

/** The files that pdftoppm wrote, in order. */
async function draw({ folder, call }: Workshop, prefix: string, flags: string[]): Promise<string[]> {
  await call('pdftoppm', [...flags, PDF, prefix]);
  const names = readdirSync(folder).filter((name) => name.startsWith(`${prefix}-`));
  return names.sort().map((name) => join(folder, name));
}

function take(file: string): Pixels {
  const pixels = readPpm(readFileSync(file));
  rmSync(file);
  // pdftoppm does not notice a full disk.
  if (!pixels) throw cutShort(file);
  return pixels;
}
