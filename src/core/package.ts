import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path inside the installed package, such as `examples/` or `dist/waybill.cjs`. */
export function packagePath(...parts: string[]): string {
  const here = dirname(fileURLToPath(import.meta.url));
  return join(here, basename(here) === 'dist' ? '..' : '../..', ...parts);
}
