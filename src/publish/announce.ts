import type { List, PublishItem } from '../api/index.js';
import { digest, invalid, Problem, type Run } from '../core/index.js';
import type { GateExtras } from '../delivery/index.js';
import { messageOf, type Room, resolveRooms, sendTo } from '../send/index.js';
import { isLoopback } from '../system/index.js';
import type { Document } from './documents.js';

/** The rooms that are told of a publish. */
export interface Announcement {
  /** What the publish's own approval must cover too. */
  covered: GateExtras;
  /** Sends each document's title and verified link, once for each version. `approved` says that the gate was passed. */
  make(items: readonly PublishItem[], approved: boolean, replay: object): Promise<PublishItem[]>;
}

const MOST_DOCUMENTS = 20;

/** Resolves the rooms first, so that a mistyped one stops the command before anything is published. */
export async function planAnnouncement(run: Run, names: List, documents: readonly Document[]): Promise<Announcement> {
  const rooms = await resolveRooms(run, names);
  if (documents.length > MOST_DOCUMENTS) {
    throw invalid(
      `--announce would send ${documents.length} messages to each room, and the limit is ${MOST_DOCUMENTS}.`,
      'Publish without it, then announce one page that links to the rest.',
    );
  }
  return {
    covered: {
      action: 'send',
      // A document that is up to date has no step of its own, and is announced all the same.
      digest: digest(
        ...rooms.map(({ id }) => id).sort(),
        ...documents.map(({ edition }) => `${edition.id} ${edition.digest}`).sort(),
      ),
      summary: `and tell ${rooms.map(({ name }) => name).join(', ')} of ${documents.map(({ content }) => content.title).join(', ')}`,
    },
    async make(items, approved, replay) {
      const told: PublishItem[] = [];
      for (const { edition } of documents) {
        const own = items.filter(({ id }) => id === edition.id);
        // A page that failed anywhere is not announced, even if another target has it: the rerun then tells it all once.
        if (own.every(({ status }) => status === 'done' || status === 'unchanged' || status === 'planned')) {
          told.push(
            ...(await announce(approved ? { ...run, unattended: false } : run, rooms, own, edition.digest, replay)),
          );
        }
      }
      return told;
    },
  };
}

async function announce(
  run: Run,
  rooms: readonly Room[],
  pages: readonly PublishItem[],
  version: string,
  replay: object,
): Promise<PublishItem[]> {
  const [page] = pages as [PublishItem];
  const about = {
    path: page.path,
    title: page.title,
    grade: page.grade,
    viewers: page.viewers,
    added: [],
    dropped: [],
    announces: page.id,
  };
  const links = pages.flatMap(({ url }) => url ?? []);
  const link = links.find((url) => !isLoopback(new URL(url).hostname));
  const toBeMade = run.dryRun && pages.some(({ url }) => !url);
  if (toBeMade && !link)
    return rooms.map(({ name }) => ({
      ...about,
      target: name,
      id: page.id,
      status: 'planned',
      summary: `${page.title}, with its link`,
    }));

  const reachable = rooms.filter(({ can }) => link || can.stayLocal);
  const refused = rooms
    .filter((room) => !reachable.includes(room))
    .map(({ name }) => ({ target: name, ...run.explain(loopbackLink(name)) }));
  const text = `${page.title}\n${link ?? links[0]}`;
  const key = `announce ${page.id} ${digest(version, text)}`;
  const sent =
    reachable.length === 0
      ? []
      : await sendTo(run, reachable, messageOf(text), key, replay).then(
          ({ items }) => items,
          (error) => reachable.map(({ name }) => ({ target: name, ...run.explain(error) })),
        );
  return [...sent, ...refused].map(
    (item) =>
      ({ ...about, id: page.id, ...item, ...(item.status === 'unchanged' ? { next: undefined } : {}) }) as PublishItem,
  );
}

function loopbackLink(room: string): Problem {
  return new Problem({
    status: 'failed',
    message: `It is published, but ${room} was not told: the link opens on this machine only.`,
    next: 'Host the wiki, then run waybill config set wiki.url URL, and the same command again.',
    runbook: 'hosting-the-wiki',
  });
}
