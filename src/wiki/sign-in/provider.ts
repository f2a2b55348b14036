import type { ClientAuth, Configuration } from 'openid-client';
import type { Settings } from '../../core/index.js';
import { httpUrl, isLoopback } from '../../system/index.js';
import { insecureIssuer } from '../problems.js';

/** What ties a provider's answer to the browser that asked for it. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

type Identity = { email?: string; verified: boolean };
type Library = typeof import('openid-client');

const TIMEOUT_SECONDS = 10;

/** It reads no value, so it does not need the variables that they name. */
export function hasProvider({ wiki: { oidc } }: Settings): boolean {
  return oidc !== undefined && 'issuer' in oidc && 'client_id' in oidc;
}

/** An OpenID Connect provider. Neither it nor the library is touched until someone signs in with it. */
export class Provider {
  readonly #issuer: URL;
  readonly #clientId: string;
  readonly #clientSecret: string | undefined;
  #discovered: Promise<Configuration> | undefined;

  constructor({ wiki }: Settings) {
    const { issuer = '', client_id = '', client_secret } = wiki.oidc ?? {};
    this.#issuer = httpUrl(issuer, 'wiki.oidc.issuer');
    if (this.#issuer.protocol === 'http:' && !isLoopback(this.#issuer.hostname)) throw insecureIssuer();
    this.#clientId = client_id;
    this.#clientSecret = client_secret;
  }

  get name(): string {
    return this.#issuer.hostname === 'accounts.google.com' ? 'Google' : this.#issuer.hostname;
  }

  async authorizationUrl(callback: URL, { state, nonce, verifier }: Challenge, anotherAccount: boolean): Promise<URL> {
    const library = await import('openid-client');
    return library.buildAuthorizationUrl(await this.#discover(library), {
      redirect_uri: callback.href,
      scope: 'openid email',
      state,
      nonce,
      code_challenge: await library.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      // Every provider must know `login`, but Google documents only `select_account`.
      ...(anotherAccount && { prompt: this.name === 'Google' ? 'select_account' : 'login' }),
    });
  }

  /** Trades the code in the address that the browser came back to. */
  async identify(cameBackTo: URL, { state, nonce, verifier }: Challenge): Promise<Identity> {
    const library = await import('openid-client');
    const configuration = await this.#discover(library);
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await library.authorizationCodeGrant(configuration, cameBackTo, checks);
    const claims = tokens.claims();
    if (!claims) throw new Error('the provider sent no ID token');
    const complete = 'email_verified' in claims || !configuration.serverMetadata().userinfo_endpoint;
    const { email, email_verified } = complete
      ? claims
      : await library.fetchUserInfo(configuration, tokens.access_token, claims.sub);
    // Some providers send the flag as text.
    const verified = email_verified === true || email_verified === 'true';
    return { email: typeof email === 'string' ? email : undefined, verified };
  }

  #discover(library: Library): Promise<Configuration> {
    const execute = this.#issuer.protocol === 'http:' ? [library.allowInsecureRequests] : [];
    this.#discovered ??= library
      .discovery(this.#issuer, this.#clientId, {}, this.#clientAuth(library), { execute, timeout: TIMEOUT_SECONDS })
      .catch((error) => {
        this.#discovered = undefined;
        throw error;
      });
    return this.#discovered;
  }

  #clientAuth({ None, ClientSecretBasic, ClientSecretPost }: Library): ClientAuth {
    const secret = this.#clientSecret;
    if (!secret) return None();
    return (server, ...rest) => {
      const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      (inBody ? ClientSecretPost : ClientSecretBasic)(secret)(server, ...rest);
    };
  }
}
