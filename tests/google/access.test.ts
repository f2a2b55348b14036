import { expect, test } from 'vitest';
import { runCommand } from '../../src/core/index.js';
import { googleAccess } from '../../src/google/index.js';
import { filesUnder, writeFiles } from '../support/home.js';
import { googleUser } from './person.js';

async function withAccess(user, use, { scope = 'drive.file' as const, env = {} } = {}) {
  const results = [];
  const options = { cwd: user.dir, env: { ...user.env, WAYBILL_DEBUG: '1', ...env } };
  const receipt = await runCommand('test', options, async (run) => {
    results.push(await use(await googleAccess(run, { apiUrl: user.service.url, scope })));
    return { items: [] };
  });
  return { ...receipt, result: results[0] };
}
const token = (access) => access.token();

test('callers share one refresh, a 401 gets a new token, and nothing is written', async () => {
  const user = await googleUser();
  await user.login();
  const before = filesUnder(user.home);
  const { result } = await withAccess(user, async (access) => [
    ...(await Promise.all([access.token(), access.token()])),
    await access.token(),
    await access.renew(),
    await access.token(),
  ]);
  const [, first, second, ...more] = user.service.issued.map(({ token }) => token);
  expect([...result, ...more]).toEqual([first, first, first, true, second]);
  expect(filesUnder(user.home)).toEqual(before);

  user.service.lifetime = 60;
  const nearItsEnd = await withAccess(user, async (access) => [await access.token(), await access.token()]);
  expect(new Set(nearItsEnd.result).size).toBe(2);
});

test('a sign-in that fails is not tried again for each document of a publish', async () => {
  const user = await googleUser();
  await user.login();
  const me = 'owner@example.com';
  user.configure({ me, publish: { targets: { gdocs: { provider: 'google-docs', api_url: user.service.url } } } });
  user.write(Object.fromEntries(Array.from({ length: 20 }, (_, number) => [`docs/${number}.md`, 'Text'])));
  user.service.grants.clear();
  user.service.requests.length = 0;
  const { status, message } = await user.waybill('publish', 'doc', 'docs', '--to', 'gdocs', '--viewers', me);
  expect([status, message, user.service.requests]).toEqual([
    'failed',
    expect.stringContaining('expired or was revoked'),
    ['POST /g/token'],
  ]);
});

test('an access token comes before a service account, and that before a login', async () => {
  const user = await googleUser();
  await user.login();
  writeFiles(user.home, {
    'key.json': JSON.stringify(user.service.account),
    '.env': 'GOOGLE_APPLICATION_CREDENTIALS=key.json',
  });
  const all = async (access) => [access.source, await access.token(), await access.renew()];
  expect((await withAccess(user, all)).result).toEqual(['service account', user.service.issued[1].token, true]);
  expect(user.service.issued[1].scope).toBe('https://www.googleapis.com/auth/drive.file');
  const given = await withAccess(user, all, { env: { GOOGLE_ACCESS_TOKEN: 'given\n' } });
  expect(given.result).toEqual(['access token', 'given', false]);
});

test('missing credentials and a missing scope name the command to run', async () => {
  const user = await googleUser();
  expect(await withAccess(user, token)).toMatchObject({
    status: 'invalid',
    next: expect.stringMatching(/waybill login google --client FILE$/),
  });
  await user.login('--scope', 'gmail.send');
  expect(await withAccess(user, token, { scope: 'drive' as never })).toMatchObject({
    status: 'invalid',
    next: expect.stringMatching(/waybill login google --scope drive,gmail.send$/),
  });
});

test('any other kind of credential file is refused unread by the library, and never quoted', async () => {
  const user = await googleUser();
  const key = JSON.stringify(user.service.account);
  user.write({
    'external.json': JSON.stringify({ type: 'external_account', credential_source: { url: user.service.url } }),
    'cut.json': key.slice(0, -40),
    'keyless.json': JSON.stringify({ ...user.service.account, private_key: 'none' }),
  });
  const encoded = Buffer.from(key).toString('base64');
  for (const name of ['external.json', 'client.json', 'cut.json', 'keyless.json', 'absent.json', key, encoded]) {
    const receipt = await withAccess(user, token, { env: { GOOGLE_APPLICATION_CREDENTIALS: name } });
    expect(receipt.status).toBe('invalid');
    expect(JSON.stringify(receipt)).not.toContain(user.service.account.private_key.split('\n')[2]);
    expect(JSON.stringify(receipt)).not.toContain(encoded.slice(200, 240));
  }
  expect(user.service.requests).toEqual([]);
});

test('an expired login explains the 7 days, and no failure shows a secret or follows a redirect', async () => {
  const user = await googleUser();
  await user.login();
  user.service.grants.clear();
  const receipts = [await withAccess(user, token)];
  expect(receipts[0].message).toContain('7 days');
  for (const fault of [
    (form) => [400, { error: 'invalid_request', error_description: JSON.stringify(form) }],
    () => [307, {}, { Location: `${user.service.url}/elsewhere` }],
    () => [200, '<html>Sign in to this network</html>'],
    () => [200, {}],
  ]) {
    user.service.fault = fault;
    receipts.push(await withAccess(user, token));
  }
  for (const receipt of receipts)
    expect(receipt).toMatchObject({ status: 'failed', message: expect.stringContaining('Google') });
  for (const secret of user.service.secrets) expect(JSON.stringify(receipts)).not.toContain(secret);
  expect(user.service.requests).not.toContain('POST /g/elsewhere');
});
