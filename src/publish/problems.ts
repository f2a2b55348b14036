import { basename } from 'node:path';
import { byLikeness, invalid, Problem, shellWord } from '../core/index.js';
import type { Person } from '../people/index.js';
import type { DocumentRecord, Publication } from './records.js';

export function noFiles(): Problem {
  return invalid('There is no file to publish.', 'Name one: waybill publish doc plan.md --viewers NAME');
}

export function needsOneFile(flag: string): Problem {
  return invalid(`${flag} fits one document, and several files were named.`, 'Publish them one at a time.');
}

export function blankOption(flag: string): Problem {
  return invalid(`${flag} is empty.`, 'Give it a value, or leave it out.');
}

export function emptyDocument(file: string): Problem {
  return invalid(
    `${file} has nothing to publish.`,
    `Check that it was saved. To take its page down: waybill publish remove ${shellWord(file)}`,
  );
}

export function sameDocument(first: string, second: string): Problem {
  return invalid(`${first} and ${second} are the same document, in two checkouts.`, 'Publish one of them.');
}

export function viewersMissing(file: string): Problem {
  return invalid(
    `${file} has no viewers yet, and nothing is published without them.`,
    `waybill publish doc ${shellWord(file)} --viewers NAME`,
  );
}

export function viewersGone(file: string, fault: Problem): Problem {
  return invalid(
    `The viewers that ${file} had no longer match the settings. ${fault.message}`,
    `Name its viewers again: waybill publish doc ${shellWord(file)} --viewers NAME`,
  );
}

export function earlierViewers(file: string, returning: readonly string[]): Problem {
  return invalid(
    `${file} has viewers: that were since changed in another checkout, and would let ${returning.join(', ')} back in.`,
    `Bring this checkout up to date, or name the viewers: waybill publish doc ${shellWord(file)} --viewers NAME`,
  );
}

export function badFrontMatter(file: string, key: string, example: string): Problem {
  return invalid(
    `In the front matter of ${file}, ${key}: is empty or not text.`,
    `Write it like this: ${key}: ${example}`,
  );
}

export function endlessFrontMatter(file: string): Problem {
  return invalid(
    `The front matter of ${file} never ends, so it is unclear what is private.`,
    'End it with a line of ---. If the first line is meant as a rule, put a blank line after it.',
  );
}

export function remoteUnreadable(root: string, reason: string): Problem {
  return invalid(
    `A document is known by its repository's remote, and git could not read that of ${root}: ${reason}`,
    'Mend that, or name the document yourself with --id.',
  );
}

export function noSuchTarget(name: string, known: readonly string[]): Problem {
  return invalid(
    `There is no target called ${name}. The targets are: ${byLikeness(name, known).join(', ')}.`,
    `Name one of those with --to, or add it: waybill config set ${shellWord(`publish.targets.${name}.provider`)} google-docs`,
  );
}

export function builtInHidden(name: string): Problem {
  return invalid(
    `publish.targets.${name} takes the name of the built-in wiki, whose pages would keep their readers unnoticed.`,
    'Give that target another name.',
  );
}

export function noAccount({ name, email }: Person, target: string): Problem {
  return invalid(
    `${name} has no account at ${target} in the settings, and that wiki finds nobody by address.`,
    `waybill people add ${shellWord(name)} ${shellWord(email)} --account ${shellWord(`${target}=LOGIN`)}`,
  );
}

export function editedAtTarget(): Problem {
  return new Problem({
    status: 'failed',
    message: 'Someone edited it there, so their text was kept.',
    next: 'Carry their changes into your file, then run the command with --force. A copy of theirs is saved first.',
    runbook: 'doc-edited',
  });
}

export function leftBehind(target: string, url: string): Problem {
  return new Problem({
    status: 'failed',
    message: `Its page is at ${url}, where ${target} no longer leads, so its readers there cannot be changed.`,
    next: `Point ${target} back there and run waybill publish remove. If that wiki is gone, publish with --force.`,
  });
}

export function staysBehind(title: string, url: string): string {
  return `If ${url} still answers, ${title} keeps its readers there until it is taken down on that server.`;
}

export function contentDiffers(): Problem {
  return new Problem({
    status: 'failed',
    message: 'What was read back is not what was published.',
    next: 'Run the command again.',
  });
}

export function readersDiffer(who: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `Its readers are not as asked: the difference is ${who.join(', ')}.`,
    next: 'Run the command again.',
  });
}

export function hugeFolder(folder: string, most: number): Problem {
  return invalid(`${folder} is over the limit of ${most} files.`, 'Name the folders in it that hold the documents.');
}

export function emptyFolder(folder: string): Problem {
  return invalid(
    `${folder} holds no Markdown file.`,
    'Check the path. Hidden folders and symbolic links in it are passed over.',
  );
}

export function notMarkdown(file: string): Problem {
  return invalid(
    `${file} is not a Markdown file.`,
    'Name a .md file or a folder. An image goes up with the document that shows it.',
  );
}

export function neverPublished(name: string): Problem {
  return invalid(`Nothing was published as ${name}.`, 'See what was: waybill publish list');
}

export function nothingNamed(): Problem {
  return invalid('There is no document to take down.', 'Name a file, a folder or an id from: waybill publish list');
}

export function nothingToVerify(): Problem {
  return invalid('Nothing is published, so there is nothing to check.', 'waybill publish doc FILE --viewers NAME');
}

export function stillThere(): Problem {
  return new Problem({
    status: 'failed',
    message: 'It is still there after being taken down.',
    next: 'Run the command again.',
  });
}

export function openElsewhere({ title, host }: Publication, extra: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `${title} is still open to ${extra.join(', ')} in the copy that ${host} keeps, which this machine cannot change.`,
    next: `Publish it again on ${host}, which takes the new viewers from the ledger, or take it down there.`,
    runbook: 'sharing-a-ledger',
  });
}

export function heldElsewhere({ title, host }: Publication, status: 'failed' | 'unknown', remedy: string): Problem {
  return new Problem({
    status,
    message: `${host} keeps a copy of ${title}, which this machine cannot reach.`,
    next: `${remedy} on ${host}.`,
    runbook: 'sharing-a-ledger',
  });
}

/** The command that publishes this document again, wherever its file has moved since. */
export function republishCommand({ id, identity, path }: DocumentRecord, target?: string): string {
  const byId = identity.startsWith('id:') || !identity.endsWith(`/${basename(path).normalize('NFC')}`);
  const flags = [...(byId ? ['--id', id] : []), ...(target ? ['--to', target] : [])];
  return ['waybill', 'publish', 'doc', path, ...flags].map(shellWord).join(' ');
}

/** The parser does not know which file it refuses, and a folder may hold thousands. */
export function naming(file: string, fault: Problem): Problem {
  return fault.message.startsWith('A document ')
    ? invalid(file + fault.message.slice('A document'.length), fault.details.next)
    : fault;
}
