import type { Command } from 'commander';
import type { LedgerMoveOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addLedgerMove(ledger: Command): void {
  const move = addCommand(ledger, {
    usage: 'move',
    description: "copy this machine's sends and publications to the shared ledger at ledger.url",
    examples: ['ledger move --dry-run', 'ledger move --back'],
    writes: true,
  })
    .option('--back', 'copy the shared ledger here, so that ledger.url can be taken away')
    .option('--abandon', 'give up a shared ledger that is lost for good; a person has to approve');
  perform(move, async (flags: LedgerMoveOptions) => (await import('../setup/index.js')).ledgerMove(flags));
}
