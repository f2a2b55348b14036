import type { Access } from './access.js';
import type { Api } from './api.js';
import { deleteImages } from './images.js';
import { pageTaken } from './problems.js';
import type { Site } from './site.js';
import { replaceSource } from './source.js';
import { type PageState, pageIn } from './state.js';
import { wildcardReader } from './wildcards.js';

/**
 * `first`, or that with a number, which is higher than that of the namespace being `left`. One that was in use before
 * is passed over, so that new viewers do not get its old revisions.
 */
export async function freeNamespace(api: Api, first: string, left = ''): Promise<string> {
  const rules = await api.rules();
  const last = left.startsWith(first) ? Number(left.slice(first.length + 1) || 1) : 0;
  for (let number = last + 1; ; number++) {
    const namespace = number === 1 ? first : `${first}-${number}`;
    const hasRules = rules.some(({ scope }) => scope.startsWith(`${namespace}:`));
    if (hasRules && left) continue;
    const [, revisions] = await Promise.all([refuseIfTaken(api, namespace), api.revisions(pageIn(namespace), 0)]);
    if (revisions.length === 0 && !hasRules) return namespace;
  }
}

export async function refuseIfTaken(api: Api, namespace: string): Promise<void> {
  const [pages, files] = await Promise.all([api.pagesIn(namespace), api.filesIn(namespace)]);
  if (pages.length > 0 || [...files.keys()].some((file) => !file.includes(':waybill-'))) throw pageTaken(namespace);
}

/**
 * Deletes the page as it was `seen`, its images and its readers' rules, and gives those who read it all the same.
 * The rule that closes the namespace stays, because the wiki keeps old revisions of the page and its images.
 */
export async function takeDown(
  { run, api }: Site,
  access: Access,
  state: PageState,
  seen: string | undefined,
): Promise<string[]> {
  const left = await access.narrow();
  const { wildcards } = await access.look();
  if (wildcards.length > 0) await access.sealPage();
  await replaceSource(api, state, { seen, source: undefined });
  await deleteImages(run, api, (await api.filesIn(state.namespace)).keys());
  for (const rule of wildcards)
    run.warn(
      `${pageIn(state.namespace)} is deleted, but ${wildcardReader(rule, api.self)} can fetch old revisions of its ${rule.scope.endsWith('*') ? 'images' : 'text'}.`,
    );
  return left;
}
