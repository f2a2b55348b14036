import { isAgent } from '../agent.js';
import type { Guard } from '../guard.js';
import { hasOption, PACKAGE_MANAGER_OPTIONS, readOptions, type ShellCommand } from '../shell/index.js';

/** For each program, the words that start a deploy. */
const DEPLOYS = new Map<string, string[]>(
  Object.entries({
    vercel: ['deploy'],
    netlify: ['deploy'],
    'netlify-cli': ['deploy'],
    firebase: ['deploy'],
    'firebase-tools': ['deploy'],
    fly: ['deploy'],
    flyctl: ['deploy'],
    wrangler: ['deploy', 'pages deploy'],
    gcloud: ['run deploy', 'app deploy', 'functions deploy'],
    serverless: ['deploy'],
    sls: ['deploy'],
    cdk: ['deploy'],
    'aws-cdk': ['deploy'],
    sam: ['deploy'],
  }),
);
const VALUED =
  '-a -c -e -P -S -t -A -b -m --app --config --env --project --profile --region --stage --scope --token --cwd --account --context --target --build-env --meta --local-config';

export const deployRole: Guard = {
  name: 'deploy-role',
  accident: 'An agent busy with something else deploys to production, without the checks that the deployer makes.',
  effect: 'block',
  overridable: false,
  switchable: true,
  check({ commands }, { settings, agent, prompt }) {
    const { deployer } = settings.guards;
    if (!deployer || prompt.deployDirectly || isAgent(agent, deployer)) return undefined;
    const deploy = commands.find(deploys);
    return (
      deploy &&
      `This ${deploy.name} command deploys, which is the job of the agent "${deployer}". Hand the deploy to that agent. The person can also allow it for one turn by saying: deploy directly`
    );
  },
};

export function deploys({ name, args }: Pick<ShellCommand, 'name' | 'args'>): boolean {
  if (args.some((arg) => /^(?:--dry-run(?:=true)?|--dryrun|--help|-h)$/.test(arg))) return false;
  if (name === 'deploy.sh') return true;
  if (name === 'make') {
    const options = readOptions(args, '-C -f -I -o -W --directory --file');
    return options.operands.includes('deploy') && !hasOption(options, '-n -q --just-print --recon --question');
  }
  if (['npm', 'pnpm', 'yarn', 'bun'].includes(name)) return runsDeployScript(name, args);
  const starts = DEPLOYS.get(name);
  if (!starts) return false;
  const options = readOptions(args, VALUED);
  const words = options.operands.filter((word) => word !== 'beta' && word !== 'alpha');
  if (name === 'vercel' && /^(?:$|\.|\/)/.test(words[0] ?? '')) return !hasOption(options, '-v --version');
  // `serverless deploy list` only looks, and these two options stop before anything is released.
  if (words[1] === 'list' || hasOption(options, '--build-only --no-execute-changeset')) return false;
  return starts.some((start) => `${words.slice(0, 2).join(' ')} `.startsWith(`${start} `));
}

function runsDeployScript(manager: string, args: string[]): boolean {
  const valued = manager === 'npm' ? `${PACKAGE_MANAGER_OPTIONS} -w` : PACKAGE_MANAGER_OPTIONS;
  const { operands } = readOptions(args, valued);
  const [first = '', second, third] = operands;
  if (first === 'workspace') return third === 'deploy';
  if (first === 'run' || first === 'run-script') return second === 'deploy';
  // With a folder after it, `pnpm deploy` is pnpm's own command, which only copies a package there.
  if (first === 'deploy') return manager !== 'pnpm' || second === undefined || args.includes('--');
  // `pnpm wrangler deploy` runs the installed program.
  return manager !== 'npm' && DEPLOYS.has(first) && deploys({ name: first, args: args.slice(args.indexOf(first) + 1) });
}
