import { digest } from '../../../core/index.js';
import { contentDiffers } from '../../problems.js';
import type { Content, Journal, Standing } from '../../target.js';
import type { Api } from './api.js';
import { draftOf } from './draft.js';
import { deleteImages, holdsOtherImage, uploadImages } from './images.js';
import type { Site } from './site.js';
import { isOwn, readSource, replaceSource } from './source.js';
import { type PageState, pageIn } from './state.js';

/** What a namespace holds now. */
export interface Found {
  /** Nothing if there is no page. */
  source?: string;
  files: Map<string, string>;
}

export async function readNamespace(api: Api, state: PageState): Promise<Found> {
  const mayHaveFiles = state.saving || Object.keys(state.saved?.images ?? {}).length > 0;
  const [source, files] = await Promise.all([
    readSource(api, state),
    mayHaveFiles ? api.filesIn(state.namespace) : new Map(),
  ]);
  return { source, files };
}

/** Someone else's text and images. Nothing if all is waybill's own. */
export async function editsIn(api: Api, { source = '', files }: Found, state: PageState): Promise<Standing['edits']> {
  const replaced = Object.entries(state.saved?.images ?? {}).filter(([id, hash]) => (files.get(id) ?? hash) !== hash);
  const edits: Standing['edits'] = isOwn(source, state) ? [] : [{ extension: 'txt', bytes: source }];
  for (const [id] of replaced) edits.push({ extension: id.replace(/.*\./, ''), bytes: await api.file(id) });
  return edits.length > 0 ? edits : undefined;
}

/** Puts up the images and the page, reads them back, and keeps the digests by which a later edit is known. */
export async function savePage(
  site: Site,
  journal: Journal<PageState>,
  content: Content,
  grade: string,
  before: Found,
): Promise<Found> {
  const { run, api } = site;
  const { namespace, revised } = journal.state as PageState;
  const draft = await draftOf(site, namespace, content, grade);
  const state = {
    ...(journal.state as PageState),
    revised: revised || holdsOtherImage(before.files, draft.hashes),
  };
  const own = before.source !== undefined && isOwn(before.source, state) ? [digest(before.source)] : [];
  await journal.save({ ...state, saving: [...own, digest(draft.source)] });

  const images = await uploadImages(api, draft, before.files);
  const { source, leftOut } = draft.showingOnly(images);
  for (const name of leftOut)
    run.warn(`${content.title}: DokuWiki does not take ${name}, so the page shows its description instead.`);

  const saving = { ...state, saving: [...own, digest(source)] };
  if (source !== draft.source) await journal.save(saving);
  await replaceSource(api, saving, { seen: before.source, source });
  await deleteImages(run, api, before.files.keys(), images);

  const [stored, files] = await Promise.all([
    api.text(pageIn(namespace)),
    draft.images.size > 0 ? api.filesIn(namespace) : new Map<string, string>(),
  ]);
  if (stored !== source || Object.entries(images).some(([id, hash]) => files.get(id) !== hash)) throw contentDiffers();
  await journal.save({
    ...saving,
    saving: undefined,
    saved: { digest: content.digest, grade, links: draft.links, source: digest(source), images },
    links: content.links.map(({ keys }) => keys),
  });
  return { source, files };
}
