import type { Guard } from '../guard.js';
import { deployRole } from './deploy-role.js';

export const BUILT_IN_GUARDS: readonly Guard[] = [deployRole];
