import type { Sqlite } from '../system/index.js';

export interface PageFile {
  /** How the Markdown refers to it. */
  reference: string;
  digest: string;
  type: string;
  bytes: Uint8Array;
}

export interface PageContent {
  id: string;
  title: string;
  grade: string;
  markdown: string;
  /** The visible words, for search. */
  text: string;
  attachments: readonly PageFile[];
  /** Names the title, the text and the attachments. */
  digest: string;
}

export interface PageHead {
  id: string;
  version: number;
  title: string;
  grade: string;
  updated_at: number;
}

export interface Page extends PageHead {
  markdown: string;
  digest: string;
}

/** The pages as their publisher sees them. A request reaches them only through the gate. */
export class Pages {
  readonly #store: Sqlite;

  constructor(store: Sqlite) {
    this.#store = store;
  }

  find(id: string): Page | undefined {
    return this.#store.query<Page>(
      'select p.*, v.markdown, v.digest from pages p join versions v on v.page = p.id and v.version = p.version where p.id = $1',
      [id],
    )[0];
  }

  readersOf(id: string): string[] {
    return this.#store
      .query<{ email: string }>('select email from readers where page = $1', [id])
      .map(({ email }) => email);
  }

  drop(id: string, emails: readonly string[]): void {
    this.#store.transaction(() => {
      for (const email of emails) this.#store.query('delete from readers where page = $1 and email = $2', [id, email]);
    });
  }

  admit(id: string, emails: readonly string[]): void {
    this.#store.transaction(() => {
      for (const email of emails) this.#store.query('insert or ignore into readers values ($1, $2)', [id, email]);
      this.#recordReaders(id);
    });
  }

  /** New content makes a new version. A new grade alone only changes the stamp. */
  write(content: PageContent): void {
    const { id, title, grade, digest, markdown } = content;
    const store = this.#store;
    store.transaction(() => {
      const current = this.find(id);
      if (current?.digest === digest) {
        store.query('update pages set grade = $2 where id = $1', [id, grade]);
        return;
      }
      const version = (current?.version ?? 0) + 1;
      const now = Date.now();
      store.query('insert or replace into pages values ($1, $2, $3, $4, $5)', [id, version, title, grade, now]);
      store.query('insert into versions values ($1, $2, $3, $4, $5, $6)', [id, version, title, digest, now, markdown]);
      const folded = `${title}\n${content.text}`.toLowerCase().replace(/\s+/g, ' ');
      store.query('insert or replace into page_texts values ($1, $2)', [id, folded]);
      for (const file of content.attachments) {
        store.query('insert or ignore into files values ($1, $2, $3)', [file.digest, file.type, file.bytes]);
        store.query('insert into attachments values ($1, $2, $3, $4)', [id, version, file.reference, file.digest]);
      }
      this.#recordReaders(id);
    });
  }

  #recordReaders(id: string): void {
    this.#store.query(
      'insert or ignore into version_readers select p.id, p.version, r.email from pages p join readers r on r.page = p.id where p.id = $1',
      [id],
    );
  }
}
