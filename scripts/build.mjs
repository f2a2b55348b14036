// Builds dist/. It prints to standard error only, because `npm pack` prints the tarball's name on standard output.
import { chmodSync, writeFileSync } from 'node:fs';
import { bundle } from './bundle.mjs';
import { licenceNotices } from './notices.mjs';
import { settingsSchemaText } from './schema.mjs';
import { writePublicTypes } from './types.mjs';

const modules = await bundle('dist');
chmodSync('dist/waybill.cjs', 0o755);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(modules));
writeFileSync('dist/waybill.schema.json', await settingsSchemaText());
writePublicTypes('dist/types');
