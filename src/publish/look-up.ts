import { nameKey, type Run, realPath, resolvePath } from '../core/index.js';
import { sharedLedger } from '../ledger/index.js';
import { identitiesOf } from './identity.js';
import { neverPublished } from './problems.js';
import { type DocumentRecord, findDocuments, publishedDocuments } from './records.js';

/** The documents that a file, there or not, an id or a wiki address stands for. A file may have been published under several ids. */
export async function lookUp(run: Run, name: string): Promise<DocumentRecord[]> {
  const ledger = await sharedLedger(run);
  const path = realPath(resolvePath(run.cwd, name, run.env));
  const byFile = await findDocuments(ledger, 'path', path);
  for (const identity of await identitiesOf(run, path, undefined))
    byFile.push(...(await findDocuments(ledger, 'identity', identity)));
  if (byFile.length > 0) return distinct(byFile);
  const id = /^https?:.*\/d\/(\w+)/.exec(name)?.[1] ?? nameKey(name);
  return distinct([
    ...(await findDocuments(ledger, 'id', id)),
    ...(await findDocuments(ledger, 'identity', `id:${id}`)),
  ]);
}

/** As `lookUp`, where a folder stands for all that was published from under it. A name that fits nothing is refused. */
export async function lookUpAll(run: Run, names: readonly string[]): Promise<DocumentRecord[]> {
  const records: DocumentRecord[] = [];
  for (const name of names) {
    let found = await lookUp(run, name);
    if (found.length === 0 && name.trim() !== '') {
      const folder = `${realPath(resolvePath(run.cwd, name, run.env)).normalize('NFC')}/`;
      const all = await (await sharedLedger(run)).query<DocumentRecord>('select * from documents order by path, id');
      found = all.filter(({ path }) => path.normalize('NFC').startsWith(folder));
    }
    if (found.length === 0) throw neverPublished(name);
    records.push(...found);
  }
  return distinct(records);
}

/** Those named, or with no name, all that are published. */
export async function chosenDocuments(
  run: Run,
  names: string | readonly string[] | undefined,
): Promise<DocumentRecord[]> {
  const named = [names ?? []].flat();
  return named.length > 0 ? lookUpAll(run, named) : publishedDocuments(await sharedLedger(run));
}

function distinct(records: readonly DocumentRecord[]): DocumentRecord[] {
  return [...new Map(records.map((record) => [record.id, record])).values()];
}
