import { onTestFinished } from 'vitest';
import { publishDoc } from '../../src/publish/index.js';
import { wikiInvite, wikiServe } from '../../src/wiki/index.js';
import { scratchHome } from '../support/home.js';

export const MINSU = { name: '김민수', email: 'minsu@example.com', aliases: ['민수'] };
export const ALEX = { name: 'Alex Rivera', email: 'alex@example.com' };
export const JIWOO = { name: '박지우', email: 'jiwoo@example.com' };
export const SETTINGS = {
  me: 'owner@example.com',
  people: [MINSU, ALEX, JIWOO],
  grades: { leads: ['민수', 'Alex Rivera'] },
};

/** A home with a few people in it. */
export function team(settings = SETTINGS) {
  const home = scratchHome(settings);
  const invite = async (name) => (await wikiInvite({ ...home.options, name })).items[0].url;
  return {
    ...home,
    invite,
    publish: (files, options = {}) => publishDoc({ ...home.options, files, ...options }),
    async serve() {
      const stop = new AbortController();
      onTestFinished(() => stop.abort());
      const { items } = await wikiServe({ ...home.options, port: 0, signal: stop.signal });
      return { origin: items[0].url, stop: () => stop.abort() };
    },
    /** Gives a function that reads addresses as that person. The wiki must be served first. */
    async signIn(name) {
      const reply = await fetch(await invite(name), { method: 'POST', redirect: 'manual' });
      return browser(reply.headers.get('set-cookie').split(';')[0]);
    },
  };
}

export function browser(cookie = '') {
  return async (url, method = 'GET') => {
    const reply = await fetch(url, { method, headers: { cookie }, redirect: 'manual' });
    const { date: _date, ...headers } = Object.fromEntries(reply.headers);
    return { status: reply.status, headers, body: await reply.text() };
  };
}
