// Builds dist/. It prints to standard error only, because `npm pack` prints the tarball's name on standard output.
import { chmodSync, writeFileSync } from 'node:fs';
import { bundle } from './bundle.mjs';
import { importSource } from './evaluate.mjs';
import { licenceNotices } from './notices.mjs';
import { precompile } from './precompile.mjs';
import { writePublicTypes } from './types.mjs';

const modules = await bundle('dist');
chmodSync('dist/waybill.cjs', 0o755);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(modules));
const { settingsJsonSchema } = await importSource('src/core/settings/shape.ts');
writeFileSync('dist/waybill.schema.json', `${JSON.stringify(settingsJsonSchema(), null, 2)}\n`);
await precompile('dist');
writePublicTypes('dist/types');
