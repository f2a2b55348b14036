export const SIGN_IN_TABLES = `
create table tokens (hash text primary key, kind text not null, email text not null, created_at integer not null, expires_at integer not null);
create index tokens_by_email on tokens (email);`;
