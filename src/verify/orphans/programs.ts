import { basename, isAbsolute, resolve } from 'node:path';
import { realPath } from '../../core/index.js';
import { statOf } from '../../system/index.js';
import type { ProcessDetails, ProcessRow } from '../../system/processes/index.js';

export type Process = ProcessRow & { details: ProcessDetails };

const SHELL = /^(?:(?:ba|da|z|k|c|tc|a)?sh|fish|nu|pwsh)$/;
const INTERPRETER = /^(?:node(?:js)?|deno|bun|tsx|python|pypy|ruby|perl|php|lua|java|Rscript|julia)[\d.]*$/i;
const EDITOR =
  /^(?:[gmn]?vim?(?:\.\w+)?|view|nano|emacs.*|hx|kak|micro|gedit|kate|code(?:-insiders|-server)?|codium|cursor|windsurf|zed(?:-editor)?|sublime_text|idea|pycharm|webstorm|goland|xcode|obsidian|.+ Helper \((?:Plugin|Renderer)\))$/i;
const EDITOR_FOLDER = /\/\.(?:vscode|cursor|windsurf)-server[^/]*\/|\/(?:Visual Studio Code|Cursor)[^/]*\.app\//;
/** Terminals, and programs whose job is to keep others running. */
const KEEPER =
  /^(?:tmux.*|screen|zellij|sshd.*|mosh-server|login|gnome-terminal.*|konsole|xterm|alacritty|kitty|wezterm.*|ghostty|foot|Terminal|iTerm.*|crond?|supervisord|runsv|s6-supervise|PM2 .*|containerd-shim.*)$/i;

export function isShell({ name }: Process): boolean {
  return SHELL.test(name);
}

/** A program that a person is using, or that looks after its children. Neither it nor they are left over. */
export function isKeeper(entry: Process): boolean {
  const { name, details } = entry;
  if (EDITOR.test(name) || KEEPER.test(name) || EDITOR_FOLDER.test(details.executable ?? '')) return true;
  // Another waybill, unless it serves the wiki or runs someone's program.
  const script = details.args.findIndex((arg, index) => index < 3 && /(?:^|\/)waybill(?:\.cjs)?$/.test(arg));
  return script >= 0 && /^(?:verify|backup|hook|send)$/.test(details.args[script + 1] ?? '');
}

export function isInteractiveShell(entry: Process): boolean {
  const args = entry.details.args.slice(1);
  if (!isShell(entry) || !(entry.hasTerminal || args.includes('-i'))) return false;
  return args.every((arg, index) =>
    arg.startsWith('-')
      ? !/^-\w*c/.test(arg)
      : /^(?:--rcfile|--init-file|--init-command|-o)$/.test(args[index - 1] ?? ''),
  );
}

/** The file that an interpreter was given to run. A file that is merely read, as by `tail -f`, is none. */
export function scriptOf({ details: { args, executable, folder } }: Process): string | undefined {
  const names = [executable, args[0]].map((path) => basename(path ?? ''));
  if (!names.some((name) => SHELL.test(name) || INTERPRETER.test(name))) return undefined;
  for (const [index, arg] of args.entries()) {
    if (/^(?:-[a-z]?[cem]|-p|--eval)$/.test(arg)) return undefined;
    if (
      index === 0 ||
      arg.startsWith('-') ||
      /^(?:-r|--require|--import|--loader|--env-file)$/.test(args[index - 1] ?? '')
    )
      continue;
    if (!isAbsolute(arg) && !folder) continue;
    const path = resolve(folder ?? '/', arg);
    // The script may have been deleted since.
    if (isFile(path) || (isAbsolute(arg) && /\.(?:[cm]?[jt]s|py|rb|pl|sh)$/.test(arg))) return realPath(path);
  }
  return undefined;
}

/** Never the arguments, nor a title made from them: no screen knows every password. */
export function labelOf(entry: Process): string {
  const { args, executable } = entry.details;
  const program = basename(executable ?? entry.name);
  const module = /^python/i.test(program) && args[1] === '-m' ? `-m ${args[2]}` : '';
  return `${program} ${basename(scriptOf(entry) ?? '') || module}`.trim();
}

function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}
