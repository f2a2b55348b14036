import type { Places } from '../core/index.js';
import type { HookEvent } from './event.js';
import type { Host } from './hosts.js';
import type { CachedSettings } from './settings.js';

/** What a handler is given. */
export interface Context extends Pick<CachedSettings, 'settings' | 'fault'> {
  places: Places;
  host: Host;
  event: HookEvent;
}
