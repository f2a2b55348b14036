import { deploys } from '../rules/deploy-role.js';
import { hasOption, optionValue, readOptions, type ShellCommand } from '../shell/index.js';

const GIT_VALUED = '-C -c --git-dir --work-tree --namespace --config-env';
const COMMIT_VALUED = '-m -F -C -c -t --message --file --author --date --trailer';
/** With any other option, `git branch NAME` lists, deletes, renames or configures. */
const STILL_CREATES = /^(?:-[fqtcC]|--(?:force|quiet|(?:no-)?track|copy|create-reflog|recurse-submodules))$/;
const OPENS_REQUEST = /^(?:gh pr (?:create|new)|glab mr (?:create|new)|hub pull-request)(?: |$)/;
const IN_ARCHIVE = /(?:^|\/)archive(?:\/|$)/i;

/** The action that a command is known to be, by its shape. */
export function actionOf(command: ShellCommand): string | undefined {
  const { name, args } = command;
  if (name === 'git') return gitAction(args);
  if (name === 'mv') return moveAction(args);
  if (['gh', 'glab', 'hub'].includes(name)) {
    const options = readOptions(args, '-R -t -b -d -m --repo --title --body --description');
    const opens = OPENS_REQUEST.test([name, ...options.operands].join(' '));
    return opens && !hasOption(options, '--dry-run') ? 'open_pr' : undefined;
  }
  return deploys(command) ? 'deploy' : undefined;
}

function gitAction(args: string[]): string | undefined {
  const [verb, ...rest] = readOptions(args, GIT_VALUED, true).operands;
  const options = readOptions(rest, verb === 'commit' ? COMMIT_VALUED : '-b -B -c -C -o');
  const has = (names: string): boolean => hasOption(options, names);
  if (has('--dry-run -h')) return undefined;
  switch (verb) {
    case 'commit':
      return 'commit';
    case 'push':
      return has('-n') ? undefined : 'push';
    case 'checkout':
      return has('-b -B -t --orphan --track') ? 'branch_create' : undefined;
    case 'switch':
      return has('-c -C -t --create --force-create --orphan --track') ? 'branch_create' : undefined;
    case 'branch': {
      const { flags, operands } = readOptions(rest);
      return operands.length > 0 && flags.every(([flag]) => STILL_CREATES.test(flag)) ? 'branch_create' : undefined;
    }
    case 'worktree':
      return rest[0] === 'add' ? 'worktree_setup' : undefined;
    case 'mv':
      return has('-n') ? undefined : moveAction(rest);
    default:
      return undefined;
  }
}

function moveAction(args: string[]): string | undefined {
  const options = readOptions(args, '-t -S --target-directory');
  const target = optionValue(options, '-t --target-directory') ?? options.operands.pop() ?? '';
  const enters = IN_ARCHIVE.test(target) && options.operands.some((source) => !IN_ARCHIVE.test(source));
  return enters ? 'completion_cleanup' : undefined;
}
