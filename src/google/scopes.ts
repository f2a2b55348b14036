import type { GoogleScope, List } from '../api/index.js';
import { invalid, toList } from '../core/index.js';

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

export function parseScopes(names: List | undefined): GoogleScope[] {
  return toList(names).map((name) => {
    const scope = SCOPES.find((known) => name.toLowerCase() === known || name === scopeUrl(known));
    if (!scope) throw invalid(`waybill has no use for the scope ${name}.`, `Give --scope one of: ${SCOPES.join(', ')}`);
    return scope;
  });
}
