import { nameKey, type Run, realPath, resolvePath } from '../core/index.js';
import { sharedLedger } from '../ledger/index.js';
import { identitiesOf, placeOf } from './identity.js';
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
  const page = /^https?:.*\/d\/(\w+)/.exec(name)?.[1];
  const id = page ?? nameKey(name);
  const byId = [...(await findDocuments(ledger, 'id', id)), ...(await findDocuments(ledger, 'identity', `id:${id}`))];
  const byPage = await findDocuments(ledger, 'page', id);
  // An id that no document of this home's has may still name one that another machine published from a path of its own.
  const found = (page ? [byPage, byId] : [byId, byPage]).find((records) => records.length > 0);
  return found ? distinct(found) : ledger.query('select * from documents where id = $1', [id]);
}

/** As `lookUp`, where a folder stands for all that was published from under it. A name that fits nothing is refused. */
export async function lookUpAll(run: Run, names: readonly string[]): Promise<DocumentRecord[]> {
  const records: DocumentRecord[] = [];
  for (const name of names) {
    let found = await lookUp(run, name);
    if (found.length === 0 && name.trim() !== '') found = await documentsUnder(run, name);
    if (found.length === 0) throw neverPublished(name);
    records.push(...found);
  }
  return distinct(records);
}

/** Those published from under that folder, here or in another machine's clone of it. */
export async function documentsUnder(run: Run, name: string): Promise<DocumentRecord[]> {
  const folder = `${realPath(resolvePath(run.cwd, name, run.env)).normalize('NFC')}/`;
  const ledger = await sharedLedger(run);
  const all = await ledger.query<DocumentRecord>('select * from documents order by path, id');
  const inRepository = (await placeOf(run, `${folder}_`)).slice(0, -1);
  return all.filter(({ home, path, identity }) =>
    home === ledger.home
      ? path.normalize('NFC').startsWith(folder)
      : identity.startsWith('git:') && identity.startsWith(inRepository),
  );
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
