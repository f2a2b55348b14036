import type { Situation, ToolCall } from '../guard.js';
import type { ShellCommand } from '../shell/index.js';
import { actionOf } from './actions.js';
import { fitsCommand } from './pattern.js';
import { changesSetup } from './setup-files.js';

export { fits, fitsCommand, fold } from './pattern.js';
export { selfProtection } from './self-protection.js';

/** The actions in a call that wait for a person. */
export function gatedActions(tool: ToolCall, commands: readonly ShellCommand[], situation: Situation): string[] {
  if (!situation.unattended) return [];
  const { pre_authorized, gated, match } = situation.settings.auto;
  const actions = new Set(commands.flatMap((command) => [actionOf(command) ?? [], matched(command, match)].flat()));
  const waiting = new Set([...actions].filter((action) => !pre_authorized.includes(action) || gated?.includes(action)));
  // The lists are themselves in the settings, so they have no say in this one.
  if (changesSetup(tool, commands, situation)) waiting.add('settings');
  return [...waiting];
}

function matched({ name, args }: ShellCommand, match: Record<string, string[]>): string[] {
  if (args.includes('--dry-run')) return [];
  return Object.keys(match).filter((action) => match[action]?.some((pattern) => fitsCommand(pattern, name, args)));
}
