import type { Command } from 'commander';
import type { VerifyDbOptions, VerifyDeployOptions, VerifyPageOptions } from '../api/index.js';
import { addCommand, perform, repeated } from './command.js';

export function addWebVerdicts(verify: Command): void {
  const deploy = addCommand(verify, {
    usage: 'deploy <url>',
    description: 'past any cache, does this address serve this release, behind its login?',
    examples: [
      'verify deploy https://example.com --marker "새 요금제" --commit 4f2a9c1',
      "verify deploy https://example.com/admin --gated --marker v2.4.0 --header 'Cookie: ${ADMIN_COOKIE}'",
    ],
  })
    .option('--marker <text>', 'text that only this release has; may be repeated', repeated)
    .option('--commit <sha>', 'the commit that the page, a header or a script names')
    .option('--gated', 'a visitor without credentials must be refused or sent to sign in')
    .option('--visitors', 'also fail while a cache still gives visitors an older copy');
  perform(withRequestFlags(deploy), async (flags: Omit<VerifyDeployOptions, 'url'>, url: string) =>
    (await import('../verify/deploy/index.js')).verifyDeploy({ ...flags, url }),
  );

  const page = addCommand(verify, {
    usage: 'page <url|file>',
    description: 'in a real browser, does this page run without script errors, and does a click do its work?',
    examples: ['verify page index.html', "verify page https://example.com --click '#enter' --gone '#login'"],
  })
    .option('--click <selector>', 'click this; may be repeated', repeated)
    .option('--gone <selector>', 'this must go; may be repeated', repeated)
    .option('--visible <selector>', 'this must appear; may be repeated', repeated)
    .option('--timeout <seconds>', 'how long to wait for an element (default: 5)', Number);
  perform(page, async (flags: Omit<VerifyPageOptions, 'page'>, given: string) =>
    (await import('../verify/page/index.js')).verifyPage({ ...flags, page: given }),
  );

  const db = addCommand(verify, {
    usage: 'db <url>',
    description: 'does this PostgREST-style API have these tables and totals, and hide those?',
    examples: [
      "verify db https://example.com/rest/v1 --table orders=120 --hidden salaries --header 'apikey: ${ANON_KEY}'",
    ],
  })
    .option('--table <name[=rows]>', 'must be readable, with exactly that many rows; may be repeated', repeated)
    .option('--hidden <name>', 'must not be readable; may be repeated', repeated)
    .option('--owner-header <header>', 'credentials that see the hidden rows, to prove row-level security', repeated);
  perform(withRequestFlags(db), async (flags: Omit<VerifyDbOptions, 'url'>, url: string) =>
    (await import('../verify/db/index.js')).verifyDb({ ...flags, url }),
  );
}

function withRequestFlags(command: Command): Command {
  return command
    .option('--header <header>', "'Name: value', with ${NAME} from the environment or .env; may be repeated", repeated)
    .option('--timeout <seconds>', 'for each request (default: 15)', Number);
}
