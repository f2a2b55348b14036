// One row for each room and idempotency key. `room`, `key` and `content` are digests: no address is stored.
// `message_ids` has an entry for each part that has arrived, and `state` is that of the next part until all have.
// `parts` is the split of a long message, kept only until then. `unsure_since` is when the first attempt at the next
// part began, for as long as any attempt at it may have arrived.
export const SENDS = `
create table sends (
  id text primary key,
  room text not null,
  key text not null,
  content text not null,
  room_name text not null,
  provider text not null,
  state text not null check (state in ('sending', 'sent', 'failed', 'unknown')),
  part_count integer not null,
  parts text,
  message_ids text not null,
  run_id text not null,
  host text not null,
  pid integer not null,
  started_at bigint not null,
  deadline bigint not null,
  unsure_since bigint,
  confirmed text,
  detail text,
  resolved_by text,
  unique (room, key)
);
create index sends_by_content on sends (room, content);
create index sends_by_time on sends (started_at);`;
