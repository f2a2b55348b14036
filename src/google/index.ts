export { type GoogleAccess, googleAccess } from './access.js';
export type { Drive, DriveFile, DrivePermission } from './drive.js';
export { DriveError } from './drive-error.js';

/** Google's client is loaded only by a run that talks to Drive. */
export function loadDrive(): Promise<typeof import('./drive.js')> {
  return import('./drive.js');
}
