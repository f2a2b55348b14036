// Runs every benchmark in bench/suites/, or the named ones: npm run bench -- start send
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const named = process.argv.slice(2);
const suites =
  named.length > 0 ? named : readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''));

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const suite of suites) await import(`./suites/${suite}.mjs`);
