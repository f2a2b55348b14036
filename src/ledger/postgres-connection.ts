import pg from 'pg';
import { badServerUrl } from './problems.js';

const CONNECT_TIMEOUT_MS = 10_000;
const STATEMENT_TIMEOUT_MS = 30_000;
/** Below the statement's, so that those who wait behind a stalled writer outlast it. */
const IDLE_IN_TRANSACTION_MS = 15_000;

// The keep-alives make the server free the locks of a machine that has vanished.
const SESSION = `set search_path = waybill; set synchronous_commit = on;
  set statement_timeout = ${STATEMENT_TIMEOUT_MS}; set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS};
  set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 3`;

export interface Server {
  url: string;
  /** Without credentials, for messages. */
  address: string;
}

export interface Connection {
  readonly lost: boolean;
  query<Row>(text: string, params?: unknown[]): Promise<Row[]>;
  close(): void;
}

export function serverAt(written: string): Server {
  const text = written.trim();
  if (!/^postgres(ql)?:\/\//i.test(text) || !URL.canParse(text)) throw badServerUrl(written);
  const url = new URL(text);
  // An unescaped / ? or # in a password would put the rest of it where it is shown.
  if (url.hash || url.pathname.includes('@') || [...url.searchParams.keys()].some((key) => key.includes('@')))
    throw badServerUrl(written);
  // pg takes these three for verify-full, and prints a warning that it does.
  if (
    /^(prefer|require|verify-ca)$/.test(url.searchParams.get('sslmode') ?? '') &&
    !url.searchParams.has('uselibpqcompat')
  )
    url.searchParams.set('sslmode', 'verify-full');
  return { url: url.href, address: `${url.host}${url.pathname}` };
}

export async function connect({ url }: Server): Promise<Connection> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const client = new pg.Client({
    connectionString: url,
    application_name: 'waybill',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: STATEMENT_TIMEOUT_MS + 2000,
    keepAlive: true,
    types,
  });
  // Without one pg turns to ~/.pgpass, and prints a warning when it does.
  client.password ??= '';
  const connection = {
    lost: false,
    async query<Row>(text: string, params?: unknown[]): Promise<Row[]> {
      try {
        return (await client.query(text, params)).rows;
      } catch (error) {
        // Unless the server refused just this statement, there is no telling what state the session is in.
        if (!(error instanceof pg.DatabaseError) || error.severity === 'FATAL') connection.close();
        throw error;
      }
    },
    close(): void {
      connection.lost = true;
      client.end().catch(() => undefined);
      // A server that has stopped answering must not keep the process alive.
      client.connection.stream.destroy();
    },
  };
  client.on('error', connection.close);
  try {
    await client.connect();
    await connection.query(SESSION);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}
