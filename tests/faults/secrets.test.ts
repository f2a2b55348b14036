import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COMMANDS } from '../docs/definitions.js';
import { filesUnder, scratchHome, writeFiles } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { serve } from '../support/server.js';
import { everyEvent } from './commands.js';
import { runnerOf, usedWorld } from './world.js';

const DEBUG = { WAYBILL_DEBUG: '1' };

/** The middle of a secret as it stands in any escaped form, and in base64 at each alignment. */
function tracesOf(secret) {
  const core = /[A-Za-z0-9]{20,}/.exec(secret)[0].slice(2);
  return [core.slice(0, 14), ...[0, 1, 2].map((skip) => btoa(core.slice(skip, skip + 12)))];
}

function leaks(secrets, texts) {
  return Object.entries(secrets).flatMap(([name, secret]) =>
    Object.entries(texts).flatMap(([place, text]) => {
      const at = Math.max(...tracesOf(secret).map((trace) => `${place} ${text}`.indexOf(trace)));
      return at < 0 ? [] : `${name} in ${place}: ${`${place} ${text}`.slice(Math.max(0, at - 90), at + 20)}`;
    }),
  );
}

/** All that waybill has stored, less the files that are there to hold secrets. */
function stored({ home, env }) {
  const { '.env': _, 'waybill.yaml': __, ...files } = filesUnder(home);
  return { ...files, ...filesUnder(env.TMPDIR) };
}

test('no credential shows anywhere, even when every server repeats what it was sent', async () => {
  const world = await usedWorld();
  const secrets = {};
  // These have no shape that the screen knows.
  const plant = (name, signs = '') => (secrets[name] = `k${randomBytes(12).toString('hex')}${signs}`);
  const inUrl = (name) => encodeURIComponent(plant(name, '/+@'));
  let status = 200;
  const heard = [];
  const { url } = await serve(({ url: path, headers }, response, body) => {
    const basic = Buffer.from(headers.authorization?.split(' ')[1] ?? '', 'base64');
    const said = `${path} ${decodeURIComponent(path)} ${headers.authorization} ${headers['x-key']} ${/^Basic/.test(headers.authorization) && basic} ${body.subarray(0, 300)}`;
    heard.push(`${said} ${body}`);
    const fields = Object.fromEntries(
      ['error', 'message', 'description', 'error_description', 'errcode'].map((key) => [key, said]),
    );
    const error = /^\/(drive|gmail|upload|v1\/spaces|workflows|lib)/.test(path)
      ? { message: said, code: status }
      : said;
    response
      .writeHead(path.includes('.git/') && !headers.authorization ? 401 : status, {
        location: path,
        'content-type': path.includes('.git/') ? 'text/plain' : 'application/json',
        'www-authenticate': 'Basic realm="a"',
      })
      .end(JSON.stringify({ ...fields, error }));
  });
  const withLogin = (name, scheme = 'http') => url.replace('http://', `${scheme}://bot:${inUrl(name)}@`);
  const fromFile = (name, value) => {
    appendFileSync(join(world.home, '.env'), `\n${name}="${value}"\n`);
    return `\${${name}}`;
  };
  world.env.TELEGRAM = `12:${plant('telegram')}`;
  const [channel, api_url, to] = ['C1', url, ['a@example.com']];
  const rooms = {
    path: { provider: 'webhook', url: `${url}/hooks/${plant('webhook path')}` },
    query: { provider: 'webhook', url: fromFile('QUERY', `${url}/hook?key=${inUrl('webhook query')}`) },
    login: { provider: 'webhook', url: withLogin('webhook login') },
    slack: { provider: 'slack', channel, api_url, token: fromFile('SLACK', plant('slack')) },
    telegram: { provider: 'telegram', chat: '1', api_url, token: '${TELEGRAM}' },
    discord: { provider: 'discord', api_url, url: `https://discord.com/api/webhooks/1/${plant('discord')}` },
    bot: { provider: 'discord', api_url, channel: '1', token: plant('discord bot') },
    chat: {
      provider: 'google-chat',
      api_url,
      url: `https://chat.googleapis.com/v1/spaces/A/messages?key=k&token=${inUrl('chat')}`,
    },
    teams: { provider: 'teams', url: `${url}/workflows/a/triggers/manual/paths/invoke?sig=${plant('teams')}` },
    mattermost: { provider: 'mattermost', url, channel, token: plant('mattermost') },
    matrix: { provider: 'matrix', url, channel: '!a:example.com', token: plant('matrix') },
    ntfy: { provider: 'ntfy', url: `${withLogin('ntfy')}/topic` },
    smtp: { provider: 'smtp', url: withLogin('smtp', 'smtp').replace(/\d+$/, '1'), from: to[0], to },
    gmail: { provider: 'gmail', api_url, to },
    exec: {
      provider: 'exec',
      command: [
        'sh',
        '-c',
        'echo "{\\"sent\\": false, \\"error\\": \\"$0 $BRIDGE_PASSWORD\\"}"',
        fromFile('BRIDGE_TOKEN', plant('exec')),
      ],
    },
  };
  const targets = {
    docs: { provider: 'google-docs', api_url },
    doku: { provider: 'dokuwiki', url, user: 'bot', password: plant('dokuwiki', '&<"') },
    confluence: { provider: 'confluence', url, space: 'OPS', user: 'bot@example.com', token: plant('confluence') },
    remote: { provider: 'waybill', url, token: plant('remote wiki') },
  };
  Object.assign(world.env, { GOOGLE_ACCESS_TOKEN: plant('google'), BRIDGE_PASSWORD: plant('inherited') });
  const settings = parse(readFileSync(join(world.home, 'waybill.yaml'), 'utf8'));
  for (const person of settings.people) person.accounts = { doku: 'minsu', confluence: 'minsu' };
  const oidc = { issuer: url, client_id: 'wiki', client_secret: plant('oidc') };
  const whole = { ...settings, rooms: { ...settings.rooms, ...rooms }, publish: { targets }, wiki: { oidc } };
  world.configure(whole);
  writeFiles(world.user, { 'app/a.txt': 'a', 'site/a.txt': 'a' });
  execFileSync('sh', ['-c', 'git init -q && git remote add origin "$0"', `${withLogin('git remote')}/app.git`], {
    cwd: join(world.user, 'app'),
  });
  world.write({ 'client.json': JSON.stringify({ installed: { client_id: 'desk', client_secret: plant('client') } }) });

  const page = `${withLogin('site login')}/?token=${plant('site query')}`;
  const header = ['--header', `X-Key: ${plant('header')}`];
  const runner = runnerOf(world);
  const printed = {};
  const see = async (...args) => {
    const { stdout, stderr } = await runner.launch(args, DEBUG);
    printed[`${args.slice(0, 2).join(' ')} ${Object.keys(printed).length}`] = stdout + stderr;
    return stdout;
  };
  for (status of [200, 302, 400, 401]) {
    const receipt = JSON.parse(await see('send', '--json', '--room', Object.keys(rooms).join(), '--text', `${status}`));
    expect(receipt.items, receipt.message).toHaveLength(Object.keys(rooms).length);
    await see('verify', 'sent', '--json', '--room', Object.keys(rooms).join(), '--text', `${status}`);
    for (const target of Object.keys(targets))
      await see('publish', 'doc', 'new.md', '--viewers=민수', '--json', '--to', target);
    await see('backup', '../app', '--json');
    await see('verify', 'deploy', page, '--marker=a', '--json', ...header);
    await see('verify', 'db', page, '--table=a', '--json', ...header);
    await see('verify', 'service', '--url', page, '--json');
    await see('doctor', '--json');
  }
  await see('backup', 'restore', `${withLogin('restore address')}/app.git`, '--to=again', '--json');
  await see('backup', 'restore', `${withLogin('waiting restore')}/app.git`, '--to=again', '--json', '--auto');
  for (const flag of ['--dry-run', '--auto', '--json']) {
    await see('backup', 'add', '../site', '--remote', `${withLogin(`added remote ${flag}`)}/site.git`, flag);
    await see('backup', 'add', '../app', '--remote', url.replace('//', `//${plant(`token as user ${flag}`)}@`), flag);
    await see('rooms', 'add', 'more', '--provider=webhook', `--url=${url}/${plant(`added room ${flag}`)}`, flag);
    await see('config', 'set', 'rooms.slack.token', plant(`set token ${flag}`), flag);
  }
  await see('backup', '../site', '--init', '--json');
  await see(
    'run',
    '--json',
    '--',
    'sh',
    '-c',
    'env; cat "$WAYBILL_HOME/.env" "$WAYBILL_HOME/waybill.yaml" | tee copy; exit 1',
  );
  for (const { command, args } of world.rows) await see(...command.split(' '), '--json', ...args);
  for (const { input, name } of world.events) printed[name] = JSON.stringify(await runner.hook(input, DEBUG));
  await see('ledger', 'list', '--limit=999', '--json');
  world.configure({ ...whole, ledger: { url: `${withLogin('ledger', 'postgres').replace(/\d+$/, '1')}/ledger` } });
  for (const command of ['doctor', 'ledger list', 'ledger move']) await see(...command.split(' '));

  const unheard = Object.keys(secrets).filter(
    (name) => leaks({ name: secrets[name] }, { heard: heard.join() }).length === 0,
  );
  // The others are only stored, or go elsewhere.
  expect(unheard.filter((name) => !/ --|smtp|exec|inherited|oidc|client|ledger/.test(name))).toEqual([]);
  expect(leaks(secrets, { ...printed, ...stored(world), stray: runner.stray() })).toEqual([]);
});

test('a token that is pasted in place of any argument is neither shown nor stored', async () => {
  const world = await usedWorld();
  const runner = runnerOf(world);
  const found = [];
  const secrets = {};
  for (const { command, args } of world.rows) {
    const names = command.split(' ');
    const { options } = COMMANDS.find(
      (entry) => entry.name() === names.at(-1) && entry.parent?.name() === (names.at(-2) ?? 'waybill'),
    );
    const flags = options
      .filter(({ required, long }) => required && !['--host', '--api-url'].includes(long))
      .map(({ long }) => long);
    const positions = args.flatMap((arg, index) =>
      arg.startsWith('--') || args[index - 1] === '--api-url' ? [] : index,
    );
    const waits = options.some(({ long }) => long === '--auto') ? ['--auto'] : [];
    const cases = [
      ...positions.map((index) => [index, (token) => args.with(index, token)]),
      ...flags.filter((flag) => !args.includes(flag)).map((flag) => [flag, (token) => [flag, token, ...args]]),
      ['a word too many', (token) => [...args, token]],
    ];
    for (const [place, argsWith] of cases) {
      const about = `${command} ${place}`;
      // What the user calls a thing is stored as that.
      if (['publish doc --id', 'wiki token 0'].includes(about)) continue;
      secrets[about] = fakeToken();
      const { stdout, stderr } = await runner.launch(
        [...names, '--json', ...waits, ...argsWith(secrets[about])],
        DEBUG,
      );
      expect.soft(stdout, about).not.toContain('Unexpected error');
      found.push(...leaks({ [about]: secrets[about] }, { output: stdout + stderr }));
    }
  }
  expect([...found, ...leaks(secrets, stored(world))]).toEqual([]);
});

test('a token in a document, a note, a file name, a prompt or a tool’s output goes no further', async () => {
  const world = await usedWorld();
  const secrets = {};
  const plant = (name) => (secrets[name] = fakeToken());
  for (const name of ['plan.md', 'new.md', 'job.log', 'page.html', 'lessons.tsv'])
    appendFileSync(join(world.dir, name), `\n# 결론적으로 ${plant(`heading of ${name}`)}\tIt is ${plant(name)}\n`);
  writeFiles(world.user, {
    'notes/keys.md': `# 인증서 갱신\n\n인증서 갱신 토큰은 ${plant('note')} 이다.\n`,
    [`notes/${plant('name of a note')}.md`]: '# 인증서 갱신\n\n인증서 갱신은 월요일에 한다.\n',
  });
  const runner = runnerOf(world);
  const printed = {};
  const more = [
    { command: 'send', args: ['plan.md', '--room=hook,outbox', '--auto'] },
    { command: 'scan', args: ['../notes', '.'] },
    { command: 'verify prose', args: ['plan.md', '--against=new.md'] },
    { command: 'verify prose', args: ['old.md', '--against=new.md'] },
    { command: 'verify job', args: ['--log=job.log', '--done=NEVER'] },
    { command: 'deck build', args: ['new.md', '--auto', '--dry-run'] },
    { command: 'run', args: ['--here', '--', 'cat', 'job.log'] },
    { command: 'converge', args: ['--review=cat plan.md; exit 1', '--fix=true'] },
    { command: 'backup status' },
    { command: 'ledger list' },
  ];
  for (const [index, row] of [...world.rows, ...more].entries())
    printed[`${row.command} ${index}`] = JSON.stringify(await runner.call(row, DEBUG));
  for (const [index, { input }] of everyEvent(world.dir, `인증서 갱신 ${plant('prompt')}`).entries())
    printed[`hook ${index}`] = JSON.stringify(await runner.hook(input, DEBUG));
  const restored = { ...filesUnder(join(world.dir, 'restored')) };
  await runner.call({ command: 'backup restore', args: ['../notes', '--to=latest'] });
  Object.assign(restored, filesUnder(join(world.dir, 'latest')));

  expect(leaks(secrets, { ...printed, ...stored(world), ...restored, posts: world.posts.join() })).toEqual([]);
});

test('whatever the umask, the home and a .env outside it are closed to others', async () => {
  const user = scratchHome();
  const runner = runnerOf(user, ['sh', '-c', 'umask 0; exec "$@"', 'sh']);
  user.write({ 'team.yaml': '' });
  const args = ['ops', '--provider=webhook', '--url=https://example.com/hook', '--config=team.yaml'];
  expect((await runner.call({ command: 'rooms add', args })).status).toBe('done');
  expect([user.home, join(user.dir, '.env')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});
