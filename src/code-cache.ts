import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** Where the build keeps a chunk's compiled code. Another Node finds none there, and compiles as usual. @public The build calls it. */
export function cacheFileOf(chunk: string): string {
  return join(dirname(chunk), `compiled-${process.versions.v8}-${process.arch}`, basename(chunk));
}

/** @public The build calls it. */
export function compileChunk(chunk: string, cachedData?: Buffer): Script {
  return new Script(`(function (exports, require, module, __filename, __dirname) {${readFileSync(chunk, 'utf8')}\n})`, {
    filename: chunk,
    cachedData,
  });
}

/** @public The build calls it. */
export function runChunk(script: Script, module: NodeJS.Module, file: string): void {
  const start = script.runInThisContext();
  start.call(module.exports, module.exports, (id: string) => module.require(id), module, file, dirname(file));
}

/** Makes `require` load chunks from their compiled code: compiling is a third of a short command's time. */
export function useCodeCache(loaders: NodeJS.RequireExtensions): void {
  loaders['.cjs'] = (module, file) => {
    if (!existsSync(cacheFileOf(file))) return loaders['.js'](module, file);
    runChunk(compileChunk(file, readFileSync(cacheFileOf(file))), module, file);
  };
}
