import { type Command, Option } from 'commander';
import type { BackupAddOptions, BackupOptions } from '../api/index.js';
import { addCommand, perform, repeated } from './command.js';

export function addBackup(program: Command): void {
  const mode = (): Option =>
    new Option('--mode <mode>', 'snapshot: to a side branch, HEAD untouched; commit: on the current branch').choices([
      'snapshot',
      'commit',
    ]);

  const backup = addCommand(program, {
    usage: 'backup [dirs...]',
    description: 'screen, commit and push, holding back only the files with secrets',
    examples: ['backup', 'backup ~/notes --init --mode commit'],
    writes: true,
  })
    .addOption(mode())
    .option('--init', 'make a plain folder a repository first');
  perform(backup, async (flags: BackupOptions, dirs: string[]) =>
    (await import('../backup/index.js')).backup({ ...flags, dirs }),
  );

  const add = addCommand(backup, {
    usage: 'add <dir>',
    description: 'list a folder in the settings, so that a bare `waybill backup` covers it',
    examples: ['backup add ~/notes --mode commit', 'backup add ~/code/app --remote private --exclude data/'],
    writes: true,
  })
    .addOption(mode())
    .option('--remote <remote>', "a remote's name or address")
    .option('--exclude <patterns>', 'what to leave out, as in .gitignore', repeated);
  perform(add, async (flags: BackupAddOptions, dir: string) =>
    (await import('../setup/index.js')).backupAdd({ ...flags, dir }),
  );
}
