import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run, Settings } from '../core/index.js';
import { httpUrl, isLoopback, type Lock, tryLock, writeAtomically } from '../system/index.js';

export const DEFAULT_PORT = 4180;
const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;
const SERVER_LOCK = 'the wiki server';
/** Long enough to outlast another command's look at the lock. */
const LOCK_WAIT_MS = 300;

export interface WikiAddress {
  /** What links start with. It has no final slash. */
  base: string;
  /** Why a link would not open for a colleague, and what to do about it. */
  obstacles: string[];
}

export function configuredUrl(settings: Settings): URL {
  return httpUrl(settings.wiki.url, 'wiki.url');
}

/** With no address set, links follow the server to whichever port it was given. */
export function publicUrl(settings: Settings, listening: string | undefined): URL {
  return listening && settings.wiki.url === DEFAULT_URL ? new URL(listening) : configuredUrl(settings);
}

export function prefixOf(url: URL): string {
  return url.pathname.replace(/\/+$/, '');
}

export function pageUrl(base: string, id: string): string {
  return `${base}/d/${id}`;
}

/** Tells other commands that a server runs, and where. The lock ends with the process, so it is never stale. */
export async function announceServer(run: Run, origin: string): Promise<Lock | undefined> {
  const lock = await tryLock(run, SERVER_LOCK, LOCK_WAIT_MS);
  if (lock) writeAtomically(addressFile(run), origin);
  return lock;
}

export async function wikiAddress(run: Run): Promise<WikiAddress> {
  const settings = await run.settings();
  const listening = await serverOrigin(run);
  const url = publicUrl(settings, listening);
  const obstacles: string[] = [];
  if (!listening) obstacles.push('No server is running, so the link does not open yet. Start one: waybill wiki serve');
  if (isLoopback(url.hostname)) {
    obstacles.push(
      'The link opens on this machine only. To reach colleagues, host the wiki, then: waybill config set wiki.url URL',
    );
  }
  return { base: url.origin + prefixOf(url), obstacles };
}

async function serverOrigin(run: Run): Promise<string | undefined> {
  if (!existsSync(addressFile(run))) return undefined;
  // Where the home is read-only there is no telling, and the server's last word stands.
  const lock = await tryLock(run, SERVER_LOCK).catch(() => undefined);
  lock?.release();
  return lock ? undefined : readFileSync(addressFile(run), 'utf8');
}

function addressFile({ home }: Run): string {
  return join(home, 'wiki.address');
}
