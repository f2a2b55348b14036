import type { GoogleLoginItem, LoginGoogleOptions, Receipt } from '../api/index.js';
import { digest, invalid, type Outcome, type Run, runCommand } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import {
  covers,
  fewestScopes,
  GoogleUnreachable,
  googleNeeds,
  loginAccess,
  loginCommand,
  loginFile,
  overridingVariable,
  parseScopes,
  readClientFile,
  readLogin,
  type StoredLogin,
  signIn,
  storeLogin,
} from '../google/index.js';
import { httpUrl } from '../system/index.js';
import { promptFor } from './login-prompt.js';

const LONGEST_WAIT_SECONDS = 3600;

export function loginGoogle(options: LoginGoogleOptions = {}): Promise<Receipt<GoogleLoginItem>> {
  return runCommand('login google', options, (run) => logIn(run, options));
}

async function logIn(run: Run, options: LoginGoogleOptions): Promise<Outcome<GoogleLoginItem>> {
  const waitSeconds = Number(options.timeout ?? 300);
  if (!(waitSeconds > 0 && waitSeconds <= LONGEST_WAIT_SECONDS)) {
    throw invalid('That --timeout cannot be used.', `Give a number of seconds, up to ${LONGEST_WAIT_SECONDS}.`);
  }
  const needs = googleNeeds(await run.settings());
  const scopes = fewestScopes(['drive.file', ...needs.map(({ scope }) => scope), ...parseScopes(options.scope)]);
  const earlier = earlierLogin(run);
  const client = options.client ? readClientFile(run, options.client) : earlier;
  if (!client)
    throw invalid('A first login needs your OAuth client.', `Name its JSON file: ${loginCommand(scopes, false)}`);
  const apiUrl = options.apiUrl ?? (needs.length > 0 || options.client ? sharedApiUrl(needs) : earlier?.api_url);
  if (apiUrl !== undefined) httpUrl(apiUrl, 'api_url');
  const variable = overridingVariable(run);
  if (variable) run.warn(`${variable} is set, and is used in place of the login until you unset it.`);

  const fits =
    earlier?.client_id === client.client_id &&
    earlier.client_secret === client.client_secret &&
    earlier.api_url === apiUrl &&
    scopes.every((scope) => covers(earlier.scopes, scope));
  if (fits && !options.force && (await stillWorks(run, earlier))) {
    const summary = `signed in already, with ${earlier.scopes.join(' and ')}; --force signs in again`;
    return { items: [{ target: 'google', status: 'unchanged', scopes: earlier.scopes, summary }] };
  }

  const plan = `sign in with ${scopes.join(' and ')}${apiUrl ? ` at ${apiUrl}` : ''}`;
  await passGate(run, {
    action: 'login',
    alwaysGated: true,
    digest: digest(client.client_id, plan),
    summary: `google: ${plan}`,
  });
  if (run.dryRun) return { items: [{ target: 'google', status: 'planned', scopes, summary: plan }] };

  const login = await signIn(run, {
    client,
    scopes,
    apiUrl,
    waitSeconds,
    invite: (address, offer) => promptFor(run, options, address, offer),
  });
  storeLogin(run, login);
  const summary = `signed in with ${login.scopes.join(' and ')}; the login is in ${loginFile(run)}`;
  return {
    items: [{ target: 'google', status: 'done', confirmed: 'accepted', scopes: login.scopes, summary }],
    next: needs.length > 0 ? undefined : 'Add a target: waybill config set publish.targets.gdocs.provider google-docs',
  };
}

/** Signing in is the remedy for a damaged login, so one must not stop it. */
function earlierLogin(run: Run): StoredLogin | undefined {
  try {
    return readLogin(run);
  } catch {
    return undefined;
  }
}

function sharedApiUrl(needs: readonly { apiUrl?: string }[]): string | undefined {
  if (new Set(needs.map(({ apiUrl }) => apiUrl)).size <= 1) return needs[0]?.apiUrl;
  throw invalid('The google-docs targets differ in api_url, and a login has one.', 'Choose it with --api-url.');
}

async function stillWorks(run: Run, login: StoredLogin): Promise<boolean> {
  try {
    return await loginAccess(run, login).renew();
  } catch (error) {
    if (error instanceof GoogleUnreachable) throw error;
    return false;
  }
}
