import { existsSync, statSync } from 'node:fs';
import type { Receipt, ScanItem, ScanOptions } from '../api/index.js';
import { checkStatus, count, type Outcome, type Run, refuseAll, resolvePath, runCommand } from '../core/index.js';
import { type Flagged, flagReason, type Parcel, screen } from '../screen/index.js';
import { noSuchPath, notOneJob } from './problems.js';
import { fileParcel, folderParcels } from './walk.js';

export function scan(options: ScanOptions): Promise<Receipt<ScanItem>> {
  const onlyReads = options.allow === undefined && options.disallow === undefined;
  return runCommand<ScanItem>('scan', { ...options, onlyReads }, async (run) => {
    const { allow, disallow } = options;
    const paths = [options.paths ?? []].flat();
    if ([paths[0], allow, disallow].filter((job) => job !== undefined).length !== 1) throw notOneJob();
    const fingerprint = allow ?? disallow;
    if (fingerprint === undefined) return scanPaths(run, paths);
    const { setAllowed } = await import('./allow.js');
    return { items: [await setAllowed(run, fingerprint, allow !== undefined)] };
  });
}

async function scanPaths(run: Run, names: string[]): Promise<Outcome<ScanItem>> {
  const paths = new Map(names.map((name) => [name && resolvePath(run.cwd, name, run.env), name]));
  refuseAll([...paths].filter(([path]) => !existsSync(path)).map(([, name]) => noSuchPath(name)));

  const seen = new Set<string>();
  function* parcels(): Generator<Parcel> {
    for (const [path, name] of paths) {
      const bytes = Buffer.from(path);
      for (const parcel of statSync(path).isDirectory() ? folderParcels(bytes, name) : [fileParcel(bytes, name)]) {
        seen.add(parcel.name);
        yield parcel;
      }
    }
  }
  const flagged = await screen(run, parcels());
  // A name leaves with its file, and is about to be printed.
  const named = [...seen];
  const anyName = await screen(run, [{ name: '', content: named.join('\n') }]);
  const badNames =
    anyName.length > 0
      ? await screen(
          run,
          named.map((name) => ({ name, content: name })),
        )
      : [];

  const items = [
    ...flagged.flatMap((file) => itemsOf(file, false)),
    ...badNames.flatMap((file) => itemsOf(file, true)),
  ];
  const found = items.filter(({ status }) => status === 'failed').length;
  const files = count(seen.size, 'file');
  if (items.length === 0) return { items, message: `No secret found in ${files}.` };
  if (found === 0) return { items, status: checkStatus(items) };
  return {
    items,
    status: checkStatus(items),
    message: `${count(found, 'finding')} in ${files}.`,
    next: 'Take each secret out. For one that is no secret: waybill scan --allow FINGERPRINT',
  };
}

function itemsOf({ name: path, findings, unreadable }: Flagged, inName: boolean): ScanItem[] {
  const items = findings.map((finding): ScanItem => {
    const reason = inName ? `secret in the name (${finding.rule})` : flagReason({ name: path, findings: [finding] });
    return {
      status: 'failed',
      target: path,
      path,
      ...finding,
      summary: `${reason}, fingerprint ${finding.fingerprint}`,
    };
  });
  if (unreadable === undefined) return items;
  const message = flagReason({ name: path, findings: [], unreadable });
  const next = 'Make the file readable, or save it in another form, then scan again.';
  return [...items, { status: 'unknown', target: path, path, message, next }];
}
