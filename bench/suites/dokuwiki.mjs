// Counts the API calls to a real DokuWiki on loopback, and times them. It needs PHP and Debian's dokuwiki package.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { importSource } from '../../scripts/evaluate.mjs';
import { BARE_NODE, compare, execute, onPath, scratch, WAYBILL } from '../measure.mjs';

const { DOKUWIKI, startDokuWiki } = await importSource('tests/support/dokuwiki.ts');
if (onPath('php') && existsSync(DOKUWIKI)) await measure();
else console.log('\nDokuWiki is not installed, so it was not measured.');

async function measure() {
  const logins = ['a', 'b', 'c', 'd'];
  const wiki = await startDokuWiki(scratch().cwd, logins);
  process.on('exit', wiki.stop);
  const calls = [];
  const counter = createServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    const body = await buffer(incoming);
    calls.push(/<methodName>(.*?)</.exec(body.toString())?.[1] ?? method);
    request(wiki.url + url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end(body);
  });
  await new Promise((resolve) => counter.listen(0, '127.0.0.1', resolve));

  const place = scratch();
  const people = logins.map((name) => ({ name, email: `${name}@example.com`, accounts: { team: name } }));
  const url = `http://127.0.0.1:${counter.address().port}`;
  const team = { provider: 'dokuwiki', url, user: 'bot', password: wiki.password };
  mkdirSync(join(place.cwd, '.waybill'));
  writeFileSync(join(place.cwd, '.waybill/waybill.yaml'), JSON.stringify({ people, publish: { targets: { team } } }));
  const write = (file, text) =>
    writeFileSync(join(place.cwd, file), `# Plan\n\n${`예산안 ${text}을 검토했습니다.\n\n`.repeat(50)}`);
  const publishing = (file, viewers = 'a,b,c') => [
    ...WAYBILL,
    'publish',
    'doc',
    file,
    '--viewers',
    viewers,
    '--to',
    'team',
  ];

  console.log(
    '\n### DokuWiki calls, for three viewers and one other person\n\n| case | calls | of which write |\n|---|--:|--:|',
  );
  for (const [name, text, viewers] of [
    ['a first publish', 1],
    ['a rerun', 1],
    ['an edit', 2],
    ['a narrowing to two viewers', 2, 'a,b'],
  ]) {
    write('plan.md', text);
    calls.length = 0;
    await execute(publishing('plan.md', viewers), place);
    console.log(`| ${name} | ${calls.length} | ${calls.filter((method) => /put|add|del/.test(method)).length} |`);
  }

  await compare(
    'Publishing to DokuWiki on loopback',
    [
      BARE_NODE,
      {
        name: 'a first publish',
        command: (round) => publishing(`${round}.md`),
        before: (round) => write(`${round}.md`, 1),
      },
      { name: 'a rerun', command: (round) => publishing(`${round}.md`) },
      { name: 'an edit', command: (round) => publishing(`${round}.md`), before: (round) => write(`${round}.md`, 2) },
      { name: 'a narrowing', command: (round) => publishing(`${round}.md`, 'a,b') },
    ],
    { ...place, rounds: 7 },
  );
  counter.close();
  wiki.stop();
}
