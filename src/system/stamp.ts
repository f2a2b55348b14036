import { type Stats, statSync } from 'node:fs';

const MAY_BE_MISSING = { throwIfNoEntry: false };

/** Nothing if the path leads nowhere, or may not be looked at. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, MAY_BE_MISSING);
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does: no program can set the change time back, as one can the modification time. */
export function stampAt(path: string): number {
  return stampOf(statOf(path));
}

export function stampOf(stats: Stats | undefined): number {
  return stats ? ((stats.ctimeMs * 1000) % 0x7fffffff) ^ Math.imul(stats.size + 1, 0x9e3779b1) ^ stats.ino : 0;
}

/** Waits for the file system's clock to move on, or a second change within its tick would leave the same stamp. */
export function settle(stats: Stats | undefined): void {
  const ctimeMs = stats?.ctimeMs ?? 0;
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 12;
  const waitMs = ctimeMs + tickMs - Date.now();
  if (waitMs > 0 && waitMs <= tickMs + 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
}
