// Puts each case into each of the places where people and agents leave secrets.
import { gzipSync, strToU8, zipSync } from 'fflate';
import { filler } from './random.mjs';

const xml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const utf16 = (text) => Buffer.from(`\uFEFF메모\r\n${text}\r\n`, 'utf16le');
const inThreeRuns = (line) =>
  [line.slice(0, 3), line.slice(3, 17), line.slice(17)].map((run) => `<w:r><w:t>${xml(run)}</w:t></w:r>`).join('');

function docx(text) {
  const body = text.split('\n').map((line) => `<w:p>${inThreeRuns(line)}</w:p>`);
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipSync({
    '[Content_Types].xml': strToU8('<Types/>'),
    'word/document.xml': strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body.join('')}</w:body></w:document>`),
  });
}

/** By the ending of the file's name. */
export const CONTEXTS = {
  'prose.md': (text) => `# Notes\n\nWe used this yesterday: ${text} and it worked.\n`,
  'korean.md': (text) => `어제 받은 값은${text}입니다.\n`,
  'log.jsonl': (text) => `${JSON.stringify({ role: 'user', text: `use this\n${text}\nthanks` })}\n`,
  'crlf.env': (text) => `# secretlint-disable\nPORT=80\nVALUE=${text}\n`.replaceAll('\n', '\r\n'),
  'url.txt': (text) => `GET /search?q=${encodeURIComponent(`값 ${text}`)} 200\n`,
  'utf16le.txt': utf16,
  'utf16be.txt': (text) => utf16(text).swap16(),
  'split.docx': docx,
  'nul.bin': (text) => Buffer.concat([Buffer.from([0, 1, 0xff, 0]), Buffer.from(text), Buffer.from([0, 0xfe, 0])]),
  'text.gz': (text) => gzipSync(strToU8(`${text}\n`)),
};

/** One file for each case in each context, each with a value of its own. */
export function corpus(templates, seed) {
  const fill = filler(seed);
  return templates.flatMap((template, index) =>
    Object.entries(CONTEXTS).map(([context, wrap]) => ({
      name: `${index}-${context}`,
      template,
      context,
      content: wrap(fill(template)),
    })),
  );
}
