import { digest } from '../../../core/index.js';
import { readersDiffer } from '../../problems.js';
import type { Content, Edition, Journal, Standing } from '../../target.js';
import type { Accounts } from '../accounts.js';
import type { OpenCopy } from '../lazy-copy.js';
import { accessTo } from './access.js';
import { editsIn, type Found, readNamespace, savePage } from './content.js';
import { draftOf } from './draft.js';
import { formerPages } from './former.js';
import { tellsMore } from './history.js';
import { isLogin } from './logins.js';
import { freeNamespace, refuseIfTaken, takeDown } from './namespaces.js';
import { historyOpen, noSuchLogins, openToNobody, pageTaken, readersStay } from './problems.js';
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
  const { grade, viewers } = edition;
  const removing = viewers.length === 0;
  const first = `${parent}:${edition.id}`;
  const logins = removing ? [] : accounts.readersFor(viewers);
  const [owner] = accounts.readersFor([]);
  const circle = { logins, owner, outsiders: accounts.outsidersTo(viewers), isRemoved: removing };
  const former = formerPages(site, journal, circle);
  let namespace = journal.state?.namespace ?? (removing ? '' : await freeNamespace(api, first));
  let access = accessTo(api, { ...circle, namespace });
  let found: Found = { files: new Map() };

  const isBegun = (): boolean => hasBegun(journal.state);
  const look = async (): Promise<{ reading: string[]; others: string[] }> =>
    isBegun() ? access.look() : { reading: [], others: [] };

  async function compareReaders(): Promise<Pick<Standing, 'extra' | 'lacking'>> {
    const { reading, others } = await look();
    const { extra } = accounts.compare([...new Set([...others, ...(await former.others())])], viewers);
    return { extra, lacking: accounts.compare(reading, viewers).lacking };
  }

  /** The logins that cannot read it yet, by whether the wiki has such a user. */
  async function waiting(): Promise<Record<'known' | 'unknown', string[]>> {
    const { reading } = await look();
    const found: Record<'known' | 'unknown', string[]> = { known: [], unknown: [] };
    for (const login of logins.filter((one) => isLogin(one) && !reading.includes(one)))
      found[(await site.isNobodys(login)) ? 'unknown' : 'known'].push(login);
    return found;
  }

  /** Whether someone is about to be let in for whom the page's earlier saves were not. */
  async function hasNewcomer(): Promise<boolean> {
    const isNew = (login: string): boolean => login !== owner && !journal.state?.granted?.includes(login);
    return isBegun() && (await waiting()).known.some(isNew);
  }

  async function compareContent(state: PageState): Promise<Pick<Standing, 'content' | 'edits'>> {
    found = await readNamespace(api, state);
    const { source, files } = found;
    if (source === undefined) return { content: 'missing' };
    const edits = await editsIn(api, found, state);
    if (edits) return { content: 'edited', edits };
    const { saved, saving, links: keys = [] } = state;
    const same = !saving && saved?.digest === edition.digest && saved.grade === grade;
    const isWhole = same && Object.keys(saved.images).every((image) => files.has(image));
    if (!isWhole || !former.leadOnward() || saved.links !== (await links.digestOf(keys)))
      return { content: 'outdated' };
    const mustMove = (await hasNewcomer()) && (await tellsMore(api, state, source, { source, hashes: saved.images }));
    return { content: mustMove ? 'outdated' : 'current' };
  }

  /** A dry run has no new text to compare with, so for that it can only say what may happen. */
  async function foretell(state: PageState | undefined): Promise<void> {
    const { unknown } = await waiting();
    if (unknown.length > 0) run.warn(`DokuWiki has no user ${unknown.join(', ')}, so that viewer would not be let in.`);
    if (!state || !(await hasNewcomer())) return;
    const shown = { source: found.source ?? '', hashes: state.saved?.images ?? {} };
    if (state.saved?.digest !== edition.digest || (await tellsMore(api, state, found.source, shown)))
      run.warn(
        `${pageIn(namespace)} gets a new viewer, so it would get a new link unless its old revisions hold nothing but the new text.`,
      );
  }

  /** A page that is being taken down goes even if a reader stays. */
  async function narrow(own: boolean): Promise<void> {
    const left = [...(own ? await access.narrow() : []), ...(await former.narrow())];
    if (left.length > 0 && !removing) throw readersStay([...new Set(left)]);
  }

  /** The state in which to go on: in a fresh namespace, if this one holds what is not for a new viewer. */
  async function stateFor(content: Content): Promise<PageState> {
    const { state = { namespace } } = journal;
    if (!(await hasNewcomer())) return state;
    if (!(await tellsMore(api, state, found.source, await draftOf(site, namespace, content, grade)))) return state;
    const left = { namespace, logins: (await look()).reading, source: found.source && digest(found.source) };
    return { namespace: await freeNamespace(api, first, namespace), former: [...(state.former ?? []), left] };
  }

  return {
    async inspect() {
      const { state } = journal;
      if (state && !isBegun() && !removing) await refuseIfTaken(api, namespace);
      const readers = await compareReaders();
      const standing = state && isBegun() ? await compareContent(state) : { content: 'missing' as const };
      if (run.dryRun) await foretell(state);
      const isLeftOver = removing && standing.content === 'missing' && !(await former.areGone());
      const mayMove = standing.content !== 'current' && (await hasNewcomer());
      return { ...standing, ...readers, mayMove, ...(isLeftOver && { content: 'outdated' }) };
    },

    narrow: () => narrow(isBegun()),

    async reserve(content) {
      const state = await stateFor(content);
      const isNew = state.namespace !== journal.state?.namespace;
      if (!isNew && JSON.stringify(content.keys) === JSON.stringify(state.keys)) return;
      await journal.save({ ...state, keys: content.keys });
      links.changed();
      if (!isNew) return;
      namespace = state.namespace;
      access = accessTo(api, { ...circle, namespace });
      found = { files: new Map() };
      await access.closeNew();
    },

    async write(content) {
      // Now that it is closed, nobody else can take it any more.
      if (!isBegun() && (await api.pagesIn(namespace)).length > 0) throw pageTaken(namespace);
      await narrow(true);
      found = await savePage(site, journal, content, { grade, logins }, found);
    },

    async grant() {
      const { unknown } = await waiting();
      await access.grant(unknown);
      const state = journal.state as PageState;
      const granted = [...new Set([...(state.granted ?? []), ...(await look()).reading])];
      if (granted.length !== state.granted?.length) await journal.save({ ...state, granted });
      // Only now, so that its viewers have the text at one address or the other all along.
      await former.pointOnward();
      if (unknown.length > 0) throw noSuchLogins(unknown);
    },

    async readBack(scope) {
      const { source } = found;
      const [{ extra, lacking }, served] = await Promise.all([
        compareReaders(),
        source && api.sourceForNobody(pageIn(namespace)),
      ]);
      const wrong = scope === 'all' ? [...extra, ...lacking] : extra;
      if (wrong.length > 0) throw readersDiffer(wrong);
      if (source && served?.includes(source)) throw openToNobody();
    },

    async remove() {
      const left = isBegun() ? await takeDown(site, access, journal.state as PageState, found.source) : [];
      left.push(...(await former.takeDown()));
      if (left.length > 0) throw historyOpen([...new Set(left)]);
    },
  };
}
