// Screening many small files beside the secretlint command and gitleaks, and the rate on one large file.
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { secretlint } from '../corpus/peers.mjs';
import { filler } from '../corpus/random.mjs';
import { BARE_NODE, compare, onPath, scratch, WAYBILL, withPeakMemory } from '../measure.mjs';

const place = scratch();
const fill = filler('speed');
const BLOCK = `// 요청을 보내기 전에 토큰을 확인한다. See https://docs.internal/guide/<l8> for the reasons.
export async function load_<l6>(client, options = {}) {
  const token = options.token ?? (await client.session.refresh());
  const reply = await client.get('/v1/items/<h12>', { headers: { key: token }, retry_count: <d1> });
  return reply.items.filter((item) => item.state === "ready").map(({ id }) => id).join('\\n');
}
`;
const source = () => fill(BLOCK.repeat(6));

for (const files of [2000, 5]) {
  const folder = `files-${files}`;
  mkdirSync(join(place.cwd, folder));
  for (let n = 0; n < files; n++) writeFileSync(join(place.cwd, folder, `${n}.js`), source());
  await compare(
    `Screening ${files} source files`,
    [
      { name: 'secretlint', command: secretlint(place, folder) },
      ...(onPath('gitleaks')
        ? [{ name: 'gitleaks', command: ['gitleaks', 'detect', '--no-git', '--no-banner', '--source', folder] }]
        : []),
      { name: 'waybill scan', command: [...WAYBILL, 'scan', folder] },
      BARE_NODE,
    ],
    { rounds: 5, ...place },
  );
}

console.log('\n### One file of 100 MB\n\n| content | MB/s | peak MB |\n|---|--:|--:|');
for (const [name, content] of Object.entries({ text: Buffer.alloc(1e8, source()), binary: randomBytes(1e8) })) {
  writeFileSync(join(place.cwd, name), content);
  const { ms, megabytes } = withPeakMemory(['scan', name], place);
  console.log(`| ${name} | ${Math.round(1e5 / ms)} | ${megabytes} |`);
}
