import { hostOf, isLocal } from '../address.js';
import type { Guard } from '../guard.js';
import { optionValue, readOptions, type ShellCommand } from '../shell/index.js';

const EVERYWHERE = '0.0.0.0';

export const previewBind: Guard = {
  name: 'preview-bind',
  accident: 'A quick preview server listens on every interface, and shows private files to the whole network.',
  effect: 'block',
  overridable: true,
  switchable: true,
  check({ commands }) {
    for (const command of commands) {
      const [address, remedy] = serverIn(command) ?? [];
      // What a variable holds is not known here.
      if (address === undefined || address.startsWith('$') || isLocal(address) || isLocal(hostOf(address))) continue;
      if (command.args.includes('-h')) continue;
      return `This ${command.name} server would listen beyond loopback, where anyone on the network can read what it serves. Start it with: ${remedy}`;
    }
    return undefined;
  },
};

/** Where a preview server would listen, and the option that keeps it on loopback. */
function serverIn({ name, args }: ShellCommand): [address: string | undefined, remedy: string] | undefined {
  const given = (names: string, words = args): string | undefined => optionValue(readOptions(words, names), names);
  if (name.startsWith('python') && /^python[\d.]*$/.test(name)) {
    const at = args.findIndex((arg) => arg === 'http.server' || arg === '-mhttp.server');
    if (at < 0 || optionValue(readOptions(args.slice(0, at + 1), '-m -c -W -X', true), '-m') !== 'http.server')
      return undefined;
    return [given('-b --bind', args.slice(at + 1)) ?? EVERYWHERE, '--bind 127.0.0.1'];
  }
  switch (name) {
    case 'http-server':
      return args.includes('-v') ? undefined : [given('-a') ?? EVERYWHERE, '-a 127.0.0.1'];
    case 'serve': {
      const address = given('-l --listen') ?? '';
      if (args.includes('-v') || /^(?:unix|pipe):/.test(address)) return undefined;
      // A port alone leaves it on every interface.
      return [address.startsWith('tcp://') ? address.slice(6) : EVERYWHERE, '-l tcp://127.0.0.1:3000'];
    }
    case 'next':
      return args[0] === 'dev' || args[0] === 'start'
        ? [given('-H --hostname') ?? EVERYWHERE, '-H 127.0.0.1']
        : undefined;
    case 'php':
      return [optionValue(readOptions(args, '-S -t -d -c -r -f', true), '-S'), '-S 127.0.0.1:8000'];
    case 'vite':
      return args.includes('build') ? undefined : [given('--host'), '--host 127.0.0.1'];
    case 'hugo':
      return args.includes('server') || args.includes('serve') ? [given('--bind'), '--bind 127.0.0.1'] : undefined;
    case 'mkdocs':
      return args.includes('serve') ? [given('-a --dev-addr'), '-a 127.0.0.1:8000'] : undefined;
    default:
      return undefined;
  }
}
