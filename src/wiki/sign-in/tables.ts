// An invite that a reader made for a second browser has `made_by`, the hash of their sign-in, and `sign_in_ends_at`.
// `token_holders` outlives the tokens, so that `wiki revoke` can tell a former reader from a mistyped address.
export const SIGN_IN_TABLES = `
create table tokens (
  hash text primary key,
  kind text not null,
  email text not null,
  created_at integer not null,
  expires_at integer not null,
  made_by text,
  sign_in_ends_at integer
);
create index tokens_by_email on tokens (email);
create table token_holders (email text primary key) without rowid;`;
