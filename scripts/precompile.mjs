// Stores V8's compiled code for each chunk, which src/code-cache.ts loads in place of compiling.
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { importSource } from './evaluate.mjs';

/** Larger chunks are loaded rarely and used in small part, so their compiled code would only swell the package. */
const LARGEST_CHUNK = 400_000;

export async function precompile(dir) {
  const { cacheFileOf, compileChunk } = await importSource('src/code-cache.ts');
  for (const chunk of readdirSync(dir).map((name) => join(dir, name))) {
    if (!/-.*\.cjs$/.test(chunk) || statSync(chunk).size > LARGEST_CHUNK) continue;
    // Every function is compiled now. The flag goes back first, because V8 refuses code stored under other flags.
    setFlagsFromString('--no-lazy');
    const script = compileChunk(chunk);
    setFlagsFromString('--lazy');
    mkdirSync(dirname(cacheFileOf(chunk)), { recursive: true });
    writeFileSync(cacheFileOf(chunk), script.createCachedData());
  }
}
