import type { Guard } from '../guard.js';
import { deployRole } from './deploy-role.js';
import { largeWrite } from './large-write.js';
import { previewBind } from './preview-bind.js';
import { rawChatSend } from './raw-chat-send.js';
import { rawGoogleApi } from './raw-google-api.js';
import { requestLoop } from './request-loop.js';
import { selfMatchWait } from './self-match-wait.js';
import { sshdConfig } from './sshd-config.js';
import { tunnelDown } from './tunnel-down.js';
import { whichRoom } from './which-room.js';

export const BUILT_IN_GUARDS: readonly Guard[] = [
  deployRole,
  tunnelDown,
  previewBind,
  requestLoop,
  selfMatchWait,
  rawGoogleApi,
  rawChatSend,
  whichRoom,
  sshdConfig,
  largeWrite,
];
