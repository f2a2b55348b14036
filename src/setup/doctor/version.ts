import type { Finding } from './check.js';

export function versionFinding(program: string, version: string, oldest: string): Finding {
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return { status: 'done', summary: version };
  return { status: 'failed', message: `${version} is too old.`, next: `Install ${program} ${oldest} or later.` };
}
