/** The files that `deck build` may replace. A path has two rows while it is being rewritten, so a crash loses neither. */
export const DECKS = `
create table decks (
  path text not null,
  digest text not null,
  built_at bigint not null,
  primary key (path, digest)
);`;
