import { existsSync } from 'node:fs';
import { MIB, type Run, readText, readYaml, resolvePath, shellWord } from '../../core/index.js';
import type { Check, Finding } from './check.js';

/** Where cloudflared itself looks. */
const FOLDERS = [
  '~/.cloudflared',
  '~/.cloudflare-warp',
  '~/cloudflare-warp',
  '/etc/cloudflared',
  '/usr/local/etc/cloudflared',
];
const NAMELESS = /^(localhost|host\.docker\.internal|[\d.]+|\[.*\])$/;

/** Only a proposal: what a service is called is the user's to say, so this never fails a set-up. */
export const tunnels: Check = {
  name: 'tunnels',
  needsSettings: true,
  async examine(run) {
    const files = FOLDERS.flatMap((folder) => [`${folder}/config.yml`, `${folder}/config.yaml`])
      .map((file) => resolvePath(run.cwd, file, run.env))
      .filter((file) => existsSync(file));
    return (await Promise.all(files.map((file) => proposal(run, file)))).flat();
  },
};

async function proposal(run: Run, file: string): Promise<Finding[]> {
  const exposed = await servicesIn(file).catch(() => {
    run.warn(`${file} cannot be read, so nothing is proposed from it for guards.public_services.`);
    return [];
  });
  if (exposed.length === 0) return [];
  const listed = (await run.settings()).guards.public_services;
  const missing = exposed.filter(({ name }) => !listed.includes(name));
  if (missing.length === 0) return [{ status: 'done', summary: `tunnel-down covers what ${file} exposes` }];
  const names = [...new Set([...listed, ...missing.map(({ name }) => name)])];
  return [
    {
      status: 'done',
      summary: `${file} exposes ${missing.map(({ hostname }) => hostname).join(', ')}, which tunnel-down may not cover`,
      next: `Check these against the names of your units or containers, then run: waybill config set guards.public_services ${shellWord(names.join(','))}`,
    },
  ];
}

async function servicesIn(file: string): Promise<{ name: string; hostname: string }[]> {
  const values = await readYaml(readText(file, MIB), file);
  const rules = (values as { ingress?: { hostname?: string; service?: string }[] } | null)?.ingress ?? [];
  return rules.flatMap(({ hostname, service = '' }) => {
    // tunnel-down covers ssh as it is, and http_status and hello_world are no services.
    if (!/^(https?|wss?|tcp|rdp|smb):\/\/|^unix(\+tls)?:/.test(service)) return [];
    const origin = service.startsWith('unix') ? 'localhost' : new URL(service).hostname;
    const name = (NAMELESS.test(origin) ? hostname : origin)?.split('.').find((label) => label !== '*');
    return name ? [{ name, hostname: hostname ?? origin }] : [];
  });
}
