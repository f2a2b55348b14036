import type { RoomSettings } from '../../core/index.js';
import type { Provider } from '../provider.js';
import { file } from './file.js';
import { webhook } from './webhook.js';

export const PROVIDERS: { [Name in RoomSettings['provider']]?: Provider<Name> } = { file, webhook };
