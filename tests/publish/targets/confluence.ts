import { IDS, teamOnConfluence } from '../confluence/team.js';

export const name = 'Confluence';
export const setting = 'api_url';

export async function start() {
  const user = await teamOnConfluence();
  const { site } = user;
  function servedTo({ name, aliases = [name] }) {
    const pages = site.pages.filter((page) => site.readersOf(page).includes(IDS[aliases[0]]));
    return pages
      .flatMap(({ versions, attachments }) => [...versions, ...attachments].map(({ value, title }) => value ?? title))
      .join();
  }
  return { ...user, servedTo, copies: () => site.pages.length, edit: (text) => site.edit(site.pages[0], text) };
}
