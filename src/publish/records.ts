import type { Sql } from '../ledger/index.js';
import type { Journal } from './target.js';

/** A row of `documents`. Its lists are JSON. */
export interface DocumentRecord {
  id: string;
  identity: string;
  path: string;
  title: string;
  grade: string;
  viewers: string;
  front_viewers: string | null;
}

export async function findDocument(
  sql: Sql,
  column: 'id' | 'identity' | 'path',
  value: string,
): Promise<DocumentRecord | undefined> {
  return (await sql.query<DocumentRecord>(`select * from documents where ${column} = $1 limit 1`, [value]))[0];
}

export async function saveDocument(sql: Sql, record: DocumentRecord): Promise<void> {
  const { id, identity, path, title, grade, viewers, front_viewers } = record;
  await sql.query(
    `insert into documents (id, identity, path, title, grade, viewers, front_viewers, updated_at)
     values ($1, $2, $3, $4, $5, $6, $7, $8)
     on conflict (id) do update set identity = $2, path = $3, title = $4, grade = $5, viewers = $6, front_viewers = $7, updated_at = $8`,
    [id, identity, path, title, grade, viewers, front_viewers, Date.now()],
  );
}

/** The targets that hold a document, or may, each with its own state as JSON. */
export async function holdersOf(sql: Sql, document: string): Promise<Map<string, string | null>> {
  const rows = await sql.query<{ target: string; state: string | null }>(
    'select target, state from publications where document = $1 order by target',
    [document],
  );
  return new Map(rows.map(({ target, state }) => [target, state]));
}

export async function addHolder(sql: Sql, document: string, target: string): Promise<void> {
  await sql.query(
    'insert into publications (document, target, created_at) values ($1, $2, $3) on conflict do nothing',
    [document, target, Date.now()],
  );
}

export function journalOf(
  sql: Sql,
  document: string,
  target: string,
  stored: string | null | undefined,
): Journal<unknown> {
  const journal = {
    state: stored ? JSON.parse(stored) : undefined,
    async save(state: unknown): Promise<void> {
      const params = [document, target, JSON.stringify(state)];
      await sql.query('update publications set state = $3 where document = $1 and target = $2', params);
      journal.state = state;
    },
  };
  return journal;
}
