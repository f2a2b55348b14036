import { isAgent } from '../agent.js';
import type { Guard } from '../guard.js';

const MOST_LINES = 100;

export const largeWrite: Guard = {
  name: 'large-write',
  accident: 'The main agent writes a long piece of code itself, and fills the context that it needs to steer the work.',
  effect: 'warn',
  overridable: false,
  switchable: true,
  check({ tool }, { settings, agent }) {
    const { developer } = settings.guards;
    if (tool.kind !== 'write' || !developer || isAgent(agent, developer)) return undefined;
    const lines = tool.files.reduce((sum, { added, removed }) => sum + newLines(added, removed), 0);
    return lines > MOST_LINES
      ? `This adds ${lines} lines. The settings name the agent "${developer}" for work of more than ${MOST_LINES} lines.`
      : undefined;
  },
};

/** An edit repeats the lines around the change, and those are not new. */
function newLines(added: string, removed: string): number {
  const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []);
  const left = new Map<string, number>();
  for (const line of linesOf(removed)) left.set(line, (left.get(line) ?? 0) + 1);
  let count = 0;
  for (const line of linesOf(added)) {
    const copies = left.get(line);
    if (copies) left.set(line, copies - 1);
    else count++;
  }
  return count;
}
