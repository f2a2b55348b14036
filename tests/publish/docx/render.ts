import { crc32, deflateSync } from 'node:zlib';
import { digest } from '../../../src/core/index.js';
import { renderDocx } from '../../../src/publish/docx/index.js';
import { docxParts, docxText } from '../../support/docx-text.js';

export async function render(markdown: string, files: Record<string, Buffer> = {}, title = 'Plan') {
  const attachments = Object.entries(files).map(([reference, bytes]) => ({
    reference,
    bytes,
    type: `image/${reference.split('.').at(-1)}`,
    digest: digest(bytes),
  }));
  const content = { title, markdown, text: '', attachments, keys: [], links: [], digest: '' };
  const linkTo = (reference: string) => (reference.includes('shared') ? 'https://docs.example/shared' : undefined);
  const docx = await renderDocx(content, { stamp: 'Internal', linkTo });
  const parts = docxParts(docx.bytes);
  const exported = docxText(docx.bytes);
  const lines = exported.split('\r\n').slice(2).filter(Boolean);
  return { ...docx, parts, exported, lines, xml: parts['word/document.xml'] ?? '' };
}

export function png(width: number, height: number) {
  const chunk = (name: string, data: Buffer) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.alloc(width + 1, 150).fill(0, 0, 1);
  const pixels = deflateSync(Buffer.concat(Array(height).fill(row)));
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  return Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))]);
}
