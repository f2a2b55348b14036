import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { recall } from '../../src/memory/recall/index.js';
import { conversation } from '../hooks/agent.js';
import { BIN, filesUnder, scratchHome, writeFiles } from '../support/home.js';

export const NOTES = {
  'deploy.md': '# Staging\n\nThe staging database rejects a migration while the nightly backup runs.\n',
  'invoice.md': '# 세금계산서\n\n세금계산서는 매월 10일까지 홈택스에서 발행한다.\n',
  'printer.md': '# Office printer\n\nToner cartridges are in the third drawer.\n',
};

/** A user whose settings name a folder with these notes. */
export function withNotes(files: object = NOTES, settings = {}) {
  const user = scratchHome({ memory: { paths: ['~/notes'] }, ...settings });
  const notes = join(user.user, 'notes');
  const cache = join(user.home, 'cache/recall');
  writeFiles(notes, files);
  let conversations = 0;
  // An indexer that a hook started must not outlive the test. A run of our own waits for its lock.
  onTestFinished(async () => {
    if (Object.keys(filesUnder(user.home)).some((name) => name.endsWith('.started')))
      await promisify(execFile)(process.execPath, [BIN, 'recall', '--index'], user.options).catch(() => undefined);
  });
  return {
    ...user,
    notes,
    save: (more) => writeFiles(notes, more),
    indexFile: () => join(cache, readdirSync(cache).find((name) => name.endsWith('.index')) ?? ''),
    recall: (words) => recall({ ...user.options, words }),
    /** The files of the lines found, the best first. */
    found: async (words) =>
      (await recall({ ...user.options, words })).items.map(({ path }) => path?.slice(notes.length + 1)),
    /** What the hook injects at the first prompt of a new conversation. */
    injected: async (prompt) => (await conversation(user, `c${conversations++}`).prompt(prompt)).context ?? '',
  };
}

/** A word that no other number gives. */
export function wordFor(number) {
  return `zq${number}x`;
}

export function manyNotes(count) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`n${at}.md`, `Parcel ${wordFor(at)} is at the depot.\n`]),
  );
}
