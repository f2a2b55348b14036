import type { Sql } from '../ledger/index.js';
import type { Journal, TargetRecords } from './target.js';

/** A row of `documents`. Its lists are JSON. */
export interface DocumentRecord {
  id: string;
  identity: string;
  path: string;
  /** Empty once the document is taken down, so that publishing it again asks who is to read it. */
  viewers: string;
  front_viewers: string | null;
}

/** A row of `publications`: one document at one target that holds it, or may. */
export interface Publication {
  document: string;
  target: string;
  title: string;
  digest: string;
  grade: string;
  /** Addresses, as JSON. */
  readers: string;
  state?: string | null;
  confirmed_at?: number | null;
}

export function findDocuments(sql: Sql, column: 'id' | 'identity' | 'path', value: string): Promise<DocumentRecord[]> {
  return sql.query(`select * from documents where ${column} = $1`, [value]);
}

/** Those that some target holds. */
export function publishedDocuments(sql: Sql): Promise<DocumentRecord[]> {
  return sql.query('select * from documents where id in (select document from publications) order by path, id');
}

export async function saveDocument(
  sql: Sql,
  { id, identity, path, viewers, front_viewers }: DocumentRecord,
): Promise<void> {
  await sql.query(
    `insert into documents (id, identity, path, viewers, front_viewers, updated_at) values ($1, $2, $3, $4, $5, $6)
     on conflict (id) do update set identity = $2, path = $3, viewers = $4, front_viewers = $5, updated_at = $6`,
    [id, identity, path, viewers, front_viewers, Date.now()],
  );
}

export function publicationsOf(sql: Sql, document: string): Promise<Publication[]> {
  return sql.query('select * from publications where document = $1 order by target', [document]);
}

/** Leaves the target's own state as it is. */
export async function savePublication(
  sql: Sql,
  { document, target, title, digest, grade, readers }: Publication,
  confirmed: boolean,
): Promise<void> {
  const now = Date.now();
  await sql.query(
    `insert into publications (document, target, title, digest, grade, readers, started_at, confirmed_at)
     values ($1, $2, $3, $4, $5, $6, $7, $8)
     on conflict (document, target) do update set title = $3, digest = $4, grade = $5, readers = $6, confirmed_at = $8`,
    [document, target, title, digest, grade, readers, now, confirmed ? now : null],
  );
}

export async function forgetPublication(sql: Sql, { document, target }: Publication): Promise<void> {
  await sql.query('delete from publications where document = $1 and target = $2', [document, target]);
  await sql.query(
    `update documents set viewers = '[]', front_viewers = null where id = $1 and id not in (select document from publications where document = $1)`,
    [document],
  );
}

export function journalOf(
  sql: Sql,
  { document, target, state }: Pick<Publication, 'document' | 'target' | 'state'>,
): Journal<unknown> {
  return journal(state, (json) =>
    sql.query('update publications set state = $3 where document = $1 and target = $2', [document, target, json]),
  );
}

export async function targetRecords<DocumentState, OwnState>(
  sql: Sql,
  name: string,
): Promise<TargetRecords<DocumentState, OwnState>> {
  type Row = { state: string };
  const [own] = await sql.query<Row>('select state from targets where name = $1', [name]);
  return {
    journal: journal(own?.state, (json) =>
      sql.query('insert into targets (name, state) values ($1, $2) on conflict (name) do update set state = $2', [
        name,
        json,
      ]),
    ),
    async states() {
      const rows = await sql.query<Row>('select state from publications where target = $1 and state is not null', [
        name,
      ]);
      return rows.map(({ state }) => JSON.parse(state));
    },
  };
}

function journal<State>(stored: string | null | undefined, store: (json: string) => Promise<unknown>): Journal<State> {
  const opened = {
    state: stored ? JSON.parse(stored) : undefined,
    async save(state: State): Promise<void> {
      await store(JSON.stringify(state));
      opened.state = state;
    },
  };
  return opened;
}
