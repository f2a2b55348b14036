export type { Drive, DriveFile, DrivePermission } from './drive.js';
export { DriveError } from './drive-error.js';

/** Google's client is loaded only by a run that talks to Drive. */
export function loadDrive(): Promise<typeof import('./drive.js')> {
  return import('./drive.js');
}
export function loadGmail(): Promise<typeof import('./gmail.js')> {
  return import('./gmail.js');
}
export { googleAccess, loginAccess, overridingVariable } from './access.js';
export { readClientFile } from './client-file.js';
export { googleNeeds } from './needs.js';
export { GoogleUnreachable, loginCommand } from './problems.js';
export { revoke } from './revoke.js';
export { covers, fewestScopes, parseScopes } from './scopes.js';
export { signIn } from './sign-in.js';
export { loginFile, readLogin, type StoredLogin, storeLogin } from './stored-login.js';
