import type { Run } from '../../core/index.js';
import { readersDiffer } from '../problems.js';
import type { Copy, Edition, Standing, Target } from '../target.js';

/** The wiki on this machine. Nobody edits there and its store can be asked, so it keeps nothing in the journal. */
export async function builtInWiki(run: Run): Promise<Target> {
  const { openWiki } = await import('../../wiki/index.js');
  const wiki = await openWiki(run);
  const { pages, obstacles } = wiki;

  function copyOf(edition: Edition): Copy {
    const { id } = edition;
    const url = wiki.urlOf(id);
    const viewers = edition.viewers.map((person) => person.email);

    function compareReaders(): Pick<Standing, 'extra' | 'lacking'> {
      const readers = pages.readersOf(id);
      return {
        extra: readers.filter((email) => !viewers.includes(email)),
        lacking: viewers.filter((email) => !readers.includes(email)),
      };
    }

    return {
      async inspect() {
        const page = pages.find(id);
        const current = page?.digest === edition.digest && page.grade === edition.grade;
        return { url, content: current ? 'current' : page ? 'outdated' : 'missing', ...compareReaders() };
      },
      narrow: async ({ extra }) => pages.drop(id, extra),
      write: async () => pages.write({ ...edition, keys: [], links: [] }),
      grant: async ({ lacking }) => pages.admit(id, lacking),
      async readBack(scope) {
        const { extra, lacking } = compareReaders();
        const wrong = scope === 'all' ? [...extra, ...lacking] : extra;
        if (wrong.length > 0) throw readersDiffer(wrong);
        const probe = await wiki.probe();
        await probe.proveHidden({ ...edition, keys: [], links: [] });
        if (scope === 'all') await probe.proveShown({ ...edition, keys: [], links: [] }, viewers);
        return { url };
      },
    };
  }
  return { copyOf, obstacles };
}
