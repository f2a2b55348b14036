// Lists are JSON. `documents.viewers` keeps a grade by its name, so that the document follows its members.
// A row in `publications` is made before the target is touched, and `state` is that target's own to fill.
export const PUBLICATIONS = `
create table grades (
  name text primary key,
  members text not null,
  registered_at bigint not null
);
create table documents (
  id text primary key,
  identity text not null unique,
  path text not null,
  title text not null,
  grade text not null,
  viewers text not null,
  front_viewers text,
  updated_at bigint not null
);
create index documents_by_path on documents (path);
create table publications (
  document text not null references documents (id),
  target text not null,
  state text,
  created_at bigint not null,
  primary key (document, target)
);`;
