// Stores V8's compiled code for each chunk, which src/code-cache.ts loads in place of compiling.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { importSource } from './evaluate.mjs';

/** Larger chunks are loaded rarely and used in small part, so their compiled code would only swell the package. */
const LARGEST_CHUNK = 400_000;
/** Above this, loading code that never runs costs more than compiling the little that the rehearsal missed. */
const REHEARSED_FROM = 30_000;

export async function precompile(dir) {
  const { cacheFileOf, compileChunk, runChunk } = await importSource('src/code-cache.ts');
  const rehearsed = new Map();
  const require = createRequire(import.meta.url);
  require.extensions['.cjs'] = (module, file) => {
    const script = compileChunk(file);
    if (statSync(file).size >= REHEARSED_FROM) rehearsed.set(file, script);
    runChunk(script, module, file, (id) => module.require(id));
  };
  await rehearse(require(resolve(dir, 'index.cjs')));

  for (const chunk of readdirSync(dir).map((name) => resolve(dir, name))) {
    if (!/-.*\.cjs$/.test(basename(chunk)) || statSync(chunk).size > LARGEST_CHUNK) continue;
    // The flag goes back first, because V8 refuses code stored under other flags.
    setFlagsFromString('--no-lazy');
    const script = rehearsed.get(chunk) ?? compileChunk(chunk);
    setFlagsFromString('--lazy');
    mkdirSync(dirname(cacheFileOf(chunk)), { recursive: true });
    writeFileSync(cacheFileOf(chunk), script.createCachedData());
  }
}

/** Does the usual jobs in a scratch home, so that V8 compiles what they need. One that fails only trains less. */
async function rehearse({ deckBuild, publishDoc, send }) {
  const cwd = mkdtempSync(join(tmpdir(), 'waybill-build-'));
  try {
    cpSync('examples', cwd, { recursive: true });
    const place = { cwd, home: join(cwd, 'home'), config: 'waybill.yaml', env: { PATH: process.env.PATH, HOME: cwd } };
    await deckBuild({ ...place, file: 'talk.md' });
    await deckBuild({ ...place, file: 'report.md' });
    await publishDoc({ ...place, files: 'report.md', viewers: 'leads' });
    await send({ ...place, file: 'message.md', room: 'outbox' });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
