import type { PublicationItem, PublishListOptions, Receipt } from '../api/index.js';
import { runCommand } from '../core/index.js';
import { type Holding, holdingsOf } from './holdings.js';
import { chosenDocuments } from './look-up.js';
import { republishCommand } from './problems.js';

/** What is out there and who can read it, by the ledger. `verifyDoc` asks the targets. */
export function publishList(options: PublishListOptions = {}): Promise<Receipt<PublicationItem>> {
  return runCommand('publish list', { ...options, onlyReads: true }, async (run) => {
    const holdings = await holdingsOf(run, await chosenDocuments(run, options.documents));
    const items: PublicationItem[] = [];
    for (const holding of holdings) items.push(await itemOf(holding));
    return { status: 'done', items, message: items.length === 0 ? 'Nothing is published.' : undefined };
  });
}

async function itemOf({
  item,
  record,
  publication: { confirmed_at, target },
  open,
}: Holding): Promise<PublicationItem> {
  // A target that has left the settings is still worth listing.
  const url = await open({ grade: item.grade, viewers: [] }).then(
    (copy) => copy.url,
    () => undefined,
  );
  const summary = [
    `${item.title}, for ${item.viewers.join(', ') || 'its owner alone'} (grade ${item.grade})`,
    url,
    `${item.id}, from ${item.path}`,
  ];
  const listed = { ...item, url, summary: summary.filter(Boolean).join('\n') };
  if (confirmed_at) return { ...listed, status: 'done', published_at: new Date(confirmed_at).toISOString() };
  return {
    ...listed,
    status: 'unknown',
    next: `Its last publish did not finish. Run it again: ${republishCommand(record, target)}`,
  };
}
