import type { Run } from '../core/index.js';
import { insertRows, type SharedLedger, type Sql, THIS_HOME } from '../ledger/index.js';
import { type DocumentRecord, findDocuments, freeId, type Publication } from './records.js';

type Dated = DocumentRecord & { updated_at: number };
type Copy = Publication & { started_at: number };
type Server = Sql & Pick<SharedLedger, 'home'>;

/** Adds this home's documents to a server's ledger, and counts those that it changed. Every copy keeps its address. */
export async function mergeDocuments(run: Run, local: Sql, server: SharedLedger, write: boolean): Promise<number> {
  const documents = await local.query<Dated>(
    "select * from documents where home = $1 or identity not like 'path:%' order by id",
    [THIS_HOME],
  );
  let changed = 0;
  for (const document of documents) {
    const copies = await local.query<Copy>("select * from publications where document = $1 and holder in ('', $2)", [
      document.id,
      THIS_HOME,
    ]);
    const writes = await writesFor(run, server, document, copies);
    if (writes.length === 0) continue;
    changed++;
    if (write)
      await server.transaction(async (sql) => {
        for (const [table, key, row] of writes) await insertRows(sql, table, [row], key);
      });
  }
  return changed;
}

type Write = [table: string, key: string, row: object];

async function writesFor(run: Run, server: Server, mine: Dated, copies: readonly Copy[]): Promise<Write[]> {
  const [known] = (await findDocuments(server, 'identity', mine.identity)) as Dated[];
  const id = known?.id ?? (await freeId(server, mine.identity, mine.id));
  const held = await server.query<Copy>('select * from publications where document = $1', [id]);
  const own = { ...mine, id, home: mine.home === THIS_HOME ? server.home : mine.home };
  const writes: Write[] = [];

  if (!known || (held.length === 0 && copies.length > 0)) writes.push(['documents', 'id', own]);
  else if (copies.length > 0 && known.viewers !== mine.viewers && known.viewers !== '[]') {
    // Either choice could open one machine's text to the other's readers.
    writes.push(['documents', 'id', { ...known, viewers: '[]', front_viewers: null }]);
    run.warn(`${mine.path} has other viewers in the shared ledger, so its next publish has to name them again.`);
  }

  for (const copy of copies) {
    const at = (holder: string): Copy | undefined =>
      held.find((other) => other.target === copy.target && other.holder === holder);
    const common = at('');
    if (common && copy.holder === '' && !copy.state) continue;
    // Two machines each made a copy at one service. Both stay on record, so that neither's readers are forgotten.
    const second = copy.holder === '' && common !== undefined && remoteId(common) !== remoteId(copy);
    if (second)
      run.warn(`${mine.path} has two copies at ${copy.target}. This machine keeps to its own until that is removed.`);
    const holder = copy.holder === '' && !second ? '' : server.home;
    const stored = at(holder);
    if (!stored || lastTouched(stored) < lastTouched(copy))
      writes.push(['publications', 'document, target, holder', { ...copy, document: id, holder }]);
  }
  return writes;
}

function remoteId({ state }: Copy): unknown {
  return state ? JSON.parse(state).id : undefined;
}

function lastTouched({ started_at, confirmed_at }: Copy): number {
  return confirmed_at ?? started_at;
}
