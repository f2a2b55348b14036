import type { SharedLedger } from '../ledger/index.js';
import { KNOWN_HERE, type Publication } from './records.js';
import type { Journal, TargetRecords } from './target.js';

export function journalOf(
  ledger: SharedLedger,
  { document, target, holder, state }: Pick<Publication, 'document' | 'target' | 'holder' | 'state'>,
): Journal<unknown> {
  return journal(state, (json) =>
    ledger.transaction((sql) =>
      sql.query('update publications set state = $4 where document = $1 and target = $2 and holder = $3', [
        document,
        target,
        holder,
        json,
      ]),
    ),
  );
}

export async function targetRecords<DocumentState, OwnState>(
  ledger: SharedLedger,
  name: string,
): Promise<TargetRecords<DocumentState, OwnState>> {
  type Row = { state: string };
  const [own] = await ledger.query<Row>('select state from targets where name = $1', [name]);
  return {
    journal: journal(own?.state, (json) =>
      ledger.transaction((sql) =>
        sql.query('insert into targets (name, state) values ($1, $2) on conflict (name) do update set state = $2', [
          name,
          json,
        ]),
      ),
    ),
    async states() {
      const rows = await ledger.query<Row>(
        `select state from publications join documents on id = document
         where ${KNOWN_HERE} and holder in ('', $1) and target = $2 and state is not null`,
        [ledger.home, name],
      );
      return rows.map(({ state }) => JSON.parse(state));
    },
  };
}

function journal<State>(stored: string | null | undefined, store: (json: string) => Promise<unknown>): Journal<State> {
  const opened = {
    state: stored ? JSON.parse(stored) : undefined,
    async save(state: State): Promise<void> {
      await store(JSON.stringify(state));
      opened.state = state;
    },
  };
  return opened;
}
