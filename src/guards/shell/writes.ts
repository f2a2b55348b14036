import { hasOption, optionValue, readOptions } from './options.js';
import { baseName } from './wrappers.js';

/** The files that a program writes to because of its arguments. */
export function filesWrittenBy(name: string, args: string[]): string[] {
  if (name === 'tee' || name === 'sponge') return readOptions(args).operands;
  if (name === 'truncate') return readOptions(args, '-s -r --size --reference').operands;
  if (name === 'dd') return args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3));
  if (name === 'sed' || name === 'perl') return editedInPlace(args);
  if (['cp', 'mv', 'install', 'ln'].includes(name)) return copiedTo(args);
  return [];
}

function editedInPlace(args: string[]): string[] {
  const scripts = '-e -f --expression --file';
  // What follows -i is a suffix for the backup, and on macOS an empty word of its own.
  const plain = args.filter(Boolean).map((arg) => arg.replace(/^(-[a-zA-Z]*?i)\..*/, '$1'));
  const options = readOptions(plain, scripts);
  if (!hasOption(options, '-i --in-place')) return [];
  return options.operands.slice(hasOption(options, scripts) ? 0 : 1);
}

function copiedTo(args: string[]): string[] {
  const options = readOptions(args, '-t -m -o -g -S --target-directory --mode --owner --group');
  const folder = optionValue(options, '-t --target-directory');
  const target = folder ?? options.operands.pop();
  if (!target || options.operands.length === 0) return [];
  const isFolder = folder !== undefined || options.operands.length > 1 || /(?:\/|(?:^|\/)\.\.?)$/.test(target);
  return isFolder ? options.operands.map((source) => `${target.replace(/\/$/, '')}/${baseName(source)}`) : [target];
}
