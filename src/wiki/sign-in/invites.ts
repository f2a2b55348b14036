import type { Person } from '../../people/index.js';
import type { Answer } from '../routes.js';
import type { Visit } from '../visit.js';
import { inviteView, refusalView } from './screens.js';
import { redirect, signIn } from './session.js';
import { holderOf, spendInvite } from './tokens.js';
import { addressAsked, addressRemembered } from './way-back.js';

/** An invite link that was opened. Only a POST spends it. */
export function answerInviteLink(visit: Visit, invite: string): Answer {
  const address = addressRemembered(visit);
  if (visit.posted) return accept(visit, invite, address);
  const invited = personInvited(visit, invite);
  if (invited) return { status: 200, body: inviteView(visit, invited) };
  // People keep their invite as their bookmark.
  return visit.reader ? redirect(address) : { status: 410, body: refusalView(visit, 'inviteGone', address) };
}

/** An invite link that was pasted into the sign-in page, perhaps with the message around it. */
export function answerPastedInvite(visit: Visit, pasted: string): Answer {
  const invite = /(?:^|\/invite\/)([\da-f]{48})/.exec(pasted.trim())?.[1];
  const address = addressAsked(visit);
  return invite ? accept(visit, invite, address) : { status: 400, body: refusalView(visit, 'notAnInvite', address) };
}

function accept(visit: Visit, invite: string, address: string): Answer {
  const session = personInvited(visit, invite) && spendInvite(visit.site.store, invite);
  return session ? signIn(visit, session, address) : { status: 410, body: refusalView(visit, 'inviteGone', address) };
}

function personInvited({ site }: Visit, invite: string): Person | undefined {
  return site.directory.withAddress(holderOf(site.store, 'invite', invite) ?? '');
}
