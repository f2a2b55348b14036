import { refuseAll } from '../../../core/index.js';
import { httpUrl } from '../../../system/index.js';
import type { Provider } from '../../target.js';
import { accountsAt } from '../accounts.js';
import { crossLinks } from '../cross-links.js';
import { lazyCopy } from '../lazy-copy.js';
import { senderTo } from '../service.js';
import { openApi } from './api.js';
import { connect } from './connection.js';
import { pageCopy } from './copy.js';
import { isLogin } from './logins.js';
import { badNamespace, notALogin, runbook } from './problems.js';
import type { Site } from './site.js';
import { type PageState, pageIn } from './state.js';
import { nobodysAt } from './users.js';

/** The wiki normalises a page's id and not a rule's, so only an id that it leaves as it is can be closed. */
const NAMESPACE = /^(?=.{1,100}$)[a-z0-9]+(?:[:_-][a-z0-9]+)*$/;

export const dokuWiki: Provider<'dokuwiki', PageState> = async (run, name, settings, records) => {
  const setting = `publish.targets.${name}.url`;
  const given = httpUrl(settings.url, setting);
  // People paste the address of a page or of the API.
  const base = new URL(given.origin);
  base.pathname = given.pathname.replace(/\/(?:doku\.php|lib\/exe\/xmlrpc\.php).*$|\/*$/, '/');
  const pagesAt = `${base.href}doku.php?id=`;
  const urlOf = ({ namespace }: PageState): string => pagesAt + pageIn(namespace);
  const parent = (settings.namespace ?? 'waybill').replace(/^:|:$/g, '');
  if (!NAMESPACE.test(parent)) throw badNamespace(name);
  const accounts = await accountsAt(run, name, (login) => login.normalize('NFC'));

  /** Run only on first use, so that `publish list` needs no credentials. */
  async function open(): Promise<Site> {
    const user = settings.user.trim().normalize('NFC');
    const send = await senderTo(run, { name: 'DokuWiki', runbook, base, setting, user, password: settings.password });
    const api = await openApi(connect(base, send), user);
    return {
      run,
      api,
      isNobodys: nobodysAt(run, api),
      links: crossLinks(records.states, urlOf),
      pageAt: (url) => (url.startsWith(pagesAt) ? /^[\w:-]+$/.exec(url.slice(pagesAt.length))?.[0] : undefined),
    };
  }

  return {
    // One at a time: the wiki rewrites its file of rules in place, and a call beside that could read half of it.
    concurrency: 1,

    admit(viewers) {
      accounts.admit(viewers);
      const owners = accounts.readersFor([]);
      const unfit = viewers.filter((person) =>
        accounts.readersFor([person]).some((login) => !isLogin(login) && !owners.includes(login)),
      );
      refuseAll(unfit.map((person) => notALogin(person, name)));
    },

    copyOf: (edition, journal) =>
      lazyCopy(
        () => journal.state && urlOf(journal.state),
        async () => pageCopy(await run.once(open), accounts, parent, edition, journal),
      ),

    async check() {
      const { version, self } = (await run.once(open)).api;
      return `DokuWiki answers with API ${version}, and ${self} may set its access rules`;
    },
  };
};
