import type { Sqlite, StoreFormat } from '../../system/index.js';
import { SIGN_IN_TABLES } from '../sign-in/tables.js';
import { gramsOf } from './search.js';

// `readers` is who may read a page now, and `version_readers` who could while that version was the newest.
// A link is stored as the keys that it could mean, best first, and is matched to `page_keys` only when it is read.
// `page_texts` is apart from `pages` so that a list never reads it. `page_grams` narrows a search: see search.ts.
const PAGE_TABLES = `
create table pages (
  number integer primary key,
  id text not null unique,
  version integer not null,
  title text not null,
  grade text not null,
  updated_at integer not null,
  edition text not null
);
create index pages_by_time on pages (updated_at);
create table readers (page text not null, email text not null, primary key (page, email)) without rowid;
create index readers_by_email on readers (email, page);
create table versions (
  page text not null,
  version integer not null,
  title text not null,
  digest text not null,
  published_at integer not null,
  markdown text not null,
  primary key (page, version)
);
create table version_readers (page text not null, version integer not null, email text not null, primary key (page, version, email)) without rowid;
create table attachments (page text not null, version integer not null, reference text not null, digest text not null, primary key (page, version, reference)) without rowid;
create index attachments_by_file on attachments (digest);
create table files (digest text primary key, type text not null, bytes blob not null);
create table page_keys (page text not null, key text not null, primary key (page, key)) without rowid;
create index page_keys_by_key on page_keys (key);
create table links (page text not null, reference text not null, rank integer not null, key text not null, primary key (page, reference, rank)) without rowid;
create index links_by_key on links (key);
create table page_texts (number integer primary key, folded text not null, shown text not null);
create virtual table page_grams using fts5 (grams, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii');`;

// A publisher is another home with a token. Its row outlives the token, whose `hash` and `issued_at` are then null.
// The ids of its pages end in `-` and its `tag`, and their keys and links start with the tag and `:`.
const PUBLISHER_TABLE = `
create table publishers (name text primary key, tag text not null unique, hash text unique, issued_at integer);`;

/** Any change to what `gramsOf` gives needs this once more. */
function indexAgain(store: Sqlite): void {
  for (const { number } of store.query<{ number: number }>('select number from page_texts')) {
    const [text] = store.query<{ folded: string }>('select folded from page_texts where number = $1', [number]);
    store.query('insert or replace into page_grams (rowid, grams) values (cast($1 as integer), $2)', [
      number,
      gramsOf(text?.folded ?? '').join(' '),
    ]);
  }
}

/** Entry N takes a wiki from format N to N + 1. A released entry never changes: add one. */
const MIGRATIONS: StoreFormat['migrations'] = [PAGE_TABLES + SIGN_IN_TABLES, PUBLISHER_TABLE, indexAgain];

export const WIKI_FORMAT: StoreFormat = { label: 'The wiki', migrations: MIGRATIONS, runbook: 'ledger-unreadable' };
