import type { RoomSettings } from '../../core/index.js';
import type { Provider } from '../provider.js';

/** Each is loaded when a room needs it. */
export const PROVIDERS: { [Name in RoomSettings['provider']]?: () => Promise<Provider<Name>> } = {
  webhook: async () => (await import('./webhook.js')).webhook,

  // Chat services.

  // Mail, notifications and this machine.
  file: async () => (await import('./file.js')).file,
};
