import { digest, type Run } from '../../../core/index.js';
import { type Drive, DriveError, type DriveFile } from '../../../google/index.js';
import { PLACEHOLDER, stampOf } from '../../render/stamp.js';
import type { Content, Standing } from '../../target.js';
import type { CrossLinks } from '../cross-links.js';
import { conversionLost } from './problems.js';
import type { DocRecord, DocState } from './state.js';
import { comparable, missingFrom } from './text.js';

const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

/** Whose text the Doc holds: the upload that was read back, one of waybill's that was not, or someone's edit. */
export async function whoseText(
  drive: Drive,
  file: DriveFile,
  { uploaded, uploading }: DocState,
): Promise<'uploaded' | 'unconfirmed' | NonNullable<Standing['edits']>> {
  const exported = await drive.exportAs(file.id as string, 'text/plain');
  const text = comparable(exported.toString());
  const name = file.name?.normalize('NFC');
  if (uploaded?.baseline === digest(text) && (name === uploaded.title || name === uploading?.title))
    return uploading ? 'unconfirmed' : 'uploaded';
  if (uploading?.sketch === sketchOf(text) && name === uploading.title) return 'unconfirmed';
  if (!uploaded && text.trim() === '' && (name === PLACEHOLDER || name === uploading?.title)) return 'unconfirmed';
  // The text is what must not be lost. The .docx keeps its formatting too, where Drive can export that much.
  const formatted = await drive.exportAs(file.id as string, DOCX).catch(() => undefined);
  return [{ extension: 'txt', bytes: exported }, ...(formatted ? [{ extension: 'docx', bytes: formatted }] : [])];
}

/** Whether its version history holds more than this content. */
export function hasOtherText({ uploaded, uploading, onlyText }: DocState, contentDigest: string): boolean {
  return Boolean(uploaded ?? uploading) && onlyText !== contentDigest;
}

/** Uploads the content, exports it again, and keeps that export as the baseline by which a later edit is known. */
export async function upload(
  run: Run,
  drive: Drive,
  record: DocRecord,
  content: Content,
  grade: string,
  links: CrossLinks,
): Promise<void> {
  const { renderDocx } = await import('../../docx/index.js');
  const { title } = content;
  const followed = await links.follow(content.links);
  const written = await renderDocx(content, { stamp: stampOf(content, grade), linkTo: followed.linkTo });
  for (const warning of written.warnings) run.warn(`${title}: ${warning}`);

  const id = record.state.id as string;
  await record.update({
    uploading: { title, sketch: sketchOf(`${written.body}\n${written.notes}`) },
    onlyText: hasOtherText(record.state, content.digest) ? undefined : content.digest,
  });
  const lostReply = await drive
    .upload(id, title, DOCX, written.bytes)
    .catch((error) => (error instanceof DriveError && error.mayHaveApplied ? error : Promise.reject(error)));
  const exported = (await drive.exportAs(id, 'text/plain')).toString();
  const difference = missingFrom(exported, written);
  const baseline = digest(comparable(exported));
  // After a lost reply, text that was the same before proves nothing: only an image or a link may have changed.
  if (lostReply && (difference || baseline === record.state.uploaded?.baseline)) throw lostReply;

  const uploaded = {
    digest: difference ? undefined : content.digest,
    grade,
    title,
    links: followed.digest,
    baseline,
  };
  // It may be the export that was wrong, and then the next one must still be known as waybill's own text.
  const uploading = difference ? record.state.uploading : undefined;
  await record.update({ uploaded, uploading, links: content.links.map(({ keys }) => keys) });
  if (difference) throw conversionLost(difference);
}

/** A digest of the words alone, equal for the text that is uploaded and for Drive's export of it. */
function sketchOf(text: string): string {
  const markers = /\[\d+\]|(?<=^|\s)(?:\d+|[a-z]|[ivxlc]+)\.(?=\s|$)/gm;
  return digest(
    text
      .normalize('NFC')
      .replace(markers, '')
      .replace(/[^\p{L}\p{N}]+/gu, ''),
  );
}
