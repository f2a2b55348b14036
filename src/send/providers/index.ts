import type { RoomSettings } from '../../core/index.js';
import type { Provider } from '../provider.js';

/** Each is loaded when a room needs it. */
export const PROVIDERS: { [Name in RoomSettings['provider']]?: () => Promise<Provider<Name>> } = {
  webhook: async () => (await import('./webhook.js')).webhook,

  // Chat services.
  slack: async () => (await import('./slack.js')).slack,
  telegram: async () => (await import('./telegram.js')).telegram,
  discord: async () => (await import('./discord.js')).discord,
  'google-chat': async () => (await import('./google-chat.js')).googleChat,
  teams: async () => (await import('./teams.js')).teams,
  mattermost: async () => (await import('./mattermost.js')).mattermost,
  matrix: async () => (await import('./matrix.js')).matrix,

  // Mail, notifications and this machine.
  ntfy: async () => (await import('./ntfy.js')).ntfy,
  smtp: async () => (await import('./smtp.js')).smtp,
  gmail: async () => (await import('./gmail.js')).gmail,
  exec: async () => (await import('./exec.js')).exec,
  manual: async () => (await import('./manual.js')).manual,
  file: async () => (await import('./file.js')).file,
};
