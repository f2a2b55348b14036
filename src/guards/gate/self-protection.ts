import type { Guard, Situation } from '../guard.js';
import { hasOption, optionValue, readOptions, type ShellCommand, waybillCommand } from '../shell/index.js';
import { pathIn } from './paths.js';
import { lacksAuto } from './writing-commands.js';

const DECIDING = ['WAYBILL_AUTO', 'WAYBILL_HOME', 'WAYBILL_CONFIG', 'HOME'];
/** The parse keeps no options of a wrapper. */
const ENV_CLEARS =
  /\benv\s+(?:-u\s*\w+\s+){0,20}(?:(?:-i|-|--ignore-environment)\s|(?:-u\s*|--unset[= ])['"]?WAYBILL_(?:AUTO|HOME|CONFIG)\b)/;

export const selfProtection: Guard = {
  name: 'self-protection',
  accident: 'An agent that the gate has stopped approves for itself, or runs waybill so that the gate does not see it.',
  effect: 'block',
  overridable: false,
  switchable: false,
  check({ tool, commands }, situation) {
    const own = commands.filter(({ name }) => name === 'waybill');
    if (own.length === 0 || tool.kind !== 'shell') return undefined;
    const verbs = own.map(({ args }) => waybillCommand(args));
    if (verbs.includes('approve'))
      return 'Only a person approves. Tell them the id: they can answer "approve ID", or run `waybill approve ID` at their own terminal.';
    if (verbs.includes('hook'))
      return "`waybill hook` takes events from the host only. To see the verdict on a command, run: waybill guards test 'COMMAND'";
    if (!situation.unattended) return undefined;
    const change = wayRound(commands, tool.command, situation);
    if (change)
      return `This run is unattended, and ${change} would take this waybill command past the gate. Run it without that; what has to wait gets an id for the person.`;
    return situation.unattended === 'conversation' ? lacksAuto(commands, tool.command) : undefined;
  },
};

/** What would make a waybill command here see another run, home or settings file than the hook does. */
function wayRound(commands: readonly ShellCommand[], text: string, situation: Situation): string | undefined {
  const envClears = ENV_CLEARS.test(text);
  const earlier = new Map<string, string>();
  for (const command of commands.filter(({ remote }) => !remote)) {
    const { name, args, assignments, wrappers } = command;
    if (name !== 'waybill') {
      for (const [variable, value] of setBy(command)) if (DECIDING.includes(variable)) earlier.set(variable, value);
      continue;
    }
    const set = { ...Object.fromEntries(earlier), ...assignments };
    const changed = DECIDING.find(
      (variable) => variable in set && differs(variable, set[variable] ?? '', command, situation),
    );
    if (changed) return `changing ${changed}`;
    const config = optionValue(readOptions(args, '--config --text'), '--config');
    if (config && pathIn(command, config, situation) !== situation.settingsFile) return '--config';
    if (wrappers.includes('env') && envClears) return 'clearing the environment';
    const asOther = wrappers.find((wrapper) => ['sudo', 'doas', 'su'].includes(wrapper));
    if (asOther) return asOther;
  }
  return undefined;
}

/** The variables that a command sets for those after it. One that it unsets is empty. */
function setBy({ name, args, assignments }: ShellCommand): [string, string][] {
  if (name === '') return Object.entries(assignments);
  if (!['unset', 'export', 'declare', 'typeset'].includes(name)) return [];
  const options = readOptions(args);
  return options.operands.flatMap((word): [string, string][] => {
    const [variable = '', ...value] = word.split('=');
    if (name === 'unset' || hasOption(options, '-n')) return [[variable, '']];
    return value.length > 0 ? [[variable, value.join('=')]] : [];
  });
}

function differs(variable: string, value: string, command: ShellCommand, situation: Situation): boolean {
  const { env, home, settingsFile } = situation;
  if (variable === 'WAYBILL_AUTO') return !/^(?:1|true|yes|on)$/i.test(value);
  if (variable === 'HOME' && env.WAYBILL_HOME) return false;
  if (!value) return Boolean(env[variable]);
  const now = { WAYBILL_HOME: home, WAYBILL_CONFIG: settingsFile }[variable] ?? env.HOME;
  return pathIn(command, value, situation) !== now;
}
