/** False alarms of the secret screen. A fingerprint is keyed by this home, and says nothing about its value. */
export const CLEARED = `
create table cleared (
  fingerprint text primary key,
  cleared_at bigint not null
);`;
