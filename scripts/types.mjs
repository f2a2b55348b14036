// Type-checks the source and writes the declarations of the two library entries.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function writePublicTypes(dir) {
  execFileSync('node_modules/.bin/tsc', { stdio: ['ignore', process.stderr, process.stderr] });
  const reached = new Set([join(dir, 'src/index.d.ts'), join(dir, 'builders/index.d.ts')]);
  for (const file of reached) {
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/(?:from |import\()['"]([^'"]+)['"]/g)) {
      if (!specifier.startsWith('.'))
        throw new Error(`${file} is public and needs ${specifier}, which users may not have`);
      reached.add(join(dirname(file), specifier.replace(/\.js$/, '.d.ts')));
    }
  }
  for (const name of readdirSync(dir, { recursive: true })) {
    if (name.endsWith('.d.ts') && !reached.has(join(dir, name))) rmSync(join(dir, name));
  }
}
