import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder, type Run } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';
import type { Change } from './change.js';
import { readHookFile, withHooks, withoutHooks, withThrottleHook } from './hook-file.js';
import type { Site } from './hosts.js';
import { hookCommand, type Launch, throttleHookCommand } from './launcher.js';
import { isUnedited, skillText } from './skill.js';

/** Installs the hooks for this launch, or with none, removes them. `throttle` is the script for the agent's shell. */
export function hooksChange(site: Site, launch: Launch | undefined, made: Set<string>, throttle?: string): Change {
  const { host, file } = site;
  const old = readHookFile(file) ?? '';
  const throttleHook = throttle && host.name === 'claude' ? throttleHookCommand(throttle) : undefined;
  const text = launch
    ? withThrottleHook(site, withHooks(site, old, hookCommand(host.name, launch), made), throttleHook)
    : withoutHooks(site, withThrottleHook(site, old, undefined), made);
  const summary = `${launch ? 'the' : 'no'} waybill hooks for ${host.title}`;
  const item = { part: 'hooks', agent: host.name, target: file, summary } as const;
  if (text === old) return { item };
  const isLeftEmpty = text.trim() === '{}' && made.has(file) && !lstatSync(file).isSymbolicLink();
  return { item, apply: () => (isLeftEmpty ? erase(file, made) : save(file, text, made)) };
}

export function skillChange(run: Run, { host, folder }: Site, launch: Launch | undefined, made: Set<string>): Change {
  const file = join(folder, 'skills', 'waybill', 'SKILL.md');
  const old = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  const text = launch && skillText(launch);
  const item = { part: 'skill', agent: host.name, target: file, summary: text ? 'the skill' : 'no skill' } as const;
  if (text === old) return { item };
  if (old === undefined || isUnedited(old))
    return { item, apply: () => (text ? save(file, text, made) : erase(file, made)) };
  if (text) run.warn(`${file} has your own edits. For this version's text, delete it and run init again.`);
  return { item: { ...item, summary: 'left as it is, since it was edited' } };
}

export function save(file: string, text: string, made: Set<string>): void {
  for (let path = file; !existsSync(path); path = dirname(path)) made.add(path);
  makeFolder(dirname(file));
  writeAtomically(file, text, statSync(file, { throwIfNoEntry: false })?.mode);
}

/** Takes along the folders that were made for the file, as far as they are empty. */
export function erase(file: string, made: Set<string>): void {
  rmSync(file, { force: true });
  made.delete(file);
  for (let folder = dirname(file); made.has(folder) && readdirSync(folder).length === 0; folder = dirname(folder)) {
    rmdirSync(folder);
    made.delete(folder);
  }
}
