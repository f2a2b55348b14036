import type { Run } from '../core/index.js';
import { ask, oauthClient } from './client.js';
import { revokeRefused } from './problems.js';
import type { StoredLogin } from './stored-login.js';

/** Ends the login at the address that issued it. A token that is dead already counts as revoked. */
export async function revoke(run: Run, login: StoredLogin): Promise<void> {
  const client = await oauthClient(run, login, login.api_url);
  // The library's own `revokeToken` puts the token in the address, where logs would keep it.
  const call = client.transporter.request<{ error?: string }>({
    method: 'POST',
    url: client.endpoints.oauth2RevokeUrl,
    data: new URLSearchParams({ token: login.refresh_token }),
  });
  const settled = call.catch((error) => {
    if (error.response?.data?.error !== 'invalid_token') throw error;
  });
  await ask(run, settled, revokeRefused);
}
