import type { Receipt, WikiItem, WikiPersonOptions } from '../../api/index.js';
import { count, localTime, runCommand } from '../../core/index.js';
import { passGate } from '../../delivery/index.js';
import { addressKey, Directory } from '../../people/index.js';
import { wikiAddress } from '../address.js';
import { wikiStore } from '../store/open.js';
import { hasProvider } from './provider.js';
import { countStoredTokens, endTokensOf, everHeldToken, holderOf, issueToken } from './tokens.js';

/** Makes a link that signs one person in, once. It is shown here and never again. */
export function wikiInvite(options: WikiPersonOptions): Promise<Receipt<WikiItem>> {
  return runCommand<WikiItem>('wiki invite', options, async (run) => {
    const { name, email } = new Directory(await run.settings()).find(options.name ?? '');
    const { base, obstacles } = await wikiAddress(run);
    const summary = `a sign-in link for ${name} <${email}>`;
    await passGate(run, { action: 'wiki_invite', alwaysGated: true, digest: email, summary, replay: options });
    if (run.dryRun) return { items: [{ target: email, status: 'planned', summary }] };

    const store = await wikiStore(run);
    const { token, expiresAt: lapses } = issueToken(store, 'invite', email);
    if (holderOf(store, 'invite', token) !== email) throw new Error('the invite was not stored');
    const url = `${base}/invite/${token}`;
    const expires = new Date(lapses).toISOString();
    return {
      items: [{ target: email, status: 'done', confirmed: 'read_back', url, expires, summary: url }],
      next: [`Give the link to ${name} alone. It signs in one browser, until ${localTime(lapses)}.`, ...obstacles].join(
        '\n',
      ),
    };
  });
}

/** Ends every sign-in and unused invite of one person. */
export function wikiRevoke(options: WikiPersonOptions): Promise<Receipt<WikiItem>> {
  return runCommand<WikiItem>('wiki revoke', options, async (run) => {
    const settings = await run.settings();
    const directory = new Directory(settings);
    const store = await wikiStore(run);
    // Someone already taken out of the settings is still known here by their address.
    const typed = addressKey(options.name ?? '');
    const email = everHeldToken(store, typed) ? typed : directory.find(options.name ?? '').email;
    const held = countStoredTokens(store, email);
    const next =
      hasProvider(settings) && directory.withAddress(email)
        ? `${email} can sign in again through OpenID Connect. To keep them out, take them out of people in ${run.settingsFile}`
        : undefined;
    if (held === 0)
      return { items: [{ target: email, status: 'unchanged', summary: 'has no sign-in or invite' }], next };

    const what = count(held, 'sign-in or invite', 'sign-ins and invites');
    await passGate(run, {
      action: 'wiki_revoke',
      digest: email,
      summary: `sign ${email} out of the wiki`,
      replay: options,
    });
    if (run.dryRun) return { items: [{ target: email, status: 'planned', summary: `end ${what}` }], next };
    endTokensOf(store, email);
    if (countStoredTokens(store, email) > 0) throw new Error('a sign-in was made while the others were being ended');
    return { items: [{ target: email, status: 'done', confirmed: 'read_back', summary: `ended ${what}` }], next };
  });
}
