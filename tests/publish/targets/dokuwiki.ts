import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { DOKUWIKI } from '../../support/dokuwiki.js';
import { DOKU_PHP, LOGINS, teamOnDokuWiki } from '../dokuwiki/team.js';

export const name = 'DokuWiki';
export const setting = 'url';
export const needs = ['php', DOKU_PHP];

/** DokuWiki's own code says which of the logins can read the page. */
const READERS = `define('NOSESSION', 1); require '${DOKUWIKI}/inc/init.php'; auth_setup();
  echo json_encode(array_values(array_filter(array_slice($argv, 2), fn($login) => auth_aclcheck($argv[1], $login, ['user']))));`;

export async function start() {
  const user = await teamOnDokuWiki();
  const { wiki, pages, pageFile } = user;
  function readers() {
    const code = `require '${wiki.dir}/prepend.php'; ${READERS}`;
    const logins = JSON.parse(
      execFileSync('php', ['-r', code, pages()[0], ...Object.values(LOGINS)], { stdio: 'pipe' }),
    );
    return Object.keys(LOGINS)
      .filter((email) => logins.includes(LOGINS[email]))
      .sort();
  }
  return {
    ...user,
    readers,
    servedTo: ({ email }) => user.servedTo(LOGINS[email]),
    copies: () => Object.values(user.stored('pages')).filter((text) => !text.startsWith('This page has moved')).length,
    text: () =>
      pages()
        .map((page) => readFileSync(pageFile(page), 'utf8'))
        .join(),
    edit: (text) => writeFileSync(pageFile(pages()[0]), text),
  };
}
