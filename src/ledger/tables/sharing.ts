// At most one row: the server that has this home's sends and publications. While it is there, the tables of those in
// this file are out of date and are not used. `moved` is 0 until what they held was read back from the server.
export const SHARING = `
create table sharing (
  ledger text primary key,
  address text not null,
  moved integer not null
);`;
