// Builds dist/. It prints to standard error only, because `npm pack` prints the tarball's name on standard output.
import { chmodSync } from 'node:fs';
import { bundle } from './bundle.mjs';

await bundle('dist');
chmodSync('dist/waybill.cjs', 0o755);
