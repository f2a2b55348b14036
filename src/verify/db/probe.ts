import { addressName } from '../../system/index.js';
import { type Client, get, isSuccess, type Reply } from '../web/index.js';
import { leavesOrigin } from './problems.js';

/** What the API says of one table. The rows themselves are not kept. */
export interface Answer {
  kind: 'rows' | 'empty' | 'absent' | 'refused' | 'not_a_table' | 'error';
  /** The status, and the error's code if it has one. */
  said: string;
  total?: number;
  /** The names in its first row. */
  columns?: string[];
  /** PostgREST's or PostgreSQL's code for the error. */
  code?: string;
  /** The table that PostgREST thinks was meant. */
  suggests?: string;
}

/** The API as one set of credentials sees it. */
export interface Role {
  /** Reads every column, or the one that is named. */
  probe(table: string, column?: string): Promise<Answer>;
  /** Each table's columns, from the OpenAPI description at the root, if PostgREST gives this role one. */
  described(): Promise<Map<string, string[]> | undefined>;
}

export const AT_ONCE = 6;
// These go in headers: the API reads any parameter that it does not know as a filter.
const FRESH_JSON = { accept: 'application/json', 'cache-control': 'no-cache', pragma: 'no-cache' };
const ONE_ROW_AND_THE_TOTAL = { ...FRESH_JSON, prefer: 'count=exact', 'range-unit': 'items', range: '0-0' };

export function roleOf(client: Client, root: URL): Role {
  const read = async (path: string, headers: Record<string, string>): Promise<Reply> => {
    const url = new URL(`${root.origin}${root.pathname.replace(/\/+$/, '')}/${path}`);
    const reply = await get(client, url, { headers, follow: (to) => (to.origin === root.origin ? to : undefined) });
    if (reply.leadsTo) throw leavesOrigin(addressName(reply.leadsTo));
    return reply;
  };
  let description: ReturnType<Role['described']> | undefined;
  return {
    async probe(table, column) {
      const query = column === undefined ? '' : `?select=${encodeURIComponent(selectable(column))}`;
      return answerOf(await read(`${encodeURIComponent(table)}${query}`, ONE_ROW_AND_THE_TOTAL));
    },
    described() {
      description ??= read('', FRESH_JSON).then(tablesIn);
      return description;
    },
  };
}

function selectable(column: string): string {
  return /^[a-z_]\w*$/i.test(column) ? column : `"${column.replace(/["\\]/g, '\\$&')}"`;
}

function answerOf(reply: Reply): Answer {
  const body = parsed(reply.text);
  const counted = /\/(\d+)$/.exec(reply.headers['content-range'] ?? '')?.[1];
  const total = counted ? Number(counted) : undefined;
  const said = String(reply.status);
  if (reply.status === 416 && total === 0) return { kind: 'empty', said, total };
  if (isSuccess(reply)) {
    if (!Array.isArray(body)) return { kind: 'not_a_table', said };
    if (body.length === 0 && !total) return { kind: 'empty', said, total: 0 };
    return { kind: 'rows', said, total, columns: Object.keys(Object(body[0])) };
  }
  const error = Object(body) as { code?: unknown; hint?: unknown };
  const code = /^(PGRST\d{3}|[\dA-Z]{5})$/.exec(String(error.code))?.[0];
  const kind = reply.status === 404 ? 'absent' : [401, 403].includes(reply.status) ? 'refused' : 'error';
  const suggests = /meant the table '[^.']*\.(.{1,63})'/.exec(String(error.hint))?.[1];
  return { kind, said: code ? `${said} (${code})` : said, code, suggests };
}

/** A description that someone wrote by hand may leave out any table, so only PostgREST's own counts. */
function tablesIn(reply: Reply): Map<string, string[]> | undefined {
  const { swagger, externalDocs, definitions } = Object(parsed(reply.text));
  if (!isSuccess(reply) || !swagger || !/postgrest/i.test(externalDocs?.url)) return undefined;
  const tables = Object.entries<{ properties?: object } | null>(definitions ?? {});
  return new Map(tables.map(([name, table]) => [name, Object.keys(table?.properties ?? {})]));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
