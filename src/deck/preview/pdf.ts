// Has LibreOffice draw a deck, as nearly as it can be made to, the way PowerPoint would.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { languageOf } from '../../../builders/text/index.js';
import { zip } from '../../system/index.js';
import { decode, membersOf } from '../check/members.js';
import { notDrawn } from './problems.js';
import type { Workshop } from './programs.js';

export const PDF = 'deck.pdf';
// With hidden slides left out, the pictures' numbers would not be the slides'.
const TO_PDF = 'pdf:impress_pdf_Export:{"ExportHiddenSlides":{"type":"boolean","value":"true"}}';
const SLIDE = /^ppt\/slides\/[^/]+\.xml$/;

export async function writePdf({ folder, call }: Workshop, deck: Buffer): Promise<void> {
  const parts = new Map<string, string | Uint8Array>();
  let language = 'en-US';
  for (const { name, read } of membersOf(deck)) {
    const content = await read();
    const slide = SLIDE.test(name) ? decode(content) : '';
    if (language === 'en-US') language = languageOf(slide);
    parts.set(name, slide.includes('<p:cxnSp') ? withFixedArrows(slide) : content);
  }
  writeFileSync(join(folder, 'deck.pptx'), zip(parts));

  // With the user's own profile, an open LibreOffice window would take the job over.
  const profile = join(folder, 'profile');
  mkdirSync(join(profile, 'user'), { recursive: true });
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), settingsFor(language));
  const own = `-env:UserInstallation=${pathToFileURL(profile)}`;
  const said = await call('LibreOffice', [own, '--headless', '--convert-to', TO_PDF, 'deck.pptx']);
  if (!existsSync(join(folder, PDF))) throw notDrawn('LibreOffice', said);
}

function settingsFor(language: string): string {
  const setting = (path: string, name: string, value: string): string =>
    `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`;
  // A deck may link to pictures on the web, and looking at it should call nobody.
  const noLinks = setting('Office.Common/Security/Scripting', 'BlockUntrustedRefererLinks', 'true');
  // Unless its locale is Korean or Japanese, LibreOffice opens a gap where those scripts meet digits or Latin letters.
  const locale = language === 'en-US' ? '' : setting('Setup/L10N', 'ooSetupSystemLocale', language);
  return `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${noLinks}${locale}</oor:items>`;
}

/** LibreOffice routes a connector anew, through shapes at times. As a plain shape it is drawn as stored. */
function withFixedArrows(slide: string): string {
  return slide
    .replace(/<p:cNvCxnSpPr(?:\s*\/>|>.*?<\/p:cNvCxnSpPr>)/gs, '<p:cNvSpPr/>')
    .replace(/(?<=<\/?p:)cxnSp\b/g, 'sp')
    .replace(/(?<=<\/?p:)nvCxnSpPr\b/g, 'nvSpPr');
}
