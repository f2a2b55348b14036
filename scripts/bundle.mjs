// Bundles the command and both library entries into flat CommonJS chunks, which Node loads faster than ES modules.
import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Changes a library as it is bundled. If an update takes the text away, the build stops. */
function edit(id, old, text) {
  const handler = (code) => {
    if (!code.match(old)) throw new Error(`${id} no longer holds ${old}.`);
    return code.replace(old, text);
  };
  return { name: `edit ${old}`, transform: { filter: { id }, handler } };
}

const SPEEDUPS = [
  // pptxgenjs imports these anew for every slide, to load pictures that we never hand it.
  edit(/pptxgenjs/, /import\('node:(fs|https)'\)/g, 'Promise.resolve({})'),
  // A quarter of it is a picture to lay over videos.
  edit(/pptxgenjs/, /const IMG_PLAYBTN = '[^']*'/, "const IMG_PLAYBTN = ''"),
  // Unpacking the names of HTML's entities takes 3 ms, and few documents use one.
  edit(
    /markdown-it\/dist\/markdown-it\.mjs$/,
    /import \{ decodeHTMLStrict \} from "entities";/,
    'const decodeHTMLStrict = (text) => require("entities").decodeHTMLStrict(text);',
  ),
  // Hiding this mark from a listing takes a fifth of txml's time.
  edit(/txml\.mjs$/, /Object\.defineProperty\((\w+),"selfClosed",\{[^}]*\}\)/, '($1.selfClosed=!0)'),
  // commander needs this only for subcommands that are programs of their own.
  edit(
    /commander\/lib\/command\.js$/,
    /const childProcess = (require\('node:child_process'\));/,
    'const childProcess = { spawn: (...args) => $1.spawn(...args) };',
  ),
];

/** Small modules that nearly every run needs. Loading each as a chunk of its own adds a twentieth to a hook's time. */
const SHARED_CHUNKS = [
  { name: 'base', test: /src\/(core\/(home|package|problem|random|text)|system\/(stamp|notes|sweep))\.ts$/ },
  { name: 'hook-base', test: /src\/hooks\/(hosts|tools|event|conversation|handover|deploys|written-since)\.ts$/ },
];

/** Returns the path of every module that went into the bundle. */
export async function bundle(dir) {
  const { output } = await build({
    input: {
      waybill: 'src/main.ts',
      index: 'src/index.ts',
      builders: 'builders/index.ts',
      pacer: 'src/throttle/shared-pacer.ts',
      'pdf-reader': 'src/screen/open/pdf/worker.ts',
      'wiki-intake': 'src/wiki/publishing/worker.ts',
    },
    platform: 'node',
    external: Object.keys(dependencies),
    resolve: {
      alias: {
        jszip: resolve('builders/pptx/part-collector.ts'),
        // Its main build loads its parts in a way that no bundler can follow.
        'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      },
    },
    plugins: SPEEDUPS,
    // No module of ours does anything on import, so an index re-export costs only what is used.
    treeshake: { moduleSideEffects: (id) => (id.includes('node_modules') ? undefined : false) },
    onLog(level, log, report) {
      // A hint about merging chunks, which would only puzzle someone who installs the package.
      if (log.code === 'INEFFECTIVE_CHUNK_OPTIMIZATION') return;
      report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log);
    },
    output: {
      dir,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      // Node reads a chunk several times faster if all of it is ASCII.
      minify: { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } },
      codeSplitting: { groups: SHARED_CHUNKS },
      cleanDir: true,
    },
  });
  await bundleShims(resolve(dir, 'throttle'));
  // A chunk that shares a module with the command's entry would run the command inside a program that uses the library.
  const sharer = output.find(({ imports }) => imports?.includes('waybill.cjs'));
  if (sharer) throw new Error(`${sharer.fileName} loads waybill.cjs. src/main.ts must import nothing that others do.`);
  // unpdf's build of PDF.js comes without the character maps, and keeps PDF.js's licence apart from its own.
  cpSync(new URL('cmaps', import.meta.resolve('pdfjs-dist/package.json')), resolve(dir, 'cmaps'), { recursive: true });
  cpSync(new URL('licenses/LICENSE_PDFJS', import.meta.resolve('unpdf')), resolve(dir, 'LICENSE-PDFJS.txt'));
  // The wiki hands Mermaid's own build to browsers as it is.
  const mermaid = fileURLToPath(import.meta.resolve('@mermaid-js/tiny/dist/mermaid.tiny.js'));
  cpSync(mermaid, resolve(dir, 'assets/mermaid.js'));
  return [...output.flatMap((chunk) => chunk.moduleIds ?? []), mermaid];
}

/** The throttle's shims load into other people's programs, so they share no chunk with the command. */
async function bundleShims(dir) {
  await build({
    input: { preload: 'src/throttle/node/preload.ts', shim: 'src/throttle/node/shim.ts' },
    platform: 'node',
    external: ['./shim.cjs'],
    output: { dir, format: 'cjs', entryFileNames: '[name].cjs' },
  });
  cpSync('src/throttle/python', resolve(dir, 'python'), { recursive: true });
}
