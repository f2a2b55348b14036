import type { GoogleScope } from '../api/index.js';
import type { Settings } from '../core/index.js';

interface GoogleNeed {
  target: string;
  scope: GoogleScope;
  apiUrl?: string;
}

/** What each google-docs target needs. `drive.file` cannot see a folder that a person made. */
export function googleNeeds({ publish }: Settings): GoogleNeed[] {
  return Object.entries(publish.targets).flatMap(([target, settings]) =>
    settings.provider === 'google-docs'
      ? { target, scope: settings.folder ? 'drive' : 'drive.file', apiUrl: settings.api_url }
      : [],
  );
}
