import type { Sqlite } from '../system/index.js';
import { type Page, type PageFile, type PageHead, Pages } from './pages.js';

interface OpenPage extends Page {
  readers: string[];
  attachments: Pick<PageFile, 'reference' | 'digest'>[];
}

/** The wiki as one reader sees it. What they may not read does not exist here. */
export interface ReaderView {
  list(): PageHead[];
  page(id: string): OpenPage | undefined;
  file(id: string, digest: string): Pick<PageFile, 'type' | 'bytes'> | undefined;
}

/** The one question, asked by every query: $1 is the reader's address, and $2 whether they are the owner. */
const MAY_READ = '($2 or exists (select 1 from readers r where r.page = p.id and r.email = $1))';

export function viewOf(store: Sqlite, email: string, isOwner: boolean): ReaderView {
  const reader = [email, Number(isOwner)];
  const pages = new Pages(store);

  function page(id: string): OpenPage | undefined {
    // One snapshot: otherwise a publish could drop this reader and put up new text between two of the queries.
    store.exec('begin');
    try {
      const [allowed] = store.query(`select 1 from pages p where p.id = $3 and ${MAY_READ}`, [...reader, id]);
      const found = allowed ? pages.find(id) : undefined;
      if (!found) return undefined;
      const attachments = store.query<OpenPage['attachments'][number]>(
        'select reference, digest from attachments where page = $1 and version = $2',
        [id, found.version],
      );
      return { ...found, readers: pages.readersOf(id), attachments };
    } finally {
      store.exec('commit');
    }
  }

  return {
    page,
    list: () => store.query(`select * from pages p where ${MAY_READ} order by updated_at desc, title`, reader),
    file: (id, digest) =>
      store.query<PageFile>(
        `select f.type, f.bytes from pages p
         join attachments a on a.page = p.id and a.version = p.version join files f on f.digest = a.digest
         where p.id = $3 and a.digest = $4 and ${MAY_READ} limit 1`,
        [...reader, id, digest],
      )[0],
  };
}
