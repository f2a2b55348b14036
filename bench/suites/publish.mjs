// Publishing into a small wiki and a large one, and serving the large one.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { publishDoc } from '../../dist/index.cjs';
import { BARE_NODE, compare, execute, percentile, scratch, WAYBILL, withPeakMemory } from '../measure.mjs';

const PAGES = Number(process.env.BENCH_PAGES ?? 10_000);
const BATCH = 2000;
const PUBLISH = ['publish', 'doc', '--viewers', '김민수'];

let seed = 1;
const random = (below) => {
  seed = (seed * 48271) % 2147483647;
  return Math.floor((seed / 2147483647) * below);
};
const letters = (first, kinds, step, length) =>
  String.fromCharCode(...Array.from({ length }, () => first + random(kinds) * step));
const WORDS = Array.from({ length: 40_000 }, (_, index) =>
  index % 3 ? letters(0xac00, 399, 28, 2 + random(2)) : letters(97, 26, 1, 3 + random(6)),
);
/** A few words are on every page and most are rare, as in real text. */
const word = () => WORDS[Math.floor(WORDS.length ** (random(10_000) / 10_000)) - 1];
const sentence = () => `${Array.from({ length: 12 }, () => word() + ['', '', '을', '에서'][random(4)]).join(' ')}.`;
const section = () =>
  `## ${word()}\n\n${sentence()} **${word()}** ${sentence()} ${sentence()}\n\n- ${sentence()}\n- ${sentence()} [[${random(PAGES)}]]\n`;
const page = () =>
  `# ${word()} ${word()}\n\n${Array.from({ length: 10 }, section).join('\n')}\n| a | b |\n|---|---|\n| ${word()} | 1 |\n`;

function wikiOf(pages) {
  const place = scratch();
  mkdirSync(join(place.cwd, '.waybill'));
  writeFileSync(join(place.cwd, '.waybill/waybill.yaml'), 'people: [{ name: 김민수, email: minsu@example.com }]\n');
  let filled;
  for (let first = 0; first < pages; first += BATCH) {
    mkdirSync(join(place.cwd, `from${first}`));
    for (let index = first; index < Math.min(pages, first + BATCH); index++)
      writeFileSync(join(place.cwd, `from${first}/${index}.md`), page());
    filled = withPeakMemory([...PUBLISH, `from${first}`], place);
  }
  return {
    ...place,
    filled,
    command: [...WAYBILL, ...PUBLISH, 'from0/0.md'],
    before: () => writeFileSync(join(place.cwd, 'from0/0.md'), page()),
  };
}

const [small, large] = [wikiOf(10), wikiOf(PAGES)];
await compare(`Publishing one page of about ${Math.round(page().length / 100) * 100} characters, with its proof`, [
  { ...small, ...BARE_NODE, before: undefined },
  { ...small, name: 'an edit, in a wiki of 10' },
  { ...large, name: `an edit, in a wiki of ${PAGES}` },
  { ...small, name: 'unchanged', before: undefined },
  {
    before: large.before,
    name: 'an edit, as a library call',
    call: () => publishDoc({ ...large, files: 'from0/0.md' }),
  },
]);
console.log(
  `\nThe last ${BATCH} pages in one command: ${(large.filled.ms / 1000).toFixed(1)} s, ${large.filled.megabytes} MB at most`,
);

const receipt = async (...args) => JSON.parse(await execute([...WAYBILL, ...args, '--json'], large));
const server = spawn(WAYBILL[0], [WAYBILL[1], 'wiki', 'serve', '--port', '0', '--json'], { env: large.env });
process.on('exit', () => server.kill());
const origin = JSON.parse((await once(server.stdout, 'data'))[0]).items[0].url;
const signedIn = await fetch((await receipt('wiki', 'invite', '김민수')).items[0].url, {
  method: 'POST',
  redirect: 'manual',
});
const cookie = signedIn.headers
  .getSetCookie()
  .map((line) => line.split(';')[0])
  .join('; ');
const { items } = await receipt('publish', 'list');

const searching = (words) => `${origin}/search?q=${encodeURIComponent(words)}`;
console.log(`\n### Serving ${PAGES} pages\n\n| request | median ms | 95th percentile ms |\n|---|--:|--:|`);
for (const [name, address] of Object.entries({
  'a page': () => items[random(items.length)].url,
  'the index': () => `${origin}/`,
  'a search for one word': () => searching(word()),
  'a search for two words': () => searching(`${word()} ${word()}`),
  'a search for a word on no page': () => searching(`${word()}쀍`),
  'a search for a sign on no page': () => searching('℃'),
  'a search for an ASCII sign on no page, which no index covers': () => searching('$'),
})) {
  const times = [];
  for (let round = 0; round < 200; round++) {
    const started = performance.now();
    const [reply] = await once(get(address(), { headers: { cookie } }), 'response');
    await once(reply.resume(), 'end');
    if (reply.statusCode !== 200) throw new Error(`${name} got HTTP ${reply.statusCode}`);
    times.push(performance.now() - started);
  }
  console.log(`| ${name} | ${percentile(times, 50).toFixed(1)} | ${percentile(times, 95).toFixed(1)} |`);
}
console.log(`\nThe server then holds ${Math.round(execFileSync('ps', ['-o', 'rss=', '-p', server.pid]) / 1024)} MB`);
server.kill();
