import type { Person } from '../../people/index.js';
import { prefixOf } from '../address.js';
import type { Answer } from '../routes.js';
import type { Visit } from '../visit.js';
import { accountView, browserLinkView } from './screens.js';
import { signOut } from './session.js';
import { countTokens, endTokensOf, issueBrowserLink } from './tokens.js';

export function answerAccount(visit: Visit, reader: Person): Answer {
  const { store, url } = visit.site;
  const action = visit.posted ? visit.form.get('action') : undefined;
  if (action === 'sign-out-everywhere') {
    endTokensOf(store, reader.email);
    return signOut(visit);
  }
  if (action === 'add-browser') {
    const link = issueBrowserLink(store, visit.session);
    if (!link) return signOut(visit);
    return { status: 200, body: browserLinkView(visit, `${url.origin}${prefixOf(url)}/invite/${link.token}`) };
  }
  return { status: 200, body: accountView(visit, reader, countTokens(store, reader.email, 'session')) };
}
