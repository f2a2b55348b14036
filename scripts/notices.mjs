// Minifying drops the licence headers of bundled packages, so their notices are gathered into one file.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function licenceNotices(modulePaths) {
  const folders = modulePaths.flatMap((path) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set([...new Set(folders)].map(noticeOf))].sort();
  return `waybill bundles the packages below, each under its own licence.\n\n${notices.join('\n\n')}\n`;
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|(third.party.)?notice)/i.test(file));
  if (files.length === 0 && !license) throw new Error(`${name} is bundled, but states no licence`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const fallback = `The package ships no licence text. Its author: ${author?.name ?? author ?? 'not stated'}.`;
  return [
    `${'='.repeat(79)}\n${name} ${version} (${license ?? 'see below'})`,
    ...(texts.length > 0 ? texts : [fallback]),
  ].join('\n\n');
}
