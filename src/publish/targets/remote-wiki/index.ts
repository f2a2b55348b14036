import { refuseAll } from '../../../core/index.js';
import { directoryOf, type Person } from '../../../people/index.js';
import { isLoopback } from '../../../system/index.js';
import { type PageCopy, pageUrl, prefixOf, publishing } from '../../../wiki/index.js';
import type { Copy, Edition, Journal, Provider } from '../../target.js';
import { copyAt, invitesFor, pageEdition } from '../wiki.js';
import { connect, type Greeting } from './client.js';
import { noPublicUrl, otherPublisher, pastLimit, unknownThere } from './problems.js';

/** The name of the token that published a document, and its address. */
interface State {
  publisher: string;
  url: string;
  /** What its server goes by at any address. */
  wiki?: string;
}

/** waybill's own wiki on another machine. The server does for each page what the built-in target does here. */
export const remoteWiki: Provider<'waybill', State> = async (run, name, settings) => {
  const client = connect(run, {
    name,
    silence: { calls: 0 },
    get url() {
      return settings.url;
    },
    get token() {
      return settings.token;
    },
  });
  const author = (await directoryOf(run)).owner?.email;
  const asked = new Map<string, Promise<publishing.ResultOf<'people'>>>();

  /** Those of them whom the server does not know, or has not invited. It is asked about each person once. */
  async function those(kind: 'unknown' | 'uninvited', people: readonly Person[]): Promise<Person[]> {
    const addresses = people.map(({ email }) => email).filter((email) => !asked.has(email));
    if (addresses.length > 0) {
      const answer = client.call({ step: 'people', addresses });
      for (const email of addresses) asked.set(email, answer);
    }
    const answers = await Promise.all(new Set(people.map(({ email }) => asked.get(email))));
    const found = new Set(answers.flatMap((answer) => answer?.[kind] ?? []));
    return people.filter(({ email }) => found.has(email));
  }

  /** Links lead to the server's public address, even when this machine reaches it through a tunnel. */
  function stateAt({ publisher, url, wiki }: Greeting, id: string): State {
    const base = new URL(isLoopback(new URL(url).hostname) ? settings.url : url);
    const page = publishing.pageIdOf(publisher.tag, id);
    return { publisher: publisher.name, url: pageUrl(base.origin + prefixOf(base), page), wiki };
  }

  function copyOf(edition: Edition, journal: Journal<State>): Copy {
    const { viewers, ...rest } = pageEdition(edition);
    const page = { ...rest, viewers: [...viewers], author };
    let state = journal.state;

    async function change(...args: Parameters<typeof client.call>): Promise<void> {
      if (state && state.url !== journal.state?.url) await journal.save(state);
      await client.call(...args);
    }

    const remote: PageCopy = {
      async inspect() {
        const standing = await client.call({ step: 'inspect', page });
        const found = stateAt(client.greeting as Greeting, edition.id);
        // Under another name it would get a second page, and the first would keep its readers.
        if (state && state.publisher !== found.publisher && isSameServer(state, found))
          throw otherPublisher(name, state.publisher, found.publisher);
        state = found;
        return standing;
      },
      narrow: () => change({ step: 'narrow', page }),
      write: (content) => change({ step: 'write', page, content: publishing.toSend(content) }, content.attachments),
      grant: () => change({ step: 'grant', page }),
      remove: () => change({ step: 'remove', page }),
      readBack: (scope) => client.call({ step: 'readBack', page, scope }),
    };
    return copyAt(remote, () => state?.url);
  }

  const hasNoPublicUrl = (): boolean => isLoopback(new URL((client.greeting as Greeting).url).hostname);

  return {
    concurrency: publishing.LIMITS.calls,
    copyOf,
    // Its `url` may be a tunnel. A wiki that is built anew at its public address is still the same one.
    serverNames() {
      const { wiki = settings.url, url } = client.greeting as Greeting;
      return hasNoPublicUrl() ? [wiki] : [wiki, url];
    },
    async admit(viewers, content) {
      const sizes = content.attachments.map(({ bytes }) => bytes.length);
      const excess = publishing.excessOf(publishing.toSend(content), sizes, viewers.length);
      if (excess) throw pastLimit(content.title, excess, name);
      refuseAll((await those('unknown', viewers)).map((person) => unknownThere(person, name)));
    },
    async check() {
      await client.call({ step: 'people', addresses: [] });
      return `takes publishes with the token named ${client.greeting?.publisher.name}`;
    },
    async obstacles(viewers) {
      const invites = invitesFor(await those('uninvited', viewers), `. On the server of ${name}`);
      return hasNoPublicUrl() ? [noPublicUrl(name), ...invites] : invites;
    },
  };
};

function isSameServer(a: State, b: State): boolean {
  return siteOf(a) === siteOf(b) || (a.wiki !== undefined && a.wiki === b.wiki);
}

function siteOf({ url }: State): string {
  return new URL('..', url).href;
}
