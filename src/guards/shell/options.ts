export interface Options {
  /** Each option as `-x` or `--name`, with its value, or '' if it takes none. */
  flags: [name: string, value: string][];
  operands: string[];
}

/** More letters than this after one dash are no options. */
const LONGEST_CLUSTER = 20;

/**
 * Reads arguments as getopt does. `valued` lists the options that take a value, separated by spaces.
 * With `leading`, the options end at the first operand, as they do for a program that runs another.
 */
export function readOptions(args: readonly string[], valued = '', leading = false): Options {
  const takesValue = valued.split(' ');
  const flags: Options['flags'] = [];
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    if (arg === '--') return { flags, operands: operands.concat(args.slice(at + 1)) };
    if (arg[0] !== '-' || arg === '-') {
      if (leading) return { flags, operands: args.slice(at) };
      operands.push(arg);
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=');
      if (equals > 0) flags.push([arg.slice(0, equals), arg.slice(equals + 1)]);
      else flags.push([arg, takesValue.includes(arg) ? (args[++at] ?? '') : '']);
    } else {
      for (let letter = 1; letter < Math.min(arg.length, LONGEST_CLUSTER); letter++) {
        const name = `-${arg[letter]}`;
        const hasValue = takesValue.includes(name);
        flags.push([name, hasValue ? arg.slice(letter + 1) || (args[++at] ?? '') : '']);
        if (hasValue) break;
      }
    }
  }
  return { flags, operands };
}

/** The value of the last of these options that is given. */
export function optionValue({ flags }: Options, names: string): string | undefined {
  const wanted = names.split(' ');
  return flags.findLast(([name]) => wanted.includes(name))?.[1];
}

export function hasOption(options: Options, names: string): boolean {
  return optionValue(options, names) !== undefined;
}
