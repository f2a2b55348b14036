import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { describe, sharedOptionsLast } from './command.js';

type Part = [heading: string, names: string, load: () => Promise<(program: Command) => void>];

const [DELIVER, CHECK, AGENTS, SETUP] = ['Deliver:', 'Check:', 'For agents:', 'Set up:'];

/** Each file's commands, in the order of the help. Defining them all would take longer than most of them run. */
const PARTS: readonly Part[] = [
  [DELIVER, 'backup', async () => (await import('./backup.js')).addBackup],
  [DELIVER, 'publish', async () => (await import('./publish.js')).addPublish],
  [DELIVER, 'send', async () => (await import('./send.js')).addSend],
  [DELIVER, 'deck', async () => (await import('./deck.js')).addDeck],
  [DELIVER, 'wiki', async () => (await import('./wiki.js')).addWiki],
  [CHECK, 'verify', async () => (await import('./verify.js')).addVerify],
  [CHECK, 'scan', async () => (await import('./scan.js')).addScan],
  [CHECK, 'ledger', async () => (await import('./ledger.js')).addLedger],
  [CHECK, 'doctor', async () => (await import('./doctor.js')).addDoctor],
  [AGENTS, 'approve', async () => (await import('./approve.js')).addApprove],
  [AGENTS, 'run converge', async () => (await import('./runs.js')).addRuns],
  [AGENTS, 'recall', async () => (await import('./recall.js')).addRecall],
  [AGENTS, 'lesson', async () => (await import('./lessons.js')).addLessons],
  [AGENTS, 'throttle', async () => (await import('./throttle.js')).addThrottle],
  [AGENTS, 'guards', async () => (await import('./guards.js')).addGuards],
  [AGENTS, 'hook', async () => (await import('./hook.js')).addHook],
  [SETUP, 'init', async () => (await import('./init.js')).addInit],
  [SETUP, 'rooms', async () => (await import('./rooms.js')).addRooms],
  [SETUP, 'people config demo', async () => (await import('./setup.js')).addSetup],
  [SETUP, 'login logout', async () => (await import('./login.js')).addLogin],
  [SETUP, 'completion', async () => (await import('./completion/index.js')).addCompletion],
];

async function programOf(parts: readonly Part[]): Promise<Command> {
  const program = new Command('waybill').exitOverride().enablePositionalOptions();
  program.configureOutput({ writeErr: () => undefined }).configureHelp({ groupItems: sharedOptionsLast });
  describe(program.version(version), {
    description: 'Back up, publish, send and build decks: safe to run again, with an exit code you can believe.',
    examples: [
      'demo',
      'backup ~/notes',
      'publish doc plan.md --viewers 김민수',
      'send --room outbox --text "배포 완료"',
    ],
  });
  for (const [heading, , load] of parts) (await load())(program.commandsGroup(heading));
  return program.helpCommand(true);
}

/** Every command's definition, with nothing parsed. */
export function wholeProgram(): Promise<Command> {
  return programOf(PARTS);
}

function programFor(name = ''): Promise<Command> {
  const named = PARTS.filter(([, names]) => names.split(' ').includes(name));
  return named.length > 0 ? programOf(named) : wholeProgram();
}

export async function main(args: string[]): Promise<void> {
  // A reader that leaves early, such as `head`, must not change the exit code.
  process.stdout.on('error', ({ code }) => {
    if (code !== 'EPIPE') process.stderr.write(`waybill: the output could not be written (${code}).\n`);
  });
  if (args[0] === '__complete') {
    const { complete } = await import('./completion/candidates.js');
    process.stdout.write(await complete(await programFor(args[1]), args.slice(1)));
    return;
  }
  const program = await programFor(args[0]);
  try {
    await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) await (await import('./usage-error.js')).reportUsageError(program, args, error);
  }
}
