import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { onTestFinished } from 'vitest';
import { verifyDoc } from '../../../src/publish/index.js';
import { DOKUWIKI, startDokuWiki } from '../../support/dokuwiki.js';
import { filesUnder, scratchDir } from '../../support/home.js';
import { needs } from '../../support/programs.js';
import { serve } from '../../support/server.js';
import { ALEX, JIWOO, MINSU, SETTINGS, team } from '../../wiki/team.js';

export const DOKU_PHP = join(DOKUWIKI, 'doku.php');
export const INSTALLED = Boolean(needs('php') && needs(DOKU_PHP));
export const LOGINS = { [MINSU.email]: 'minsu', [ALEX.email]: 'alex', [JIWOO.email]: 'jiwoo' };

export const png = (shade) =>
  Buffer.from(encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4).fill(shade) }));

/**
 * A team whose target `team` is a real DokuWiki, reached through a proxy. `proxy.calls` has the API's methods, and
 * `proxy.before(method, body)` may give 'lose request', 'lose reply' or a reply of its own. `proxy.after` follows each call.
 */
export async function teamOnDokuWiki({
  conf = {},
  accounts = LOGINS,
  logins = Object.values(LOGINS),
  target = {},
  host = '127.0.0.1',
} = {}) {
  const wiki = await startDokuWiki(scratchDir(), logins, conf);
  onTestFinished(wiki.stop);
  const proxy = { calls: [], before: undefined, after: undefined };
  const { url } = await serve(async (request, response, body) => {
    const method = /<methodName>(.*?)</.exec(body.toString())?.[1] ?? 'GET';
    proxy.calls.push(method);
    const fate = await proxy.before?.(method, body.toString(), request);
    if (fate === 'lose request') return response.destroy();
    if (typeof fate === 'object') return response.writeHead(fate.status, fate.headers).end(fate.body);
    const { authorization = '' } = request.headers;
    const sent =
      method === 'GET'
        ? { headers: { authorization } }
        : { method: 'POST', body, headers: { authorization, 'content-type': 'text/xml' } };
    // A call may still be under way when the test ends and the wiki is stopped.
    const reply = await fetch(wiki.url + request.url, sent).catch(() => undefined);
    const bytes = await reply?.arrayBuffer().then(Buffer.from, () => undefined);
    if (!bytes) return response.destroy();
    await proxy.after?.(method);
    return fate === 'lose reply'
      ? response.destroy()
      : response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(bytes);
  });
  const settings = {
    ...SETTINGS,
    people: SETTINGS.people.map((one) => ({ ...one, accounts: accounts[one.email] && { team: accounts[one.email] } })),
    publish: {
      to: ['team'],
      targets: {
        team: {
          provider: 'dokuwiki',
          url: url.replace('127.0.0.1', host),
          user: 'bot',
          password: wiki.password,
          ...target,
        },
      },
    },
  };
  const user = team(settings);
  const stored = (folder) => filesUnder(join(wiki.dir, 'data', folder));
  const idsIn = (folder) => Object.keys(stored(folder)).map((path) => path.replaceAll('/', ':').replace(/\.txt$/, ''));
  const rulesFile = join(wiki.dir, 'conf/acl.auth.php');

  /** Signs in through the form, as a person does. Without a login it is nobody. */
  async function browserOf(login) {
    const form = new URLSearchParams({ do: 'login', id: 'start', u: login, p: wiki.password });
    const reply = login && (await fetch(`${wiki.url}/doku.php`, { method: 'POST', body: form, redirect: 'manual' }));
    const cookie = reply ? reply.headers.getSetCookie().map((line) => line.split(';')[0]) : [];
    return async (path, body) => {
      const sent = {
        headers: { cookie: cookie.join('; ') },
        ...(body && { method: 'POST', body: new URLSearchParams(body) }),
      };
      const page = await fetch(`${wiki.url}/${path}`, sent);
      return { status: page.status, text: await page.text() };
    };
  }

  /** All that this login is served of every page, image and old revision on the wiki's disk. An image is given by its id. */
  async function servedTo(login) {
    const get = await browserOf(login);
    const revisionsIn = (folder, pattern) => idsIn(folder).flatMap((id) => [pattern.exec(id) ?? []].filter(String));
    const served = [];
    for (const [, id, rev] of [...revisionsIn('pages', /(.*)()/), ...revisionsIn('attic', /(.*)\.(\d+)\.txt\.gz/)]) {
      const { text } = await get(`doku.php?id=${id}&rev=${rev}&do=export_raw`);
      if (!text.includes('<html')) served.push(text);
    }
    const images = [...revisionsIn('media', /(.*)()(\.\w+)/), ...revisionsIn('media_attic', /(.*)\.(\d+)(\.\w+)/)];
    for (const [, id, rev, extension] of images)
      if ((await get(`lib/exe/fetch.php?media=${id}${extension}&rev=${rev}`)).status === 200)
        served.push(`image ${id}${extension}`);
    return served.join('\n');
  }

  return {
    ...user,
    servedTo,
    settings,
    wiki,
    proxy,
    stored,
    browserOf,
    pages: () => idsIn('pages'),
    files: () => idsIn('media'),
    rules: () => readFileSync(rulesFile, 'utf8').split('\n').filter(Boolean).slice(2),
    addRules: (...lines) => appendFileSync(rulesFile, lines.map((line) => `${line.replaceAll(' ', '\t')}\n`).join('')),
    pageFile: (page) => join(wiki.dir, 'data/pages', `${page.replaceAll(':', '/')}.txt`),
    writes: () => proxy.calls.filter((method) => /put|add|del/.test(method)),
    verify: () => verifyDoc(user.options),
  };
}
