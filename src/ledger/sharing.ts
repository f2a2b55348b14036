import { notMovedYet, recordsAreAt } from './problems.js';
import type { ServerLedger, Sql } from './sql.js';

/** The row of `sharing`. */
export interface Sharing {
  ledger: string;
  address: string;
  moved: number;
}

export async function sharingOf(local: Sql): Promise<Sharing | undefined> {
  return (await local.query<Sharing>('select * from sharing'))[0];
}

export async function saveSharing(local: Sql, { id, address }: ServerLedger, moved: boolean): Promise<void> {
  await local.query(
    'insert into sharing (ledger, address, moved) values ($1, $2, $3) on conflict (ledger) do update set moved = $3',
    [id, address, Number(moved)],
  );
}

/** Throws if this home's records are on a server other than this one, or on any when none is given. */
export async function refuseOtherLedger(local: Sql, server?: ServerLedger): Promise<Sharing | undefined> {
  const sharing = await sharingOf(local);
  if (sharing && sharing.ledger !== server?.id) throw recordsAreAt(sharing.address, server?.address);
  return sharing;
}

/** Throws unless the server knows all that this home has sent and published. Says whether the home has used it before. */
export async function requireMoved(local: Sql, server: ServerLedger): Promise<boolean> {
  const sharing = await refuseOtherLedger(local, server);
  if (sharing?.moved) return true;
  if (sharing || (await hasRecords(local))) throw notMovedYet(server.address);
  return false;
}

export async function hasRecords(local: Sql): Promise<boolean> {
  const any = 'select 1 as found where exists (select 1 from sends) or exists (select 1 from documents)';
  return (await local.query(any)).length > 0;
}

export async function endSharing(local: Sql): Promise<void> {
  await local.query('delete from sharing');
}
