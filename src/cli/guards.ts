import type { Command } from 'commander';
import type { GuardsListOptions, GuardsTestOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addGuards(program: Command): void {
  const guards = addCommand(program, {
    usage: 'guards',
    description: "inspect the guards on an agent's tool calls",
    examples: ['guards list', "guards test 'tailscale down'"],
  });
  const list = addCommand(guards, {
    usage: 'list',
    description: 'show the accident that each guard exists for, and how often it fired',
    examples: ['guards list'],
  });
  perform(list, async (flags: GuardsListOptions) => (await import('../guards/commands/index.js')).guardsList(flags));

  const test = addCommand(guards, {
    usage: 'test <command>',
    description: 'explain the verdict on a shell command, without running it',
    examples: ["guards test 'python3 -m http.server'", "guards test 'git push' --auto"],
  })
    .option('--agent <name>', 'the agent that would run it')
    .option('--auto', 'judge it as in an unattended run');
  perform(test, async (flags: Omit<GuardsTestOptions, 'command'>, command: string) =>
    (await import('../guards/commands/index.js')).guardsTest({ ...flags, command }),
  );
}
