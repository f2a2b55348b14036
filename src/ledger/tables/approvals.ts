export const APPROVALS = `
create table approvals (
  id text primary key,
  digest text not null,
  action text not null,
  summary text not null,
  replay text,
  state text not null check (state in ('waiting', 'approved', 'used')),
  asked_at bigint not null,
  approved_at bigint,
  approved_by text
);
create unique index approvals_open on approvals (digest) where state <> 'used';`;
