import type { Command, CommanderError } from 'commander';
import { invalid, runCommand } from '../core/index.js';
import { report } from './report.js';

/** A usage error is reported as a receipt, like any other. */
export async function reportUsageError(program: Command, args: string[], error: CommanderError): Promise<void> {
  const names: string[] = [];
  let command = program;
  for (const arg of args) {
    const child = command.commands.find((candidate) => candidate.name() === arg);
    if (!child) continue;
    command = child;
    names.push(arg);
  }
  const runId = args.includes('--run-id') ? args[args.indexOf('--run-id') + 1] : undefined;
  const next = `See the flags and an example: ${['waybill', ...names].join(' ')} --help`;
  const receipt = await runCommand(names.join(' ') || 'waybill', { runId }, (run) => {
    run.secrets.addTokensIn(args.join(' '));
    throw invalid(messageOf(error, command), next);
  });
  report(receipt, args.includes('--json'));
}

function messageOf({ code, message }: CommanderError, { commands }: Command): string {
  const choices = `Name a command: ${commands.map((child) => child.name()).join(', ')}.`;
  if (code === 'commander.help') return choices;
  // What follows the = of a mistyped flag may be a secret.
  const cause = message.replace(/^error: /, '').replace(/('--[\w-]+)=.*'/s, "$1'");
  return code === 'commander.unknownCommand' && !cause.includes('Did you mean') ? `${cause}\n${choices}` : cause;
}
