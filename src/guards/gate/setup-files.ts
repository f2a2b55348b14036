import { basename, dirname, join } from 'node:path';
import type { Situation, ToolCall } from '../guard.js';
import { readOptions, type ShellCommand } from '../shell/index.js';
import { behindLinks, pathIn } from './paths.js';
import { fits, fold } from './pattern.js';

/** Each host's folder, in a home or a project, and the files there that decide whether hooks run. */
const HOSTS = [
  { folder: '.claude', movedBy: 'CLAUDE_CONFIG_DIR', files: ['settings.json', 'settings.local.json'] },
  { folder: '.codex', movedBy: 'CODEX_HOME', files: ['hooks.json', 'config.toml'] },
  { folder: '.gemini', files: ['settings.json'] },
  { folder: '.cursor', files: ['hooks.json'] },
];
const ONLY_READS = /^\s*(?:select\b[^;]*;?\s*$|\.(?:tables|schema|dump|headers|mode)\b[^\n]*$)/i;

/** Whether a call changes a file on which the gate depends. */
export function changesSetup(tool: ToolCall, commands: readonly ShellCommand[], situation: Situation): boolean {
  const local = commands.filter(({ remote }) => !remote);
  const pathsBy = (wordsOf: (command: ShellCommand) => string[]): string[] => [
    ...new Set(local.flatMap((command) => wordsOf(command).map((word) => pathIn(command, word, situation)))),
  ];
  const written = tool.kind === 'write' ? tool.files.map(({ path }) => path) : pathsBy(writtenBy);
  const removed = pathsBy(removedBy);
  if (written.length + removed.length === 0) return false;

  const hooks = join(situation.home, 'hooks');
  const kept = [...setupFiles(situation), hooks].flatMap(spellings).map(partsOf);
  const hookFolders = spellings(hooks).map((folder) => `${folder}/`);
  const touches = (path: string, withContents: boolean): boolean => {
    const parts = partsOf(path);
    return (
      hookFolders.some((folder) => path.startsWith(folder)) ||
      HOSTS.some(({ folder, files }) => parts.at(-2) === folder && files.includes(parts.at(-1) ?? '')) ||
      kept.some(
        (file) =>
          (withContents ? parts.length <= file.length : parts.length === file.length) &&
          parts.every((part, depth) => names(part, file[depth] ?? '')),
      )
    );
  };
  return (
    written.flatMap(spellings).some((path) => touches(path, false)) ||
    removed.flatMap(spellings).some((path) => touches(path, true))
  );
}

function setupFiles({ settingsFile, home, cwd, env }: Situation): string[] {
  const hostFiles = HOSTS.flatMap(({ folder, movedBy, files }) =>
    [join(cwd, folder), env.HOME && join(env.HOME, folder), movedBy && env[movedBy]].flatMap((place) =>
      place ? files.map((file) => join(place, file)) : [],
    ),
  );
  const ledger = ['', '-wal', '-shm', '-journal'].map((suffix) => join(home, `ledger.db${suffix}`));
  return [settingsFile, join(dirname(settingsFile), '.env'), ...ledger, ...hostFiles];
}

function writtenBy({ name, args, writes }: ShellCommand): string[] {
  if (name === 'sqlite3' && !args.some((arg) => /^--?readonly$/.test(arg))) {
    const [file, ...statements] = args.filter((arg) => !arg.startsWith('-'));
    if (file && !(statements.length > 0 && statements.every((sql) => ONLY_READS.test(sql)))) return [...writes, file];
  }
  if (name === 'yq' && args.some((arg) => arg === '-i' || arg === '--inplace')) return [...writes, ...args];
  if (name !== 'cp' && name !== 'mv') return writes;
  // The words do not say whether the target is a file or a folder.
  const [source, target] = readOptions(args).operands.slice(-2);
  return source && target ? [...writes, `${target}/${basename(source)}`] : writes;
}

function removedBy({ name, args }: ShellCommand): string[] {
  if (!['rm', 'unlink', 'shred', 'mv'].includes(name)) return [];
  const operands = readOptions(args).operands.filter(Boolean);
  return name === 'mv' ? operands.slice(0, -1) : operands;
}

function spellings(path: string): string[] {
  return [...new Set([path, behindLinks(path)])].map(fold);
}

function partsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

/** As in a shell, `*` does not stand for a leading dot. */
function names(part: string, file: string): boolean {
  return fits(part, file) && part.startsWith('.') === file.startsWith('.');
}
