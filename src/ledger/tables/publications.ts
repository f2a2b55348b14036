// Lists are JSON. `documents.viewers` keeps a grade by its name, so that the document follows its members.
// `documents.home` published it last: `path` is a path there, and so is an identity that starts with `path:`.
// A row in `publications` is made before the target is touched, with what is meant to be there; `confirmed_at` is set
// once that was read back. `state` is that target's own to fill. `holder` is the one home that can reach that copy, or
// empty if all can. `page` is the id that the copy goes by there, which stays when ledgers are merged.
export const PUBLICATIONS = `
create table grades (
  name text primary key,
  members text not null,
  registered_at bigint not null
);
create table documents (
  id text primary key,
  identity text not null,
  home text not null,
  path text not null,
  viewers text not null,
  front_viewers text,
  updated_at bigint not null,
  unique (identity, home)
);
create index documents_by_path on documents (path);
create table publications (
  document text not null references documents (id),
  target text not null,
  holder text not null,
  page text not null,
  host text not null,
  title text not null,
  digest text not null,
  grade text not null,
  readers text not null,
  state text,
  started_at bigint not null,
  confirmed_at bigint,
  primary key (document, target, holder)
);
create index publications_by_page on publications (page);
create table targets (
  name text primary key,
  state text not null
);`;
