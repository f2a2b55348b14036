import { type Run, shellWord } from '../../core/index.js';
import { contentDiffers, readersDiffer } from '../problems.js';
import type { Copy, Edition, Standing, Target } from '../target.js';

const MOST_INVITES_SHOWN = 10;

/** The wiki on this machine. Its store can be asked, so it keeps nothing in the journal. */
export async function builtInWiki(run: Run): Promise<Target> {
  const { openWiki } = await import('../../wiki/index.js');
  const wiki = await openWiki(run);
  const { pages, change } = wiki;

  function copyOf(edition: Edition): Copy {
    const { id, grade } = edition;
    const viewers = edition.viewers.map((person) => person.email);

    const isCurrent = (page: { edition: string; grade: string }): boolean =>
      page.edition === edition.digest && page.grade === grade;

    function compareReaders(): Pick<Standing, 'extra' | 'lacking'> {
      const readers = pages.readersOf(id);
      return {
        extra: readers.filter((email) => !viewers.includes(email)),
        lacking: viewers.filter((email) => !readers.includes(email)),
      };
    }

    return {
      url: wiki.urlOf(id),
      async inspect() {
        const page = pages.find(id);
        if (!page) return { content: 'missing', ...compareReaders() };
        if (!pages.isIntact(page))
          return { content: 'edited', edits: [{ extension: 'md', bytes: page.markdown }], ...compareReaders() };
        return { content: isCurrent(page) ? 'current' : 'outdated', ...compareReaders() };
      },
      narrow: ({ extra }) => change(() => pages.drop(id, extra)),
      write: (content) => change(() => pages.write({ ...content, id, grade })),
      grant: async ({ lacking }) => (lacking.length > 0 ? change(() => pages.admit(id, lacking)) : undefined),
      remove: () => change(() => pages.remove(id)),
      async readBack(scope) {
        const { extra, lacking } = compareReaders();
        const wrong = scope === 'all' ? [...extra, ...lacking] : extra;
        if (wrong.length > 0) throw readersDiffer(wrong);
        const probe = await wiki.probe();
        const page = pages.find(id);
        await probe.proveHidden(page ?? { id, attachments: [] });
        if (scope === 'readers') return;
        if (!page || !isCurrent(page) || !pages.isIntact(page)) throw contentDiffers();
        await probe.proveShown(page, viewers);
      },
    };
  }

  return {
    concurrency: 200,
    copyOf,
    async obstacles(viewers) {
      const lacking = await wiki.lackingSignIn(viewers.map(({ email }) => email));
      const named = viewers.filter(({ email }) => lacking.includes(email));
      const invites = named
        .slice(0, MOST_INVITES_SHOWN)
        .map(({ name, email }) => `${name} has no way to sign in yet: waybill wiki invite ${shellWord(email)}`);
      const more =
        named.length > MOST_INVITES_SHOWN
          ? [
              `Nor have ${named
                .slice(MOST_INVITES_SHOWN)
                .map(({ name }) => name)
                .join(', ')}.`,
            ]
          : [];
      return [...wiki.obstacles, ...invites, ...more];
    },
  };
}
