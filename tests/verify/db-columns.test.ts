import pg from 'pg';
import { beforeAll, describe, expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';
import { hasPostgres, onServer, postgresSettings } from '../support/postgres.js';
import { serve } from '../support/server.js';

const SCHEMA = `create role anon;
  create table revoked as select 1 as id, 420 as pay;
  create table partly as select 1 as id, 420 as pay, '김민수' as "성 ""명";
  create table write_only as select 1 as id;
  create table by_row as select 1 as id, 420 as pay;
  grant select ("성 ""명") on partly to anon;
  grant insert on write_only to anon;
  grant select (id) on by_row to anon;
  alter table by_row enable row level security`;
const DESCRIBED = `select relname, json_object_agg(attname, '{}'::json) as properties
  from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0
  where relnamespace = 'public'::regnamespace and has_any_column_privilege(c.oid, 'select, insert, update, references')
  group by relname`;
let database = '';

/** Turns a read into SQL as PostgREST does, and leaves every question of privilege to a real PostgreSQL. */
async function postgrest(describesTo) {
  const { url } = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://api');
    const role = request.headers['x-role'] ? 'waybill' : 'anon';
    const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const ask = async (sql) => onServer(`${database}?options=-c%20role%3D${role}`, sql);
    if (pathname === '/') {
      if (!describesTo.includes(role)) return send(401, { message: 'not for this key' });
      const definitions = Object.fromEntries((await ask(DESCRIBED)).map((table) => [table.relname, table]));
      return send(200, { swagger: '2.0', externalDocs: { url: 'https://postgrest.org/' }, definitions });
    }
    const [, quoted, bare] = /^(?:"((?:[^"\\]|\\.)*)"|(\w+))$/.exec(searchParams.get('select') ?? '') ?? [];
    const column = bare ?? quoted?.replace(/\\(.)/g, '$1');
    const table = pg.escapeIdentifier(decodeURIComponent(pathname.slice(1)));
    await ask(`select ${table}.${column ? pg.escapeIdentifier(column) : '*'} from ${table} limit 1`).then(
      (rows) => send(200, rows),
      ({ code }) => send({ 42501: 401, '42P01': 404 }[code] ?? 400, { code }),
    );
  });
  return url;
}

describe.skipIf(!hasPostgres)('a hidden table, by the privileges of a real PostgreSQL', () => {
  beforeAll(async () => {
    database = (await postgresSettings()).ledger.url;
    await onServer(database, SCHEMA);
  }, 60_000);

  const OWNER = ['--owner-header', 'X-Role: the-owner'];
  test.each([
    ['the API describes itself', ['anon'], [], ['done', 'failed', 'done', 'unknown']],
    ['only the owner sees the columns', [], OWNER, ['done', 'failed', 'done', 'done']],
    ['nothing names the columns', [], [], ['unknown', 'unknown', 'unknown', 'unknown']],
  ])('one readable column is no yes where %s', async (_, describesTo, more, statuses) => {
    const hidden = ['--hidden', 'revoked,partly,write_only,by_row'];
    const { items } = await scratchHome().waybill('verify', 'db', await postgrest(describesTo), ...hidden, ...more);
    expect(items.filter(({ check }) => check === 'hidden').map(({ status }) => status)).toEqual(statuses);
    expect(JSON.stringify(items).includes('by asking for 성')).toBe(statuses.includes('failed'));
    expect(JSON.stringify(items)).not.toContain('김민수');
  });
});
