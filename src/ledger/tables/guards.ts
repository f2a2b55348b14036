// How often each guard fired, by effect, and the latest reasons given for overriding it. No command is kept.
export const GUARDS = `
create table guard_counts (
  guard text not null,
  effect text not null,
  times bigint not null,
  last_at bigint not null,
  primary key (guard, effect)
);
create table guard_overrides (
  guard text not null,
  reason text not null,
  last_at bigint not null,
  primary key (guard, reason)
);`;
