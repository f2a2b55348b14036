import { twoHomes } from '../../wiki/publishing-homes.js';
import { SETTINGS } from '../../wiki/team.js';
import { wikiStoreIn } from './wiki.js';

export const name = 'waybill on another machine';
export const setting = 'url';

export async function start() {
  const { laptop, server, origin } = await twoHomes();
  const store = wikiStoreIn(server.home);
  return {
    ...laptop,
    ...store,
    servedTo: (person) => store.servedBy(server, origin, person),
    readers: () => store.readers().filter((email) => email !== SETTINGS.me),
  };
}
