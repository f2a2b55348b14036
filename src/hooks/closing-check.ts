import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { verdictsSince } from '../ledger/index.js';
import { statOf } from '../system/index.js';
import type { Context } from './context.js';
import type { DeployNote } from './deploys.js';
import { inRun } from './gate.js';
import { saysNothingToAdd } from './nothing-to-add.js';
import { isWrittenSince } from './written-since.js';

/** Where a project keeps runbooks, for those that a script wrote unseen. */
const USUAL_FOLDERS = ['runbooks', 'docs/runbooks'];

/** What an agent that deployed still owes, if anything. `last` is the note of its last deploy. */
export async function owedAfterDeploy(
  context: Context,
  notes: readonly DeployNote[],
  last: DeployNote,
): Promise<string | undefined> {
  const owed = [
    (await lacksVerdict(context, last)) &&
      'No verdict has passed since. Run `waybill verify deploy URL --marker TEXT` (or `verify page`, `service` or `db`), and report what it says.',
    !saysNothingToAdd(context.event.answer) &&
      !wroteRunbook(context, notes) &&
      'Add what this deploy taught to a runbook, or say "nothing to add" with the reason.',
  ].filter(Boolean);
  return owed.length > 0 ? ['You ran a deploy.', ...owed].join(' ') : undefined;
}

/** False if the ledger cannot be read, since a hook fails open. */
async function lacksVerdict(context: Context, { at, deploy }: DeployNote): Promise<boolean> {
  let lacks = false;
  await inRun(context, async (run) => {
    const verdicts = (await verdictsSince(run, at)).slice(deploy?.verdictsBefore);
    // A pass does not stand once the same check has said no.
    const latest = new Map(verdicts.map(({ command, target, status }) => [`${command} ${target}`, status]));
    lacks = ![...latest.values()].includes('done');
  });
  return lacks;
}

function wroteRunbook({ event }: Context, notes: readonly DeployNote[]): boolean {
  const usual = USUAL_FOLDERS.map((name) => join(event.cwd, name))
    .filter((folder) => statOf(folder)?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [...notes.flatMap(({ runbook }) => runbook ?? []), ...usual].some((path) => {
    const file = statOf(path);
    return file?.isFile() && file.size > 0 && isWrittenSince(file, notes[0]?.at ?? 0);
  });
}
