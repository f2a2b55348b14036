// What this machine's backups and publishes did: one row for each item that was attempted. `item` is its JSON.
export const HISTORY = `
create table history (
  id text primary key,
  at bigint not null,
  run_id text not null,
  command text not null,
  target text not null,
  status text not null,
  item text not null
);
create index history_by_time on history (at);`;
