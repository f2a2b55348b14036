// One row for each room and idempotency key. `room`, `key` and `content` are digests: no address or text is stored.
export const SENDS = `
create table sends (
  id text primary key,
  room text not null,
  key text not null,
  content text not null,
  room_name text not null,
  provider text not null,
  state text not null check (state in ('sending', 'sent', 'failed', 'unknown')),
  run_id text not null,
  host text not null,
  pid integer not null,
  started_at bigint not null,
  deadline bigint not null,
  settled_at bigint,
  message_id text,
  confirmed text,
  detail text,
  resolved_by text,
  unique (room, key)
);
create index sends_by_content on sends (room, content);`;
