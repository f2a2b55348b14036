import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HARMLESS, SECRETS } from '../../bench/corpus/cases.mjs';
import * as eighth from '../../bench/corpus/eighth-batch.mjs';
import * as fifth from '../../bench/corpus/fifth-batch.mjs';
import * as fourth from '../../bench/corpus/fourth-batch.mjs';
import { CONTEXTS } from '../../bench/corpus/index.mjs';
import { filler } from '../../bench/corpus/random.mjs';
import * as second from '../../bench/corpus/second-batch.mjs';
import * as seventh from '../../bench/corpus/seventh-batch.mjs';
import * as sixth from '../../bench/corpus/sixth-batch.mjs';
import * as third from '../../bench/corpus/third-batch.mjs';
import { isPlainlyClean, secretsIn } from '../../src/screen/find.js';
import { longRuns } from '../../src/screen/long-runs.js';
import { stretchesOf } from '../../src/screen/prefilter.js';
import { CONTEXTUAL } from '../../src/screen/rules/contextual.js';
import { PREFIXED } from '../../src/screen/rules/prefixed.js';
import { PRIVATE_KEYS, UNPREFIXED } from '../../src/screen/rules/shaped.js';

const TEXT_CONTEXTS = ['prose.md', 'korean.md', 'log.jsonl', 'crlf.env', 'url.txt'].map((name) => CONTEXTS[name]);

async function found(text, prefilter = undefined) {
  const secrets = [];
  for await (const secret of secretsIn(text, prefilter)) secrets.push(secret);
  return secrets;
}

test('every kind of secret is found once, and is the same value in every context', async () => {
  for (const template of [...SECRETS, ...second.SECRETS, ...third.SECRETS, ...fourth.SECRETS]) {
    const secret = filler(template)(template);
    const alone = (await found(secret)).map(({ value }) => value);
    expect(alone, template).toHaveLength(1);
    for (const wrap of TEXT_CONTEXTS) {
      const values = (await found(wrap(secret))).map(({ value }) => value);
      expect(values, wrap(template)).toEqual(alone);
    }
  }
});

test('a secret is found however loosely it is worded, but for the known misses', async () => {
  const missed = [];
  for (const template of [fifth, sixth, seventh, eighth].flatMap((batch) => batch.SECRETS)) {
    // Now and then a random value reads like a word, so a wording counts as missed if most of its values are.
    const tries = await Promise.all([1, 2, 3, 4, 5].map((seed) => found(filler(template + seed)(template))));
    if (tries.filter((secrets) => secrets.length > 0).length < 3) missed.push(template);
  }
  expect(missed).toMatchInlineSnapshot(`
    [
      "I tried the token <h40> but still get a 403",
      "메일 발송용 앱 비밀번호(<L16>)는 noreply 계정에 걸려 있음",
      "ㄴ 비번 틀렸다는데요
    ㄴ 아 어제 바꿨어요 <p12> 이걸로 해보세요",
      "# 사내 번역 서버
    client = Translator(url="https://mt.example.com", key="<a32>")",
      "Zugang Testsystem
    Benutzer: pruefer
    Passwort: <p14>",
      "検証環境のログイン情報
    ユーザー: tester
    パスワード: <a12>",
      "Recovery code for the shared admin account: <U5>-<U5>-<U5>-<U5>",
    ]
  `);
});

test.each([
  'DB_PASSWORD="@"',
  '초기 비밀번호: @',
  '| name | password |\n|---|---|\n| wiki | @ |',
  "SECRET_KEY = '@<p36>'",
])("a password manager's password is nearly always found in %j", async (place) => {
  let hits = 0;
  for (let seed = 0; seed < 200; seed++)
    hits += Math.sign((await found(filler(seed)(place.replace('@', '<p14>')))).length);
  expect(hits).toBeGreaterThanOrEqual(180);
});

test('placeholders, hashes, public keys and code are let by', async () => {
  for (const template of [
    ...HARMLESS,
    ...[second, fourth, fifth, sixth, seventh, eighth].flatMap((batch) => batch.HARMLESS),
  ]) {
    for (const wrap of TEXT_CONTEXTS) expect(await found(wrap(filler(template)(template))), template).toEqual([]);
  }
});

test.each([
  'Credentials -> password: ',
  'credentials:\n"password": "',
  'API key for db password: ',
  'password_secret=',
])('one name does not hide the next in %j', async (start) => {
  const value = filler(start)(start.endsWith('=') ? '<a30>' : '<a9><d1><s1>');
  expect((await found(start + value)).map((secret) => secret.value)).toEqual([value]);
});

test.each([
  'Culture=neutral, PublicKeyToken=<h16>',
  'client_secret: "secret_abc123"',
  'http://user:pass@example.com/a b.url?q1=a1#top',
  '비밀번호는 getUserById로 조회',
  '로그인 시 @CsrfExempt 를 붙입니다',
  '로그인 담당 @KimJH_Dev01',
  'On login, check `a&&isAdminOk`',
  '[10:01:02] loaded secret\n[10:01:03] <h40> deployed',
  'client.login("alice1234", password)',
  'jwt.sign(claims, key, { audience: "myApp2024" })',
  'sqlplus scott/$ORACLE_PW@db1',
  'echo "$USER:$NEW_PW1" | chpasswd',
])('%s is let by', async (text) => {
  expect(await found(filler(1)(text))).toEqual([]);
});

test.each([
  ['semicolons', '이름;비밀번호;비고\n김;@;신규, 임시\n'],
  ['semicolons, in the last column', 'name;note;password\nkim;a, b;@\n'],
  ['spaces at the ends of lines', '| 서비스 | 비밀번호 |  \n|---|---|  \n| 위키 | @ |  \n'],
  ['empty cells after the last heading', 'name\tpassword\t\t\nkim\t@\t\t\n'],
  ['a comma in a later cell', 'name,password,note\nkim,@,"new, for now"\n'],
  ['an empty line after each row', 'name,password,note\r\n\r\nlee,,none\r\n\r\nkim,@,new\r\n\r\n'],
])('a password column is found in a table with %s', async (_, table) => {
  const value = filler(table)('<L6><d3>!');
  expect(await found(table.replace('@', value))).toMatchObject([{ value }]);
});

test.each([40, 320, 5000])('a token of %i characters near its name is found whole', async (length) => {
  const value = filler(length)(`<d1><a${length}>`);
  expect(await found(`Here is the token you asked for ${value} thanks`)).toMatchObject([{ value }]);
});

test('escapes hide nothing and shift no line', async () => {
  const token = filler(1)('sk-<a48>');
  const text = `a\\n\\n%0A\n\\\\n${token}\n\x1b[32m${token}\n\\ube44\\ubc88: ${token.slice(30)}`;
  expect((await found(text)).map(({ line, rule }) => [line, rule])).toEqual([
    [2, 'sk-key'],
    [3, 'sk-key'],
    [4, 'named-secret'],
  ]);
});

test('ordinary text gives secretlint nothing to do', () => {
  expect([...stretchesOf('배포 완료. The token expired, see https://wiki.internal/keys/rotation-plan-2027')]).toEqual(
    [],
  );
});

test.each([
  ['known shapes and names', [...SECRETS, ...second.SECRETS, ...HARMLESS]],
  ['loose wording', [...fifth.SECRETS, ...fifth.HARMLESS, ...eighth.SECRETS]],
])('the prefilter hides nothing that every rule finds on the whole text: %s', async (_, templates) => {
  const everything = (text) =>
    [...PRIVATE_KEYS, ...PREFIXED, ...UNPREFIXED, ...CONTEXTUAL].map((detector) => ({
      detector,
      start: 0,
      end: text.length,
    }));
  const glue = fc.constantFrom('', ' ', '\n', '\\n', '값', '_', '-', '.', '"', '=', '%20', 'a', ' '.repeat(2100));
  const piece = fc.tuple(fc.constantFrom(...templates), glue).map((pair) => pair.join(''));
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 8 }), fc.nat(), async (pieces, seed) => {
      const text = filler(seed)(pieces.join(''));
      const all = await found(text, everything);
      expect([await found(text), isPlainlyClean(text) && all.length > 0]).toEqual([all, false]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('leaping through a text misses no long word', () => {
  const word = fc.tuple(fc.nat(45), fc.constantFrom(' ', '한', '\n\n')).map(([size, gap]) => 'a'.repeat(size) + gap);
  fc.assert(
    fc.property(fc.array(word), fc.nat(25), (words, last) => {
      const text = words.join('') + 'b'.repeat(last);
      expect(longRuns(text)).toBe((text.match(/\w{20,}/g) ?? []).join(' '));
    }),
    { seed: 1 },
  );
});

const REPEATS = [
  ...['a', ' ', '\\', '%41', 'ghp_', 'sk-ant-', '-eyJ', 'eyJaaaaaaaaaaaa.', 'SG.', 'AKIA', ':A', 'Q~', 'ops_ey'],
  ...[
    '://a:',
    '://a:b@c',
    'token=',
    'password ',
    'password=a;',
    'Bearer ',
    '암호는',
    'curl -u ',
    'mysql -p',
    'cookie: sess',
    'token for ',
    'token:\n',
    'pat',
    '.login(',
    ':5432:',
    ':@tcp(',
    'echo a:chpasswd',
    ' /user:',
    '로그인: a / ',
    'pw !',
    '!',
    'pw a1!',
    'a,password,b\n',
    '|token',
    'token a1a1a1a1.',
    '-----BEGIN PRIVATE KEY-----',
  ],
];

test.each(REPEATS)('a long line of %j takes time in step with its length', async (unit) => {
  const started = process.cpuUsage();
  await found(unit.repeat(1e6 / unit.length));
  // Quadratic time would need minutes.
  expect(process.cpuUsage(started).user / 1e6).toBeLessThan(3);
});

test.each(['ghp_', 'token=', 'Bearer ', 'eyJhbGciOiJIUzI1NiJ9.eyJ', '-----BEGIN PRIVATE KEY-----'])(
  'a line of 10 MB that starts with %j does not hide the secret at its end',
  async (start) => {
    const token = filler(start)('npm_<a36>');
    const secrets = await found(`${start}${'a1'.repeat(5e6)} ${token}`);
    expect(secrets.some(({ value }) => value === token)).toBe(true);
  },
);
