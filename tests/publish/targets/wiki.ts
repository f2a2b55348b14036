import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { SETTINGS, team } from '../../wiki/team.js';

export const name = 'wiki';

export function start() {
  const user = team();
  const store = wikiStoreIn(user.home);
  const servedTo = async (person) => store.servedBy(user, (await user.serve()).origin, person);
  return { ...user, settings: SETTINGS, ...store, servedTo };
}

export function wikiStoreIn(home) {
  function query(sql) {
    const store = new DatabaseSync(join(home, 'wiki.db'));
    const rows = store.prepare(sql).all();
    store.close();
    return rows.map((row) => Object.values(row).at(-1));
  }
  return {
    readers: () => query('select * from readers').sort(),
    copies: () => query('select id from pages').length,
    async servedBy(server, origin, { email }) {
      const read = await server.signIn(email);
      const paths = query(`select '/d/' || page || '/v/' || version from versions`);
      const replies = await Promise.all(paths.map((path) => read(origin + path)));
      return replies.flatMap(({ status, body }) => (status === 200 ? /<main.*<\/main>/s.exec(body) : [])).join();
    },
    text: () => query('select markdown from versions').join(),
    edit: (text) => query(`update versions set markdown = '${text}'`),
  };
}
