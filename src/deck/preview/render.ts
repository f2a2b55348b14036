import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { makeFolder, type Run } from '../../core/index.js';
import { NotStarted, runProgram, unzip, zip } from '../../system/index.js';
import { contactSheet, thumbnailSize } from './contact-sheet.js';
import { notDrawn, notInstalled, type Tool, tookTooLong } from './problems.js';

export const CONTACT_SHEET = 'contact-sheet.png';
const PICTURE_SIZE = 1600;
const PROGRAMS: Record<Tool, string[]> = {
  LibreOffice: ['soffice', 'libreoffice', '/Applications/LibreOffice.app/Contents/MacOS/soffice'],
  pdftoppm: ['pdftoppm'],
};
// With hidden slides left out, the pictures' numbers would not be the slides'.
const TO_PDF = 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}';
// A deck may link to pictures on the web, and looking at it should call nobody.
const NO_LINKS =
  '<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Office.Common/Security/Scripting">' +
  '<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop></item></oor:items>';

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
  const cwd = mkdtempSync(join(tmpdir(), 'waybill-preview-'));
  run.onEnd(() => rmSync(cwd, { recursive: true, force: true }));
  const deadline = Date.now() + seconds * 1000;

  async function call(tool: Tool, args: string[]): Promise<string> {
    for (const program of PROGRAMS[tool]) {
      const options = { cwd, env: { ...run.env, TMPDIR: cwd }, timeoutMs: deadline - Date.now() };
      const end = await runProgram(program, args, options).catch((error) => {
        if (!(error instanceof NotStarted)) throw error;
      });
      if (!end) continue;
      const lastWords = end.stderr.trim().split('\n').at(-1) ?? '';
      if (end.timedOut) throw tookTooLong(tool, seconds);
      if (end.code !== 0) throw notDrawn(tool, lastWords);
      return lastWords;
    }
    throw notInstalled(tool);
  }

  async function pages(prefix: string, size: number, ...format: string[]): Promise<Buffer[]> {
    await call('pdftoppm', [...format, '-scale-to', String(size), 'deck.pdf', prefix]);
    const names = readdirSync(cwd).filter((name) => name.startsWith(`${prefix}-`));
    if (names.length !== slides) throw notDrawn('LibreOffice', `it drew ${names.length} of ${slides} slides.`);
    return names.sort().map((name) => readFileSync(join(cwd, name)));
  }

  // With the user's own profile, an open LibreOffice window would take the job over.
  const profile = join(cwd, 'profile');
  makeFolder(join(profile, 'user'));
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), NO_LINKS);
  writeFileSync(join(cwd, 'deck.pptx'), await withFixedArrows(deck));
  const own = `-env:UserInstallation=${pathToFileURL(profile)}`;
  const said = await call('LibreOffice', [own, '--headless', '--convert-to', TO_PDF, 'deck.pptx']);
  if (!existsSync(join(cwd, 'deck.pdf'))) throw notDrawn('LibreOffice', said);

  const pictures = await pages('slide', PICTURE_SIZE, '-png');
  const sheet = contactSheet(await pages('small', thumbnailSize(slides)));
  const named = pictureNames(slides).map((name, index): [string, Uint8Array] => [name, pictures[index] as Buffer]);
  return new Map(named).set(CONTACT_SHEET, sheet);
}

/** LibreOffice routes a glued connector anew, through shapes at times. As a plain shape it is drawn as stored, as PowerPoint does. */
async function withFixedArrows(deck: Buffer): Promise<Buffer> {
  const parts = new Map<string, string | Uint8Array>();
  for (const { name, read } of unzip(deck, 65_535).members) {
    const stored = read();
    const bytes = Buffer.isBuffer(stored) ? stored : await buffer(stored);
    const glued = /^ppt\/slides\/[^/]+\.xml$/.test(name) && bytes.includes('<a:stCxn');
    const unglued = (): string =>
      bytes
        .toString()
        .replace(/<p:cNvCxnSpPr(?:\/>|>.*?<\/p:cNvCxnSpPr>)/gs, '<p:cNvSpPr/>')
        .replaceAll('p:cxnSp>', 'p:sp>')
        .replaceAll('nvCxnSpPr', 'nvSpPr');
    parts.set(name, glued ? unglued() : bytes);
  }
  return zip(parts);
}
