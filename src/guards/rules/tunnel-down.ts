import type { Guard } from '../guard.js';
import { hasOption, readOptions, type ShellCommand } from '../shell/index.js';

const WAYS_IN = [
  'ssh',
  'sshd',
  'tailscale',
  'tailscaled',
  'cloudflared',
  'wg-quick',
  'openvpn',
  'openvpn-client',
  'openvpn-server',
  'ngrok',
  'autossh',
];
const STOPS = ['stop', 'disable', 'mask', 'kill'];
/** A signal that reloads or only asks. */
const HARMLESS_SIGNAL = /^(?:-|--signal=)?(?:(?:SIG)?(?:HUP|USR[12]|CONT)|[01])$/i;

export const tunnelDown: Guard = {
  name: 'tunnel-down',
  accident: 'Stopping a tunnel, a VPN or the SSH server cuts off the only way back in, and every site behind it.',
  effect: 'block',
  overridable: true,
  switchable: true,
  check({ commands }, { settings }) {
    for (const command of commands) {
      const stopped = stoppedBy(command).map(serviceName);
      if (stopped.length === 0) continue;
      const covered = [...WAYS_IN, ...settings.guards.public_services.map(serviceName)];
      const service = covered.find((name) => stopped.includes(name));
      if (service) {
        return `This takes ${service} down, and people may reach this machine or its sites only through it. Ask the person first. To apply a change, restart it in one step: ${restartOf(command, service)}`;
      }
    }
    return undefined;
  },
};

function restartOf({ name }: ShellCommand, service: string): string {
  if (name === 'brew') return `brew services restart ${service}`;
  return /^(?:docker|podman)/.test(name) ? `${name} restart CONTAINER` : 'sudo systemctl restart UNIT';
}

function serviceName(written: string): string {
  return written.toLowerCase().replace(/\.(?:service|socket)$|@.*|\*$/, '');
}

/** The services, containers or processes that a command stops. */
function stoppedBy({ name, args }: ShellCommand): string[] {
  const operands = (valued?: string): string[] => readOptions(args, valued).operands;
  const signals = (): boolean => !args.some((arg) => HARMLESS_SIGNAL.test(arg));
  switch (name) {
    case 'tailscale':
      return ['down', 'logout'].includes(operands('--socket')[0] ?? '') ? [name] : [];
    case 'wg-quick':
      return args[0] === 'down' ? [name] : [];
    case 'cloudflared': {
      const [group, verb] = operands('--config --origincert');
      return group === 'tunnel' && verb === 'delete' ? [name] : [];
    }
    case 'systemctl': {
      const options = readOptions(args, '-H -M -s -t -p --host --machine --signal');
      const [verb = '', ...units] = options.operands;
      return STOPS.includes(verb) && signals() && !hasOption(options, '--dry-run') ? units : [];
    }
    case 'service':
      return args[1] === 'stop' ? args.slice(0, 1) : [];
    case 'brew': {
      const [group, verb = '', ...services] = operands();
      return group === 'services' && STOPS.includes(verb) ? services : [];
    }
    case 'docker':
    case 'docker-compose':
    case 'podman': {
      const words = operands('-H -c -p -s -t --context --host --file --project-name --profile --signal --time');
      const at = words.findIndex((word) => word !== 'compose' && word !== 'container' && !/\.ya?ml$/.test(word));
      const removes = words[at] === 'rm' && hasOption(readOptions(args), '-f --force');
      if (!removes && !(['stop', 'kill', 'down'].includes(words[at] ?? '') && signals())) return [];
      // Compose calls a container PROJECT-SERVICE-1.
      return words.slice(at + 1).flatMap((word) => [word, /[-_]([a-z\d]+)[-_]\d+$/.exec(word)?.[1] ?? word]);
    }
    case 'pkill':
    case 'killall':
      return signals()
        ? args.filter((arg, at) => arg[0] !== '-' && !/^-[uU]$/.test(args[at - 1] ?? '')).flatMap(programsIn)
        : [];
    case 'kill':
      return signals()
        ? args.flatMap((arg) => /^\$\((?:pgrep|pidof)(?: -\w+)* ['"]?([\w-]+)['"]?\)$/.exec(arg)?.[1] ?? [])
        : [];
    default:
      return [];
  }
}

/** The programs that a `pkill` pattern names. An `ssh` with arguments is one client, unless it carries a way back in. */
function programsIn(pattern: string): string[] {
  return pattern.split('|').flatMap((choice) => {
    const [program = '', ...rest] = choice.replace(/[[\]()^$]/g, '').split(/ |\.\*/);
    const name = program.slice(program.lastIndexOf('/') + 1);
    return name === 'ssh' && rest.some(Boolean) && !rest.some((word) => /^-[a-zA-Z]*R/.test(word)) ? [] : name;
  });
}
