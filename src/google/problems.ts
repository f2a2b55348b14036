import type { GoogleScope } from '../api/index.js';
import { Problem } from '../core/index.js';
import { fewestScopes } from './scopes.js';

/** All that is kept of a failed request: the library's own error holds the request, secrets included. */
export interface Refusal {
  /** Missing when no reply came. */
  status?: number;
  reason?: string;
  message: string;
}

function problem(status: 'failed' | 'invalid' | 'unknown', message: string, next: string): Problem {
  return new Problem({ status, message, next, runbook: 'google-setup' });
}

/** A stored login remembers its client, so signing in again needs no file. */
export function loginCommand(scopes: readonly GoogleScope[], clientKnown: boolean): string {
  const extra = fewestScopes(scopes).filter((scope) => scope !== 'drive.file');
  return `waybill login google${clientKnown ? '' : ' --client FILE'}${extra.length > 0 ? ` --scope ${extra.join(',')}` : ''}`;
}

export function noCredentials(scope: GoogleScope): Problem {
  return problem(
    'invalid',
    'There are no Google credentials: no login, no GOOGLE_APPLICATION_CREDENTIALS and no GOOGLE_ACCESS_TOKEN.',
    `Sign in with your OAuth client's JSON file: ${loginCommand([scope], false)}`,
  );
}

export function scopeMissing(granted: readonly GoogleScope[], scope: GoogleScope): Problem {
  const why = scope === 'drive' ? ', which a folder that waybill did not make needs' : '';
  return problem(
    'invalid',
    `The Google login lacks the scope ${scope}${why}.`,
    `Sign in again: ${loginCommand([...granted, scope], true)}`,
  );
}

export function notAToken(): Problem {
  return problem(
    'invalid',
    'GOOGLE_ACCESS_TOKEN holds spaces or other characters that no token has.',
    'Set it to the token alone, without "Bearer", or unset it.',
  );
}

export function notAServiceAccount(path: string, fault: string): Problem {
  return problem(
    'invalid',
    `GOOGLE_APPLICATION_CREDENTIALS names ${path}, which ${fault}.`,
    `Point it at a service account's JSON key. Or unset it, and run: ${loginCommand([], false)}`,
  );
}

export function loginUnreadable(path: string): Problem {
  return problem(
    'invalid',
    `The Google login in ${path} is damaged, or was written by a newer waybill.`,
    `Sign in again: ${loginCommand([], false)}`,
  );
}

function said({ status, reason, message }: Refusal): string {
  return [...new Set([status, reason, message])].filter(Boolean).join(' ');
}

/** No reply, or one that says nothing about the credentials. */
export function isOutage({ status }: Refusal): boolean {
  return status === undefined || status === 429 || status >= 500;
}

/** `failed`, since a delivery that got no token has sent nothing. */
export class GoogleUnreachable extends Problem {
  constructor(refusal: Refusal) {
    super({
      status: 'failed',
      message: `Google's sign-in service gave no usable answer (${said(refusal)}).`,
      next: 'Check the network and api_url, then run the command again.',
    });
  }
}

export function loginRefused(refusal: Refusal, scopes: readonly GoogleScope[]): Problem {
  if (refusal.reason !== 'invalid_grant') return clientRefused(refusal);
  return problem(
    'failed',
    `The Google login has expired or was revoked (${said(refusal)}). While a consent screen is in Testing, Google ends every login after 7 days.`,
    `Set the consent screen to In production (Google Auth Platform > Audience > Publish app), then run: ${loginCommand(scopes, true)}`,
  );
}

export function clientRefused(refusal: Refusal): Problem {
  return problem(
    'failed',
    `Google refused the sign-in (${said(refusal)}).`,
    `Check that the OAuth client still exists and its file is current, then run: ${loginCommand([], false)}`,
  );
}

export function keyRefused(refusal: Refusal, account: string): Problem {
  return problem(
    'failed',
    `Google refused the key of ${account} (${said(refusal)}).`,
    "Check that the account and its key still exist, and that this machine's clock is right.",
  );
}

export function notADesktopClient(path: string, fault: string): Problem {
  return problem(
    'invalid',
    `${path} ${fault}.`,
    'For a login, create an OAuth client of type Desktop app in the Google Cloud console, and give --client its JSON file.',
  );
}

export function consentRefused(reason: string): Problem {
  return problem(
    'failed',
    `The sign-in was declined (${reason}). Nothing was stored.`,
    'Run the command again and allow access. While the consent screen is in Testing, only its test users can.',
  );
}

export function nobodySignedIn(seconds: number): Problem {
  return problem(
    'failed',
    `Nobody finished signing in within ${seconds} s. Nothing was stored.`,
    'Run the command again. If the browser is on another machine, paste the address that it ends at.',
  );
}

export function scopesUnticked(missing: readonly GoogleScope[]): Problem {
  return problem(
    'failed',
    `Access was not given for ${missing.join(' and ')}. Nothing was stored.`,
    "Run the command again, and tick every box on Google's consent page.",
  );
}

export function noRefreshToken(): Problem {
  return problem(
    'failed',
    'Google gave no refresh token, so the login would end within the hour. Nothing was stored.',
    'Remove the app at https://myaccount.google.com/connections, then run the command again.',
  );
}

export function revokeRefused(refusal: Refusal): Problem {
  return problem('failed', `Google refused (${said(refusal)}).`, 'Remove the app in your Google account.');
}
