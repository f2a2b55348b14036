// One row for each folder that is backed up. `items` is its last receipt, and `suspects` the unpushed objects that were flagged.
export const BACKUPS = `
create table backups (
  path text primary key,
  root text not null,
  side_ref text not null,
  items text not null,
  suspects text not null,
  attempted_at bigint not null,
  remote text,
  ref text,
  commit_id text,
  head_id text,
  succeeded_at bigint
);`;
