import { newId } from '../core/index.js';
import type { Ledger } from '../ledger/index.js';

/** A command and the library options that run it again. */
export interface Replay {
  command: string;
  options: object;
}

export interface Approval {
  id: string;
  action: string;
  summary: string;
  state: 'waiting' | 'approved' | 'used';
  askedAt: number;
  replay?: Replay;
}

interface Asked extends Pick<Approval, 'action' | 'summary' | 'replay'> {
  digest: string;
}

type Row = Omit<Approval, 'askedAt' | 'replay'> & { asked_at: number; replay: string | null };

/** Spends the approval for this digest. If there is none to spend, gives the request that now waits. */
export function spendOrAsk(
  ledger: Ledger,
  { digest, action, summary, replay }: Asked,
): Promise<{ id: string; isNew: boolean } | undefined> {
  return ledger.transaction(async (sql) => {
    const [open] = await sql.query<Row>(`select * from approvals where digest = $1 and state <> 'used'`, [digest]);
    if (open?.state === 'waiting') return { id: open.id, isNew: false };
    if (open) {
      await sql.query(`update approvals set state = 'used', replay = null where id = $1`, [open.id]);
      return undefined;
    }
    const id = newId(5);
    await sql.query(
      `insert into approvals (id, digest, action, summary, replay, state, asked_at) values ($1, $2, $3, $4, $5, 'waiting', $6)`,
      [id, digest, action, summary, replay ? JSON.stringify(replay) : null, Date.now()],
    );
    return { id, isNew: true };
  });
}

export async function isApproved(ledger: Ledger, digest: string): Promise<boolean> {
  return (await ledger.query(`select id from approvals where digest = $1 and state = 'approved'`, [digest])).length > 0;
}

/** Everything that waits, or is approved and not yet carried out, oldest first. */
export async function openApprovals(ledger: Ledger): Promise<Approval[]> {
  return (await ledger.query<Row>(`select * from approvals where state <> 'used' order by asked_at`)).map(toApproval);
}

export async function findApproval(ledger: Ledger, id: string): Promise<Approval | undefined> {
  return (await ledger.query<Row>('select * from approvals where id = $1', [id])).map(toApproval)[0];
}

export async function grantApproval(ledger: Ledger, id: string, by: string): Promise<void> {
  await ledger.query(
    `update approvals set state = 'approved', approved_at = $2, approved_by = $3 where id = $1 and state = 'waiting'`,
    [id, Date.now(), by],
  );
}

function toApproval({ id, action, summary, state, asked_at, replay }: Row): Approval {
  return { id, action, summary, state, askedAt: asked_at, replay: replay ? JSON.parse(replay) : undefined };
}
