import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { BIN, scratchDir, scratchHome, start, writeFiles } from '../support/home.js';
import { serve } from '../support/server.js';
import { everyCommand, everyEvent, FULL } from './commands.js';

// One test runs hundreds of commands.
vi.setConfig({ testTimeout: FULL ? 900_000 : 240_000 });

const PAGE = '<!doctype html><title>Plan</title><p style="font-size: 20px">release-42';
const NOTE = '# 인증서\n\n인증서 갱신은 매달 첫 월요일에 한다.\n';

/** Runs commands one after another. `wrap` is a program that starts Node under some limit. */
export function runnerOf({ dir, env }, wrap = []) {
  const node = [process.execPath, '-r', join(import.meta.dirname, 'clock.cjs')];
  const [program, ...words] = [...wrap, ...node, join(import.meta.dirname, 'runner.cjs'), BIN];
  const child = spawn(program, words, { cwd: dir, env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const stray = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => stray.push(text));
  const crashed = once(child, 'close').then(() => [{ crash: stray.join('') }]);

  async function launch(args, variables = {}) {
    child.send({ args, env: { ...env, ...variables } });
    const [ended] = await Promise.race([once(child, 'message'), crashed]);
    expect(ended.crash, args.join(' ')).toBeUndefined();
    return ended;
  }
  return {
    launch,
    stray: () => stray.join(''),
    /** Lets go of the stores, as a command does when it exits. */
    async end(signal = undefined) {
      if (signal) child.kill(signal);
      else child.disconnect();
      await once(child, 'exit');
    },
    /** The receipt of a row of `everyCommand`. */
    async call({ command, args = [] }, variables = {}) {
      const { stdout, code } = await launch([...command.split(' '), '--json', ...args], variables);
      return command === 'completion' && code === 0 ? { items: [] } : JSON.parse(stdout);
    },
    hook: (input, variables = {}) => {
      const [hookProgram, ...hookWords] = [...wrap, ...node, BIN, 'hook'];
      return start(hookProgram, hookWords, { cwd: dir, env: { ...env, ...variables }, input }).ended;
    },
  };
}

/** A user who has used everything once, and has more to deliver. */
export async function usedWorld() {
  const posts = [];
  const { url } = await serve(({ method, url: path }, response, body) => {
    if (method === 'POST') posts.push(`${path} ${body}`);
    if (path === '/broken') response.writeHead(500).end();
    else if (path.startsWith('/rest/rows')) response.writeHead(206, { 'content-range': '0-0/12' }).end('[{}]');
    else if (path.startsWith('/rest/')) response.writeHead(404).end('{"code":"PGRST205"}');
    else response.end(PAGE);
  });
  const user = scratchHome({
    people: [
      { name: '민수', email: 'minsu@example.com' },
      { name: 'Alex', email: 'alex@example.com' },
    ],
    rooms: { broken: { provider: 'webhook', url: `${url}/broken` } },
    send: { window_hours: 24 },
    backup: { repos: [{ path: '~/notes' }] },
    memory: { paths: ['~/notes'] },
  });
  user.env.TMPDIR = scratchDir();
  writeFiles(user.user, { 'notes/certificates.md': NOTE });
  user.write({
    ...Object.fromEntries(
      ['plan', 'old', 'new', 'talk'].map((name) => [`${name}.md`, `# ${name}\n\nWe ship on Monday.\n`]),
    ),
    'page.html': PAGE,
    'job.log': 'ALL DONE\n',
    'lessons.tsv': 'symptom\tfix\nThe disk was full\tClean up.\n',
    'client.json': JSON.stringify({ installed: { client_id: 'desk', client_secret: 'made-up' } }),
  });

  const runner = runnerOf(user);
  const first = async (status, command, ...args) => {
    const receipt = await runner.call({ command, args });
    expect(receipt).toMatchObject({ status });
    return receipt.items[0];
  };
  await first('done', 'rooms add', 'hook', '--provider', 'webhook', '--url', `${url}/hook`);
  await first('done', 'backup', '--init');
  await first('done', 'publish doc', 'plan.md', 'old.md', '--viewers', '민수,Alex');
  await first('done', 'wiki invite', 'Alex');
  await first('done', 'wiki token', 'laptop');
  await first('done', 'deck build', 'talk.md');
  await first('done', 'verify job', '--files', 'job.log');
  await first('failed', 'run', '--', 'echo', 'no result');
  const ids = {
    delivery: (await first('done', 'send', '--room', 'hook,outbox', '--text', 'earlier')).delivery,
    unknown: (await first('unknown', 'send', '--room', 'broken', '--text', 'lost')).delivery,
    approval: (await first('needs_approval', 'send', '--room', 'hook', '--text', 'waits', '--auto')).approval,
    lesson: (await first('done', 'lesson add', 'The certificate expired', '--fix', 'Renew it.')).id,
  };
  await first('done', 'recall', '--index');
  const events = everyEvent(user.dir);
  await Promise.all(events.map(({ input }) => runner.hook(input)));
  await runner.end();
  writeFiles(user.user, { 'notes/new.md': 'Not backed up yet.\n' });

  const rows = everyCommand({ url, ids }).filter((row) => FULL || !row.slow);
  return { ...user, url, posts, ids, rows, events };
}

/** Gives a function that puts the folders back as they are now. */
export function checkpoint(...folders) {
  const copies = folders.map((folder) => [folder, scratchDir()]);
  const copy = (from, to) =>
    execFileSync('sh', ['-c', 'find "$2" -mindepth 1 -delete && cp -Rp "$1/." "$2"', 'sh', from, to]);
  for (const [folder, saved] of copies) copy(folder, saved);
  return () => {
    for (const [folder, saved] of copies) copy(saved, folder);
  };
}

const FINE = [undefined, 'done', 'unchanged', 'planned'];

export function isFine({ status }) {
  return FINE.includes(status);
}

/** Whatever does not go through says why and what to do, and is no surprise to the program. */
export function expectClear(receipt, about) {
  expect.soft(JSON.stringify(receipt), about).not.toMatch(/Unexpected error|\\n\s+at /);
  if (!isFine(receipt))
    expect.soft(receipt, about).toMatchObject({ message: expect.any(String), next: expect.any(String) });
}

export async function expectHooksAnswer({ events }, runner, variables = {}) {
  const ended = await Promise.all(events.map(({ input }) => runner.hook(input, variables)));
  expect.soft(ended.map(({ code }) => code)).toEqual(events.map(({ exit }) => exit));
}
