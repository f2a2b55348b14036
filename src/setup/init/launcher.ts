import { existsSync } from 'node:fs';
import type { AgentHost } from '../../api/index.js';
import { commandScript, type Places, resolvePath, shellWord } from '../../core/index.js';

/** What a hook's command starts. The home and the settings file are named only if they are not the default. */
export interface Launch {
  node: string;
  script: string;
  home?: string;
  config?: string;
}

const WORD = String.raw`(?:'[^']*'|\\'|[^\s'\\])+`;
const COMMAND = new RegExp(
  `^(?:WAYBILL_HOME=(${WORD}) )?(?:/bin/sh -c ${WORD} waybill-hook )?(${WORD}) (${WORD}) hook --host \\w+(?: --config (${WORD}))?$`,
);

export function thisLaunch({ home, settingsFile, settingsNamed, cwd, env }: Places): Launch {
  // Homebrew deletes the folder of each version that it upgrades, and keeps this link.
  const lasting = process.execPath.replace(/\/Cellar\/(node[^/]*)\/[^/]+\//, '/opt/$1/');
  return {
    node: existsSync(lasting) ? lasting : process.execPath,
    script: commandScript(),
    home: home === resolvePath(cwd, '~/.waybill', env) ? undefined : home,
    config: settingsNamed ? settingsFile : undefined,
  };
}

/** One simple command, so that it means the same in whichever shell the host uses. */
export function hookCommand(host: AgentHost, { node, script, home, config }: Launch): string {
  const words = [node, script, 'hook', '--host', host, ...(config ? ['--config', config] : [])];
  const command = `${failOpen(host)}${words.map(quoted).join(' ')}`;
  return home ? `WAYBILL_HOME=${quoted(home)} ${command}` : command;
}

/** Whether a command in a host's settings is waybill's hook, from this install or any other. */
export function isOurs(command: unknown): command is string {
  return typeof command === 'string' && /waybill\.cjs['"]? hook --host \w/.test(command);
}

/** Claude Code runs what a hook adds to this file before each shell command. */
export function throttleHookCommand(script: string): string {
  return `/bin/sh -c '[ -z "$CLAUDE_ENV_FILE" ] || cat "$1" >> "$CLAUDE_ENV_FILE"; echo {}' waybill-throttle ${quoted(script)}`;
}

export function isThrottleHook(command: unknown): command is string {
  return typeof command === 'string' && command.includes("' waybill-throttle ");
}

/** Undefined unless the command is just as `hookCommand` writes it. */
export function launchOf(host: AgentHost, command: string): Launch | undefined {
  const [home, node, script, config] = (COMMAND.exec(command) ?? [])
    .slice(1)
    .map((word: string | undefined) => word?.replace(/'([^']*)'|\\(')/g, '$1$2'));
  const launch = node && script ? { node, script, home, config } : undefined;
  return launch && hookCommand(host, launch) === command ? launch : undefined;
}

/**
 * What goes before the command, so that a waybill that is gone blocks nothing: Gemini CLI takes the shell's 127 for a
 * block, and Cursor silence. The others go on after any exit but 2, and Claude Code quotes the command with each block.
 */
function failOpen(host: AgentHost): string {
  if (host !== 'cursor' && host !== 'gemini') return '';
  const allow = host === 'cursor' ? String.raw`echo "{\"permission\":\"allow\",\"continue\":true}"; ` : '';
  const ending = `${allow}echo "waybill did not start: run waybill init again" >&2; exit ${host === 'cursor' ? 0 : 1}`;
  return `/bin/sh -c '"$@"; case $? in 0) exit 0;; 2) exit 2;; esac; ${ending}' waybill-hook `;
}

/** Some hosts put variables into a command before the shell sees its quotes, so no name may follow a `$`. */
function quoted(word: string): string {
  return shellWord(word).replaceAll('$', () => "$''");
}
