import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Script } from 'node:vm';

type Load = (id: string) => unknown;

/** Where the build keeps a chunk's compiled code. Another Node finds none there, and compiles as usual. @public */
export function cacheFileOf(chunk: string): string {
  return `${dirname(chunk)}/compiled-${process.versions.v8}-${process.arch}/${basename(chunk)}`;
}

/** @public The build calls it too. */
export function compileChunk(chunk: string, cachedData?: Buffer): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(chunk, 'utf8')}\n})`;
  return new Script(source, { filename: chunk, cachedData });
}

/** @public The build calls it too. */
export function runChunk(script: Script, module: { exports: unknown }, file: string, load: Load): void {
  script.runInThisContext().call(module.exports, module.exports, load, module, file, dirname(file));
}

/** Makes `require` load chunks from their compiled code: compiling is a third of a short command's time. */
export function useCodeCache({ extensions, cache }: NodeJS.Require): void {
  extensions['.cjs'] = (first, firstFile) => {
    if (!existsSync(cacheFileOf(firstFile))) return extensions['.js'](first, firstFile);
    const run = (module: { exports: unknown }, file: string): void =>
      runChunk(compileChunk(file, readFileSync(cacheFileOf(file))), module, file, load);

    // The chunks lie side by side, and Node's search for each would take as long as loading a small one.
    function load(id: string): unknown {
      const file = `${dirname(firstFile)}${id.slice(1)}`;
      if (!id.startsWith('./') || !(cache[file] || existsSync(cacheFileOf(file)))) return first.require(id);
      if (!cache[file]) {
        const module = { id: file, filename: file, exports: {}, loaded: true } as NodeJS.Module;
        cache[file] = module;
        run(module, file);
      }
      return cache[file]?.exports;
    }
    run(first, firstFile);
  };
}
