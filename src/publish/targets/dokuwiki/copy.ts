import { digest } from '../../../core/index.js';
import { readersDiffer } from '../../problems.js';
import type { Content, Edition, Journal, Standing } from '../../target.js';
import type { Accounts } from '../accounts.js';
import type { OpenCopy } from '../lazy-copy.js';
import { editsIn, type Found, readNamespace, savePage } from './content.js';
import { draftOf } from './draft.js';
import { tellsMore } from './history.js';
import { freeNamespace, refuseIfTaken, takeDown } from './namespaces.js';
import { historyOpen, openToNobody, pageTaken } from './problems.js';
import { readersOf } from './readers.js';
import type { Site } from './site.js';
import { hasBegun, type PageState, pageIn } from './state.js';

/** One document as a page in a namespace of its own under `parent`. */
export async function pageCopy(
  site: Site,
  accounts: Accounts,
  parent: string,
  edition: Edition,
  journal: Journal<PageState>,
): Promise<OpenCopy> {
  const { run, api, links } = site;
  const { grade } = edition;
  const removing = edition.viewers.length === 0;
  const first = `${parent}:${edition.id}`;
  const unused = journal.state || removing ? '' : await freeNamespace(api, first);
  const readers = readersOf(site, accounts, edition, journal);
  const state = (): PageState => journal.state ?? { namespace: unused };
  let found: Found = { files: new Map() };

  /** Whether a new viewer would find more in its history than the text that it has now. */
  const outgrowsPresent = (): Promise<boolean> =>
    tellsMore(api, state(), found.source, { source: found.source ?? '', hashes: state().saved?.images ?? {} });

  async function compareContent(): Promise<Pick<Standing, 'content' | 'edits'>> {
    if (hasBegun(state())) found = await readNamespace(api, state());
    if (found.source === undefined)
      return { content: removing && !(await readers.former.areGone()) ? 'outdated' : 'missing' };
    const edits = await editsIn(api, found, state());
    if (edits) return { content: 'edited', edits };
    const { saved, saving, links: keys = [] } = state();
    const same = !saving && saved?.digest === edition.digest && saved.grade === grade;
    const isWhole = same && Object.keys(saved.images).every((image) => found.files.has(image));
    const isLinked = isWhole && readers.former.leadOnward() && saved.links === (await links.digestOf(keys));
    return {
      content: isLinked && !((await readers.hasNewcomer()) && (await outgrowsPresent())) ? 'current' : 'outdated',
    };
  }

  /** A dry run has no new text to compare with, so for that it can only say what may happen. */
  async function foretell(mayMove: boolean): Promise<void> {
    const { unknown } = await readers.waiting();
    if (unknown.length > 0) run.warn(`DokuWiki has no user ${unknown.join(', ')}, so that viewer would not be let in.`);
    if (mayMove && (state().saved?.digest !== edition.digest || (await outgrowsPresent())))
      run.warn(
        `${pageIn(state().namespace)} gets a new viewer, so it would get a new link unless its old revisions hold nothing but the new text.`,
      );
  }

  /** The state in which to go on: in a fresh namespace, if this one holds what is not for a new viewer. */
  async function stateFor(content: Content): Promise<PageState> {
    const { namespace, former = [] } = state();
    if (!(await readers.hasNewcomer())) return state();
    if (!(await tellsMore(api, state(), found.source, await draftOf(site, namespace, content, grade)))) return state();
    const left = { namespace, logins: await readers.reading(), source: found.source && digest(found.source) };
    return { namespace: await freeNamespace(api, first, namespace), former: [...former, left] };
  }

  return {
    async inspect() {
      if (journal.state && !hasBegun(state()) && !removing) await refuseIfTaken(api, state().namespace);
      const difference = await readers.difference();
      const standing = await compareContent();
      const mayMove = standing.content !== 'current' && (await readers.hasNewcomer());
      if (run.dryRun) await foretell(mayMove);
      return { ...standing, ...difference, mayMove };
    },

    narrow: () => readers.narrow(),

    async reserve(content) {
      const next = await stateFor(content);
      const isNew = next.namespace !== journal.state?.namespace;
      if (!isNew && JSON.stringify(content.keys) === JSON.stringify(next.keys)) return;
      await journal.save({ ...next, keys: content.keys });
      links.changed();
      if (!isNew) return;
      found = { files: new Map() };
      await readers.access().closeNew();
    },

    async write(content) {
      const { namespace } = state();
      // Now that it is closed, nobody else can take it any more.
      if (!hasBegun(state()) && (await api.pagesIn(namespace)).length > 0) throw pageTaken(namespace);
      await readers.narrow({ beforeWriting: true });
      found = await savePage(site, journal, content, grade, found);
    },

    grant: () => readers.grant(),

    async readBack(scope) {
      const { source } = found;
      const [{ extra, lacking }, served] = await Promise.all([
        readers.difference(),
        source && api.sourceForNobody(pageIn(state().namespace)),
      ]);
      const wrong = scope === 'all' ? [...extra, ...lacking] : extra;
      if (wrong.length > 0) throw readersDiffer(wrong);
      if (source && served?.includes(source)) throw openToNobody();
    },

    async remove() {
      const own = hasBegun(state()) ? await takeDown(site, readers.access(), state(), found.source) : [];
      const left = new Set([...own, ...(await readers.former.takeDown())]);
      if (left.size > 0) throw historyOpen([...left]);
    },
  };
}
