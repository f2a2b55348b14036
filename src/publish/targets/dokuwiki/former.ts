import { digest } from '../../../core/index.js';
import type { Journal } from '../../target.js';
import { type Access, accessTo } from './access.js';
import { deleteImages } from './images.js';
import { takeDown } from './namespaces.js';
import type { Site } from './site.js';
import { readSource, replaceSource } from './source.js';
import { type Former, type PageState, pageIn } from './state.js';
import type { Circle } from './survey.js';

/** The pages that a document has left. Each keeps its history for those of its readers who are still viewers. */
export interface FormerPages {
  /** Whoever reads one and should not. */
  others(): Promise<string[]>;
  /** Removes those, and gives the ones who stay. */
  narrow(): Promise<string[]>;
  /** Whether each has been made to lead to the present page. */
  leadOnward(): boolean;
  /** Puts a link to the present page in place of their text. One that nobody keeps is taken down. */
  pointOnward(): Promise<void>;
  areGone(): Promise<boolean>;
  takeDown(): Promise<string[]>;
}

const NOTICE = 'This page has moved. 이 문서는 옮겨졌습니다.';
const pointerTo = (namespace: string): string => `${NOTICE}\n\n[[:${pageIn(namespace)}|${pageIn(namespace)}]]\n`;

export function formerPages(site: Site, journal: Journal<PageState>, circle: Omit<Circle, 'namespace'>): FormerPages {
  const { run, api } = site;
  const all = (): Former[] => journal.state?.former ?? [];
  const accesses = new Map<string, Access>();

  const keepersOf = ({ logins }: Former): string[] => circle.logins.filter((login) => logins.includes(login));

  function accessOf(former: Former): Access {
    const { namespace } = former;
    const logins = keepersOf(former);
    const outsiders = [...circle.logins.filter((login) => !logins.includes(login)), ...circle.outsiders];
    const access =
      accesses.get(namespace) ?? accessTo(api, { ...circle, namespace, logins, outsiders, isFormer: true });
    accesses.set(namespace, access);
    return access;
  }

  /** A viewer is told apart, since they rightly read the present page. */
  async function readersBy(ask: (access: Access, former: Former) => Promise<string[]>): Promise<string[]> {
    const readers: string[] = [];
    for (const former of all())
      for (const reader of await ask(accessOf(former), former))
        readers.push(circle.logins.includes(reader) ? `${reader} at ${pageIn(former.namespace)}` : reader);
    return readers;
  }

  async function point({ namespace, source }: Former, to: string): Promise<void> {
    const seen = await readSource(api, { namespace });
    // What someone has written or deleted there since stays so, under the same rules.
    if ((seen && digest(seen)) !== source && !seen?.startsWith(NOTICE)) return;
    await replaceSource(api, { namespace }, { seen, source: pointerTo(to) });
    await deleteImages(run, api, (await api.filesIn(namespace)).keys());
  }

  async function remove(former: Former): Promise<string[]> {
    const state = { namespace: former.namespace };
    return takeDown(site, accessOf(former), state, await readSource(api, state));
  }

  const leadOnward = (): boolean => all().every(({ leadsTo }) => leadsTo === journal.state?.namespace);

  return {
    leadOnward,
    others: () => readersBy(async (access) => (await access.look()).others),
    narrow: () => readersBy(async (access) => ((await access.look()).others.length > 0 ? access.narrow() : [])),

    async pointOnward() {
      if (leadOnward()) return;
      const state = journal.state as PageState;
      const last = all().at(-1) as Former;
      const kept = all().filter((former) => keepersOf(former).length > 0);
      for (const former of all()) await (kept.includes(former) ? point(former, state.namespace) : remove(former));
      await journal.save({ ...state, former: kept.map((former) => ({ ...former, leadsTo: state.namespace })) });
      if (last.source || last.logins.length > 0)
        run.warn(
          `${pageIn(last.namespace)} has old revisions that are not for its new viewers, so it goes on as ${pageIn(state.namespace)}, with a new link.${kept.includes(last) ? ' The old link leads its earlier viewers there.' : ''}`,
        );
    },

    async areGone() {
      for (const { namespace } of all()) if ((await readSource(api, { namespace })) !== undefined) return false;
      return true;
    },

    takeDown: () => readersBy((_access, former) => remove(former)),
  };
}
