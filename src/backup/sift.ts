import type { Run } from '../core/index.js';
import { type Flagged, type Parcel, screen } from '../screen/index.js';
import type { Change } from './changes.js';
import { diffCommits, type Entry, SUBMODULE_MODE, sameEntry } from './git/diff.js';
import { readable } from './git/run-git.js';
import type { Stage } from './git/stage.js';
import { type Held, heldFor } from './held.js';
import { objectParcels } from './outgoing.js';
import type { Survey } from './survey.js';

/** The changes that may leave, and the files that may not. */
export interface Sifted {
  entries: Map<string, Entry | undefined>;
  held: Held[];
}

/** No object id looks like this. */
const FILE_NAMES = 'file names';

/** The blobs and names that the changes would bring to the remote. */
export async function* changeParcels(stage: Stage, survey: Survey): AsyncGenerator<Parcel> {
  const arriving = newToRemote(survey);
  yield* objectParcels(
    stage,
    arriving.flatMap(([, { after }]) => blobOf(after)),
    survey.lfs,
  );
  if (arriving.length > 0)
    yield {
      name: FILE_NAMES,
      content: arriving.map(([path]) => nameLine(path)).join('\n'),
    };
}

/** Takes the flagged files out of the changes. Each keeps its last clean version. */
export async function sift(
  run: Run,
  stage: Stage,
  survey: Survey,
  flagged: readonly Flagged[],
  lastHead: string | undefined,
): Promise<Sifted> {
  const byName = new Map(flagged.map((flag) => [flag.name, flag]));
  const arriving = newToRemote(survey);
  // A parcel's findings are cut off at a limit, so once the list is flagged, each name is screened alone.
  const names = byName.has(FILE_NAMES) ? arriving.map(([path]) => ({ name: path, content: nameLine(path) })) : [];
  const flaggedNames = new Map((await screen(run, names)).map((flag) => [flag.name, flag]));
  const held = [...survey.edits.held];
  for (const [path, { after }] of arriving) {
    const inName = flaggedNames.get(path)?.findings[0];
    const other = byName.get(after?.oid ?? '') ?? flaggedNames.get(path);
    if (inName) held.push({ path, reason: `secret in its name (${inName.rule})`, fingerprints: [inName.fingerprint] });
    else if (other) held.push(heldFor(path, other));
  }

  // The version in the commit built on stays, unless the user has committed another since the last backup.
  const heldPaths = new Set(held.filter(({ reason }) => !reason.includes('submodule')).map(({ path }) => path));
  const changes = [...survey.changes];
  const candidates = changes.filter(([path, { inHead }]) => inHead && heldPaths.has(path) && !flaggedNames.has(path));
  const { head } = survey.workTree;
  const moved = candidates.length > 0 && head && lastHead && head !== lastHead;
  const sinceLast = moved ? await diffCommits(stage, lastHead, head).catch(() => undefined) : undefined;
  const committed = candidates.filter(
    ([path, { before, inHead }]) => !before || sinceLast?.has(path) || survey.unpushed.objects.has(inHead?.oid ?? ''),
  );
  const unscreened = survey.heldHistory.size > 0 ? committed.flatMap(([, { inHead }]) => blobOf(inHead)) : [];
  const unclean = new Set((await screen(run, objectParcels(stage, unscreened, survey.lfs))).map(({ name }) => name));

  const entries = new Map(changes.filter(([path]) => !heldPaths.has(path)).map(([path, { after }]) => [path, after]));
  for (const [path, { before, inHead }] of committed) {
    if (inHead && !unclean.has(inHead.oid) && !sameEntry(before, inHead)) entries.set(path, inHead);
  }
  const inHistory = [...survey.heldHistory.values()];
  const heldInHistory = new Set(inHistory.map(({ path }) => path));
  return { entries, held: [...inHistory, ...held.filter(({ path }) => !heldInHistory.has(path))] };
}

/** What HEAD has is at the remote or has been screened, unless its history is held. */
function newToRemote({ changes, heldHistory }: Survey): [string, Change][] {
  return [...changes].filter(([, { after, inHead }]) => after && (heldHistory.size > 0 || !sameEntry(after, inHead)));
}

function nameLine(path: string): string {
  return readable(path).replace(/[\r\n\u2028\u2029]/g, ' ');
}

function blobOf(entry: Entry | undefined): string[] {
  return entry && entry.mode !== SUBMODULE_MODE ? [entry.oid] : [];
}
