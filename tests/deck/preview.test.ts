import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { buildDeck } from '../../builders/index.js';
import { filesUnder, scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';

const canDraw = needs('soffice', 'libreoffice') && needs('pdftoppm');
const SLOW = 90_000;

test.skipIf(!canDraw)('a preview is drawn once, and replaces its own pictures only', { timeout: SLOW }, async () => {
  const { write, waybill, dir } = scratchHome();
  write({ 'talk.md': '## 하나\na\n## Two\nb\n## Three\nc\n', 'talk.preview/slide-09.png': 'mine' });
  const [item] = (await waybill('deck', 'preview', 'talk.md')).items;
  expect(item).toMatchObject({ status: 'done', slides: 3 });
  expect(decode(readFileSync(item.pictures[2])).width).toBe(1600);
  expect(new Set(decode(readFileSync(item.contact_sheet)).data).size).toBeGreaterThan(20);
  expect(existsSync(join(dir, 'talk.pptx'))).toBe(false);

  const before = filesUnder(dir);
  expect((await waybill('deck', 'preview', 'talk.md')).status).toBe('unchanged');
  expect(filesUnder(dir)).toEqual(before);

  write({ 'talk.md': '## One\na\n', 'talk.preview/slide-03.png': 'drawn on' });
  expect((await waybill('deck', 'preview', 'talk.md')).status).toBe('done');
  expect(readdirSync(item.path).sort()).toEqual([
    '.waybill-preview',
    'contact-sheet.png',
    'slide-01.png',
    'slide-03.png',
    'slide-09.png',
  ]);
});

test.skipIf(!canDraw)('a hidden slide is drawn, and a linked picture is not fetched', { timeout: SLOW }, async () => {
  const requests = [];
  const server = createServer((request, reply) => requests.push(request.url) && reply.writeHead(404).end());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { write, waybill } = scratchHome();
  const parts = unzipSync((await buildDeck({ slides: [{ title: 'One' }, { title: 'Two' }] })).bytes);
  const edit = (name, from, to) => Object.assign(parts, { [name]: strToU8(strFromU8(parts[name]).replace(from, to)) });
  const picture = `<p:pic><p:nvPicPr><p:cNvPr id="90" name="Linked"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr><p:blipFill><a:blip r:link="far"/></p:blipFill><p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="900000" cy="900000"/></a:xfrm></p:spPr></p:pic>`;
  const link = `<Relationship Id="far" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image" Target="http://127.0.0.1:${server.address().port}/a.png" TargetMode="External"/>`;
  edit('ppt/slides/slide1.xml', '<p:sld ', '<p:sld show="0" ');
  edit('ppt/slides/slide2.xml', '</p:spTree>', `${picture}$&`);
  edit('ppt/slides/_rels/slide2.xml.rels', '</Relationships>', `${link}$&`);
  write({ 'a.pptx': zipSync(parts) });
  expect((await waybill('deck', 'preview', 'a.pptx')).items).toMatchObject([{ status: 'done', slides: 2 }]);
  expect(requests).toEqual([]);
});

test("someone else's picture is not replaced, and a dry run leaves no trace", async () => {
  const { write, waybill, dir, home } = scratchHome();
  write({ 'talk.md': '## One\na\n', 'out/slide-01.png': 'mine' });
  const before = filesUnder(dir);
  expect(await waybill('deck', 'preview', 'talk.md', '-o', 'out')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('slide-01.png'),
  });
  expect((await waybill('deck', 'preview', 'talk.md', '--dry-run')).status).toBe('planned');
  expect([filesUnder(dir), existsSync(home)]).toEqual([before, false]);
});

test.skipIf(process.platform !== 'linux')('a missing or stuck LibreOffice is named, with what to do', async () => {
  const { write, waybill, dir, env } = scratchHome();
  write({ 'talk.md': '## One\na\n' });
  env.PATH = dir;
  expect(await waybill('deck', 'preview', 'talk.md')).toMatchObject({
    status: 'failed',
    next: expect.stringContaining('apt install libreoffice'),
  });
  write({ soffice: '#!/bin/sh\n/bin/sleep 60\n' });
  chmodSync(join(dir, 'soffice'), 0o755);
  expect((await waybill('deck', 'preview', 'talk.md', '--timeout', '0.3')).message).toMatch(/did not finish/);
  expect(existsSync(join(dir, 'talk.preview'))).toBe(false);
});

test.skipIf(!canDraw)(
  'each slide gets its own picture, with no gap between Hangul and digits',
  { timeout: SLOW },
  async () => {
    const { write, waybill } = scratchHome();
    const lines = [
      ...Array.from({ length: 8 }, (_, index) => 'l'.repeat(index + 1)),
      '1가'.repeat(8),
      '1'.repeat(8) + '가'.repeat(8),
    ];
    write({ 'talk.md': lines.map((line) => `## .\n${line}`).join('\n') });
    const [{ pictures }] = (await waybill('deck', 'preview', 'talk.md')).items;
    const ends = pictures.map((file) => {
      const { data, width } = decode(readFileSync(file));
      const inked = (x) =>
        Array.from({ length: 60 }, (_, y) => data[((195 + y) * width + x) * 3]).some((red) => red < 128);
      return Array.from({ length: width }, (_, x) => x).findLast(inked);
    });
    expect(ends.slice(1, 9).every((end, index) => end > ends[index])).toBe(true);
    expect(Math.abs(ends[8] - ends[9])).toBeLessThan(5);
  },
);
