import type { Command } from 'commander';
import type { ScanOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addScan(program: Command): void {
  const command = addCommand(program, {
    usage: 'scan [paths...]',
    description: 'look for secrets in files and folders, or clear a false alarm',
    examples: ['scan .', 'scan notes.md report.docx', 'scan --allow 3f9c2b7e5d1a8c40'],
    writes: true,
  })
    .option('--allow <fingerprint>', 'that value is no secret: let it pass every command')
    .option('--disallow <fingerprint>', 'take an --allow back');
  perform(command, async (flags: ScanOptions, paths: string[]) => {
    const { scan } = await import('../scan/index.js');
    return scan({ ...flags, paths });
  });
}
