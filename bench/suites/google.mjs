// Counts Drive calls against the tests' stand-in, and times what Google's client adds. Nothing here calls Google.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { importSource } from '../../scripts/evaluate.mjs';
import { compare, execute, scratch, WAYBILL } from '../measure.mjs';

const server = createServer();
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const { startDrive } = await importSource('tests/publish/drive/server.ts');
const drive = await startDrive((handle) => {
  server.on('request', async (request, response) => handle(request, response, await buffer(request)));
  return { url: `http://127.0.0.1:${server.address().port}` };
});

const place = scratch();
place.env.GOOGLE_ACCESS_TOKEN = drive.token;
const people = ['a', 'b', 'c'].map((name) => ({ name, email: `${name}@example.com` }));
const gdocs = { provider: 'google-docs', api_url: drive.url, folder: drive.add({ name: 'team' }).id };
mkdirSync(join(place.cwd, '.waybill'));
writeFileSync(join(place.cwd, '.waybill/waybill.yaml'), JSON.stringify({ people, publish: { targets: { gdocs } } }));
const write = (file, text) =>
  writeFileSync(join(place.cwd, file), `# Plan\n\n${`예산안 ${text}을 검토했습니다.\n\n`.repeat(50)}`);
const publishing = (file, to) => [...WAYBILL, 'publish', 'doc', file, '--viewers', 'a,b,c', '--to', to];

console.log('\n### Drive calls, for three viewers\n\n| case | calls | of which write |\n|---|--:|--:|');
for (const [name, file, text] of [
  ["a first publish that also makes its grade's folder", 'first.md', 1],
  ['a first publish into an existing folder', 'second.md', 1],
  ['an edit', 'second.md', 2],
  ['a rerun', 'second.md', 2],
]) {
  write(file, text);
  drive.calls.length = 0;
  drive.writes.length = 0;
  await execute(publishing(file, 'gdocs'), place);
  console.log(`| ${name} | ${drive.calls.length} | ${drive.writes.length} |`);
}

write('wiki.md', 1);
await compare(
  'Publishing to Google Docs, with Drive on loopback',
  [
    { name: 'a dry run to the wiki', command: [...publishing('wiki.md', 'wiki'), '--dry-run'] },
    { name: 'a rerun to Google Docs', command: publishing('second.md', 'gdocs') },
    {
      name: 'an edit to Google Docs',
      command: publishing('first.md', 'gdocs'),
      before: (round) => write('first.md', round + 2),
    },
  ],
  place,
);
server.close();
