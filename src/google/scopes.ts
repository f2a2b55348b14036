import type { GoogleScope } from '../api/index.js';

export const SCOPES: readonly GoogleScope[] = ['drive.file', 'drive', 'gmail.send'];

export function scopeUrl(scope: GoogleScope): string {
  return `https://www.googleapis.com/auth/${scope}`;
}

export function covers(granted: readonly GoogleScope[], scope: GoogleScope): boolean {
  return granted.includes(scope) || (scope === 'drive.file' && granted.includes('drive'));
}

/** The same reach, without any scope that another includes. */
export function fewestScopes(scopes: readonly GoogleScope[]): GoogleScope[] {
  return SCOPES.filter((scope) => scopes.includes(scope) && !(scope === 'drive.file' && scopes.includes('drive')));
}
