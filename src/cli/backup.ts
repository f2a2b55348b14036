import { type Command, Option } from 'commander';
import type { BackupAddOptions, BackupOptions, BackupRestoreOptions, BackupStatusOptions } from '../api/index.js';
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
    .option('--background', 'return at once; `backup status` has the result')
    .addOption(new Option('--queued').hideHelp())
    .option('--init', 'make a plain folder a repository first');
  perform(backup, async (flags: BackupOptions, dirs: string[]) =>
    (await import('../backup/index.js')).backup({ ...flags, dirs }),
  );

  const status = addCommand(backup, {
    usage: 'status [dirs...]',
    description: 'the last success, what is unpushed, and what is held, for each repository',
    examples: ['backup status'],
  });
  perform(status, async (flags: BackupStatusOptions, dirs: string[]) =>
    (await import('../backup/index.js')).backupStatus({ ...flags, dirs }),
  );

  const restore = addCommand(backup, {
    usage: 'restore <dir>',
    description: "get files back into a new folder; on a new machine, give the remote's address",
    examples: [
      'backup restore ~/notes --to ~/notes-restored',
      'backup restore ~/notes --to ~/notes-then --at 2027-01-31',
    ],
    writes: true,
  })
    .requiredOption('--to <dir>', 'a new or empty folder')
    .option('--at <revision>', 'a commit, a branch, a date, or HEAD~N for N backups ago');
  perform(restore, async (flags: BackupRestoreOptions, dir: string) =>
    (await import('../backup/index.js')).backupRestore({ ...flags, dir }),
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
