import type { Run } from '../core/index.js';
import { batched } from '../system/index.js';
import { startProbe } from './probe.js';
import { wikiStore, wikiUnusable } from './store/open.js';
import { type Page, type PageContent, Pages } from './store/pages.js';

/** What one page should show, and to whom. */
export interface PageEdition {
  id: string;
  /** That of the content. */
  digest: string;
  grade: string;
  /** Addresses. */
  viewers: readonly string[];
  /** The owner of another home that publishes it, who reads it without being a viewer. */
  author?: string;
}

/** How the page differs from its edition. */
export interface PageStanding {
  content: 'missing' | 'outdated' | 'current' | 'edited';
  /** The Markdown that is there, when it is `edited`. */
  edit?: string;
  extra: string[];
  lacking: string[];
}

/** What a read-back found to be other than meant. */
export interface PageFaults {
  readers: string[];
  content: boolean;
}

/** One page, on this machine or another. Each step starts from the store as it is, so any may be taken twice. */
export interface PageCopy {
  inspect(): Promise<PageStanding>;
  narrow(): Promise<void>;
  write(content: Omit<PageContent, 'id' | 'grade'>): Promise<void>;
  grant(): Promise<void>;
  remove(): Promise<void>;
  /** Throws if the store is right and real requests still get the wrong answer. */
  readBack(scope: 'all' | 'readers'): Promise<PageFaults>;
}

/** The pages of this home's wiki. Changes asked for at the same moment share one commit. */
export async function openCopies(run: Run): Promise<(edition: PageEdition) => PageCopy> {
  const pages = new Pages(await wikiStore(run));
  const change = batched<() => void, void>((changes) => {
    try {
      pages.change(changes);
    } catch (error) {
      throw wikiUnusable(run, error);
    }
    return [];
  });

  // Proofs take turns. Side by side they are no faster, and what each holds meanwhile doubles the heap.
  let lastProof: Promise<unknown> = Promise.resolve();

  return ({ id, digest, grade, viewers, author }) => {
    const entitled = new Set(author ? [...viewers, author] : viewers);
    const extra = (): string[] => pages.readersOf(id).filter((email) => !entitled.has(email));
    const narrow = (): void => pages.drop(id, extra());

    function notReading(emails: Iterable<string>): string[] {
      const readers = new Set(pages.readersOf(id));
      return [...emails].filter((email) => !readers.has(email));
    }

    function stateOf(page: Page | undefined): PageStanding['content'] {
      if (!page) return 'missing';
      if (!pages.isIntact(page)) return 'edited';
      return page.edition === digest && page.grade === grade ? 'current' : 'outdated';
    }

    async function prove(scope: 'all' | 'readers'): Promise<PageFaults> {
      const readers = scope === 'all' ? [...extra(), ...notReading(viewers)] : extra();
      if (readers.length > 0) return { readers, content: false };
      const probe = await run.once(startProbe);
      const page = pages.find(id);
      await probe.proveHidden(page ?? { id, attachments: [] });
      if (scope === 'readers') return { readers, content: false };
      if (!page || stateOf(page) !== 'current') return { readers, content: true };
      await probe.proveShown(page, viewers);
      return { readers, content: false };
    }

    return {
      async inspect() {
        const page = pages.find(id);
        const content = stateOf(page);
        const edit = content === 'edited' ? page?.markdown : undefined;
        return { content, edit, extra: extra(), lacking: notReading(viewers) };
      },
      narrow: () => change(narrow),
      write: (content) =>
        change(() => {
          // Another machine with the same token may have let someone in since this one looked.
          narrow();
          pages.write({ ...content, id, grade });
        }),
      async grant() {
        if (notReading(entitled).length === 0) return;
        // Nor are these viewers let in to text that it has put there since.
        await change(() => pages.editionOf(id) === digest && pages.admit(id, notReading(entitled)));
      },
      remove: () => change(() => pages.remove(id)),
      readBack(scope) {
        const faults = lastProof.then(() => prove(scope));
        lastProof = faults.catch(() => undefined);
        return faults;
      },
    };
  };
}
