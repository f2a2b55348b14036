import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../src/core/index.js';
import { readTables } from '../../src/verify/db/tables.js';
import { clientFor } from '../../src/verify/web/client.js';
import { filesUnder, scratchHome } from '../support/home.js';
import { serve } from '../support/server.js';

const [ANON, OWNER] = [1, 2].map(() => randomBytes(12).toString('hex'));
const TABLES = {
  orders: { rows: 1200 },
  drafts: { rows: 0 },
  '주문 내역/2?x#': { rows: 1 },
  salaries: { rows: 3, revoked: true },
  notes: { rows: 5, rowSecurity: true },
};

/** PostgREST's documented answers to a read, behind a gateway that wants a key. */
async function postgrest({ counts = true } = {}) {
  const server = await serve(({ method, url, headers }, response) => {
    const send = (status, body, more = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(body));
    if (method !== 'GET') return send(405, {});
    const [, segment, query] = /^\/rest\/v1\/([^/?]+)(\?.*)?$/.exec(url) ?? [];
    if (!segment) return send(404, { message: 'no route' });
    if (![ANON, OWNER].includes(headers.apikey)) return send(401, { message: `Invalid key ${headers.apikey}` });
    if (query && !/^\?select=\w+$/.test(query))
      return send(400, { code: 'PGRST100', message: 'failed to parse filter' });
    const name = decodeURIComponent(segment);
    const table = TABLES[name];
    const near = Object.keys(TABLES).find((known) => known.startsWith(name));
    if (!table)
      return send(404, { code: 'PGRST205', hint: near ? `Perhaps you meant the table 'public.${near}'` : null });
    if (table.revoked && headers.apikey === ANON) return send(401, { code: '42501' });
    const total = table.rowSecurity && headers.apikey === ANON ? 0 : table.rows;
    const sent = Math.min(total, Number(/^0-(\d+)$/.exec(headers.range)?.[1] ?? 999) + 1);
    const exact = counts && headers.prefer === 'count=exact';
    const range = `${sent ? `0-${sent - 1}` : '*'}/${exact ? total : '*'}`;
    send(exact && sent < total ? 206 : 200, Array(sent).fill({ cell: 'private-cell' }), { 'content-range': range });
  });
  return `${server.url}/rest/v1/`;
}
const db = (url, ...args) => scratchHome().waybill('verify', 'db', url, '--header', `apikey: ${ANON}`, ...args);
const checks = ({ items }) => items.map(({ target, status }) => `${target} ${status}`);

test.each(['[]', '<html>app</html>'])(
  'an address that answers 200 with %s for every table name is a no',
  async (body) => {
    const { url } = await serve((_, response) => response.writeHead(200, { 'content-range': '*/0' }).end(body));
    const receipt = await db(url, '--table', 'orders');
    expect(receipt).toMatchObject({ status: 'failed', message: expect.stringContaining('any name') });
    expect(receipt.items.filter(({ status }) => status === 'done')).toEqual([]);
  },
);

test('totals are exact, past the page size and at zero, and names stay text', async () => {
  const tables = ['--table', 'orders=1,200,drafts=0', '--table', '주문 내역/2?x#=1'.normalize('NFD')];
  const receipt = await db(await postgrest(), ...tables, '--hidden', 'salaries,internal');
  expect(receipt.status).toBe('done');
  expect(receipt.items.flatMap(({ rows }) => rows ?? [])).toEqual([1200, 0, 1]);
  expect(receipt.items.filter(({ control }) => control)).toHaveLength(2);
});

test.each(
  [
    [['--table', 'orders=1199'], 'failed', '1200 rows, not 1199'],
    [['--table', 'order'], 'failed', 'Did you mean orders'],
    [['--table', 'salaries'], 'failed', '42501'],
    [['--hidden', 'salaries,orders'], 'failed', '1200 rows can be read'],
    [['--hidden', 'salaries'], 'done', 'refused'],
    [['--hidden', 'order'], 'unknown', 'orders can be read'],
    [['--hidden', 'public.Orders'], 'unknown', 'orders can be read'],
    [['--hidden', 'notes'], 'unknown', '--owner-header'],
    [['--hidden', 'notes', '--owner-header', `apikey: ${OWNER}`], 'done', 'owner sees'],
    [['--hidden', 'drafts', '--owner-header', `apikey: ${OWNER}`], 'unknown', 'none either'],
  ].map(([args, ...rest]) => [args.slice(0, 3).join(' '), args, ...rest]),
)('%s', async (_, args, status, words) => {
  const receipt = await db(await postgrest(), ...args);
  expect(receipt.status).toBe(status);
  expect(JSON.stringify(receipt)).toContain(words);
  expect(JSON.stringify(receipt)).not.toContain('private-cell');
});

test('a wrong key or a wrong root does not pass for a hidden table, and the key is not kept', async () => {
  const url = await postgrest();
  const { waybill, env, home } = scratchHome();
  env.KEY = randomBytes(12).toString('hex');
  const receipt = await waybill('verify', 'db', url, '--hidden', 'orders', '--header', 'apikey: ${KEY}');
  expect(checks(receipt)).toEqual(['table control unknown', 'hidden orders unknown']);
  expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(env.KEY);
  expect((await db(url.replace('v1', 'v2'), '--hidden', 'orders')).status).toBe('unknown');
});

test('an expired token does not pass for a hidden table where names are looked up first', async () => {
  const { url } = await serve(({ url }, response) =>
    url === '/orders' ? response.writeHead(401).end('{"code":"PGRST303"}') : response.writeHead(404).end(),
  );
  expect(checks(await db(url, '--hidden', 'orders'))).toEqual(['table control done', 'hidden orders unknown']);
});

test('a total that the API does not give is unknown', async () => {
  const url = await postgrest({ counts: false });
  expect((await db(url, '--table', 'orders=1')).status).toBe('unknown');
  expect((await db(url, '--table', 'orders')).status).toBe('done');
});

test('a redirect to another origin is not followed', async () => {
  const asked = [];
  const other = await serve((request, response) => response.end(String(asked.push(request.url))));
  const { url } = await serve((_, response) => response.writeHead(307, { location: other.url }).end());
  expect((await db(url, '--table', 'orders')).status).toBe('unknown');
  expect(asked).toEqual([]);
});

test('a key is not sent over plain http beyond the private network', () => {
  const client = (host) => () =>
    clientFor({ secrets: new Redactor() }, { url: new URL(`http://${host}`) }, '--header', `apikey: ${ANON}`, 1);
  for (const host of ['example.com', '172.32.0.1', '10.example.com']) expect(client(host)).toThrow('unencrypted');
  for (const host of ['postgrest:3000', '192.168.0.4', 'db.internal']) expect(client(host)).not.toThrow();
});

test.each([
  ['', []],
  ['', ['--table', 'orders=many']],
  ['', ['--table', '..']],
  ['', ['--hidden', 'orders=1']],
  ['', ['--table', 'orders', '--hidden', 'orders']],
  ['?v=1', ['--table', 'orders']],
])('%s %j is invalid', async (query, args) => {
  expect((await db((await postgrest()) + query, ...args)).status).toBe('invalid');
});

test('a list of tables reads back as it was written', () => {
  const table = fc.record({
    name: fc.stringMatching(/^[a-z_가-힣][a-z0-9_가-힣]{0,9}$/),
    rows: fc.option(fc.nat(), { nil: undefined }),
  });
  const spelt = ({ name, rows }) => (rows === undefined ? name : `${name}=${rows.toLocaleString('en-US')}`);
  const readsBack = (tables) => void expect(readTables('--table', tables.map(spelt).join(','))).toEqual(tables);
  fc.assert(fc.property(fc.array(table, { minLength: 1 }), readsBack), { seed: 1 });
});
