import { createHash } from 'node:crypto';
import type { PictureShape } from '../layout/page.js';
import type { Parts } from './part-collector.js';
import { escapeXml, extent, preset, relate } from './xml.js';

/** Stores the picture, once however often it is shown, and gives its shape for the slide or layout `part`. */
export function pictureXml(picture: PictureShape, id: number, parts: Parts, part: string): string {
  const { frame, data, format, alt, turn } = picture;
  const file = `media/${createHash('sha256').update(data).digest('hex').slice(0, 24)}.${format}`;
  parts.set(`ppt/${file}`, data);
  relate(parts, part, `Id="rIdPicture${id}" Target="../${file}"`, 'image');

  // The frame is stored as it is before it turns about its centre.
  const { x, y, w, h } = frame;
  const stored = turn.degrees % 180 ? { x: x + (w - h) / 2, y: y + (h - w) / 2, w: h, h: w } : frame;
  const turned = `${turn.degrees ? ` rot="${turn.degrees * 60000}"` : ''}${turn.mirrored ? ' flipH="1"' : ''}`;
  return (
    `<p:pic><p:nvPicPr><p:cNvPr id="${id}" name="Picture ${id}" descr="${escapeXml(alt)}"/>` +
    '<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>' +
    `<p:blipFill><a:blip r:embed="rIdPicture${id}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>` +
    `<p:spPr><a:xfrm${turned}>${extent(stored)}</a:xfrm>${preset('rect')}</p:spPr></p:pic>`
  );
}
