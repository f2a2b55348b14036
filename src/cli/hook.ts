import type { Command } from 'commander';

/** Only for the help: the entry file hands `hook` over before the command parser is loaded. */
export function addHook(program: Command): void {
  program
    .command('hook')
    .description("answer an agent's hook event on standard input; `waybill init` installs it")
    .option('--host <host>', 'claude, codex, gemini or cursor, where the event does not tell')
    .option('--config <file>', 'another settings file')
    .addHelpText('after', '\nExample:\n  waybill hook --host claude < event.json')
    .action(async () => (await import('../hooks/index.js')).hook(process.argv.slice(2)));
}
