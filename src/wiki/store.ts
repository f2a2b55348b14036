import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeHomeFolder, type Run } from '../core/index.js';
import { openStore, type Sqlite, type StoreFormat } from '../system/index.js';

// `readers` is who may read a page now, and `version_readers` who could while that version was the newest.
// `page_texts` is apart from `pages` so that a list never reads it, and a search reads nothing else.
const FIRST_FORMAT = `
create table pages (id text primary key, version integer not null, title text not null, grade text not null, updated_at integer not null);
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
create table files (digest text primary key, type text not null, bytes blob not null);
create table page_texts (page text primary key, folded text not null);
create table tokens (hash text primary key, kind text not null, email text not null, created_at integer not null, expires_at integer not null);
create index tokens_by_email on tokens (email);`;

const FORMAT: StoreFormat = { label: 'The wiki', migrations: [FIRST_FORMAT], runbook: 'ledger-unreadable' };

/** A connection that the caller closes. */
export function openWikiStore(run: Run): Promise<Sqlite> {
  const path = join(run.home, 'wiki.db');
  if (!run.dryRun) makeHomeFolder(run);
  return openStore(run.dryRun && !existsSync(path) ? ':memory:' : path, FORMAT);
}

/** The connection that lasts as long as the run. */
export function wikiStore(run: Run): Promise<Sqlite> {
  return run.once(openForRun);
}

async function openForRun(run: Run): Promise<Sqlite> {
  const store = await openWikiStore(run);
  run.onEnd(() => store.close());
  return store;
}
