import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside the installed package, such as `examples/` or `dist/waybill.cjs`. */
export function packagePath(...parts: string[]): string {
  const here = dirname(fileURLToPath(import.meta.url));
  return join(here, basename(here) === 'dist' ? '..' : '../..', ...parts);
}

/** The built command, for Node to start. */
export function commandScript(): string {
  return packagePath('dist', 'waybill.cjs');
}

export function runbookPath(name: string): string {
  return packagePath('runbooks', `${name}.md`);
}
