import type { Edition, Journal, Standing } from '../../target.js';
import type { Accounts } from '../accounts.js';
import { type Access, accessTo } from './access.js';
import { type FormerPages, formerPages } from './former.js';
import { isLogin } from './logins.js';
import { noSuchLogins, readersStay } from './problems.js';
import type { Site } from './site.js';
import { hasBegun, type PageState } from './state.js';

/** Who reads one document's pages, against who should. */
export interface Readers {
  former: FormerPages;
  /** That of the namespace which the journal now names. */
  access(): Access;
  /** The viewers' logins that read it. */
  reading(): Promise<string[]>;
  /** The others, by whether the wiki has such a user. */
  waiting(): Promise<Record<'known' | 'unknown', string[]>>;
  /** Whether someone is about to be let in for whom the page's earlier saves were not. */
  hasNewcomer(): Promise<boolean>;
  difference(): Promise<Pick<Standing, 'extra' | 'lacking'>>;
  /** Throws if a reader too many stays. A namespace that holds nothing yet is closed only `beforeWriting`. */
  narrow(options?: { beforeWriting: boolean }): Promise<void>;
  grant(): Promise<void>;
}

export function readersOf(site: Site, accounts: Accounts, { viewers }: Edition, journal: Journal<PageState>): Readers {
  const isRemoved = viewers.length === 0;
  const logins = isRemoved ? [] : accounts.readersFor(viewers);
  const [owner] = accounts.readersFor([]);
  const circle = { logins, owner, outsiders: accounts.outsidersTo(viewers), isRemoved };
  const former = formerPages(site, journal, circle);
  const state = (): PageState => journal.state as PageState;
  let opened: { namespace: string; access: Access } | undefined;

  function access(): Access {
    const { namespace } = state();
    if (opened?.namespace !== namespace) opened = { namespace, access: accessTo(site.api, { ...circle, namespace }) };
    return opened.access;
  }

  const look = async (): Promise<{ reading: string[]; others: string[] }> =>
    hasBegun(journal.state) ? access().look() : { reading: [], others: [] };

  async function waiting(): Promise<Record<'known' | 'unknown', string[]>> {
    const { reading } = await look();
    const found: Record<'known' | 'unknown', string[]> = { known: [], unknown: [] };
    for (const login of logins.filter((one) => isLogin(one) && !reading.includes(one)))
      found[(await site.isNobodys(login)) ? 'unknown' : 'known'].push(login);
    return found;
  }

  async function keepGranted(granted: string[]): Promise<void> {
    if (granted.length !== (state().granted?.length ?? 0)) await journal.save({ ...state(), granted });
  }

  return {
    former,
    access,
    waiting,
    reading: async () => (await look()).reading,

    async hasNewcomer() {
      const isNew = (login: string): boolean => login !== owner && !state().granted?.includes(login);
      return hasBegun(journal.state) && (await waiting()).known.some(isNew);
    },

    async difference() {
      const { reading, others } = await look();
      const { extra } = accounts.compare([...new Set([...others, ...(await former.others())])], viewers);
      return { extra, lacking: accounts.compare(reading, viewers).lacking };
    },

    async narrow(options) {
      const own = options?.beforeWriting || hasBegun(journal.state) ? await access().narrow() : [];
      const left = new Set([...own, ...(await former.narrow())]);
      // A page that is being taken down goes even if a reader stays.
      if (isRemoved) return;
      if (left.size > 0) throw readersStay([...left]);
      await keepGranted(state().granted?.filter((login) => logins.includes(login)) ?? []);
    },

    async grant() {
      const { unknown } = await waiting();
      await access().grant(unknown);
      await keepGranted([...new Set([...(state().granted ?? []), ...(await look()).reading])]);
      // Only now, so that its viewers have the text at one address or the other all along.
      await former.pointOnward();
      if (unknown.length > 0) throw noSuchLogins(unknown);
    },
  };
}
