import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findPlaces, loadSettings, Redactor, settingsJsonSchema } from '../../src/core/index.js';
import { ROOT, scratchHome, writeFiles } from '../support/home.js';

function load(files, env = {}) {
  const user = scratchHome();
  writeFiles(user.home, files);
  return loadSettings({ ...findPlaces({ env: { ...user.env, ...env } }), secrets: new Redactor() });
}

test.each(['', '\n\n', '# only a comment\n', '\uFEFF', 'rooms:\npeople:\nauto: {}\n'])(
  '%j equals no settings',
  async (text) => {
    const settings = await load({ 'waybill.yaml': text });
    expect(settings).toEqual(await load({}));
    expect(settings).toMatchObject({ send: { window_hours: 12 }, publish: { to: ['wiki'] } });
  },
);

test('BOM, CRLF, NFD and UTF-16 read as the clean file does', async () => {
  const clean = 'people:\n  - name: 김민수\n    email: minsu@example.com\n';
  for (const saved of [
    `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    clean.normalize('NFD'),
    Buffer.from(`\uFEFF${clean}`, 'utf16le'),
  ]) {
    expect((await load({ 'waybill.yaml': saved })).people).toMatchObject([
      { name: '김민수', email: 'minsu@example.com' },
    ]);
  }
});

test('ids keep their digits', async () => {
  const { rooms } = await load({
    'waybill.yaml': 'rooms:\n  a: { provider: telegram, chat: 012345678901234567890123, token: t }',
  });
  expect(rooms.a.chat).toBe('012345678901234567890123');
});

test('every fault is named with its line, and an unknown key with the nearest known one', async () => {
  const text =
    'send:\n  window_hour: 1\n  timeout_seconds: soon\nrooms:\n  a:\n    provider: webhook\n    ulr: x\n  b: { provider: fax }\n';
  const { message } = await load({ 'waybill.yaml': text }).catch((error) => error);
  expect(message).toMatch(/line 2: unknown key send.window_hour; the nearest known key is window_hours/);
  expect(message).toMatch(/line 3: send.timeout_seconds must be a number/);
  expect(message).toMatch(/line 7: unknown key rooms.a.ulr; the nearest known key is url/);
  expect(message).toMatch(/line 5: rooms.a.url is missing/);
  expect(message).toMatch(/line 8: rooms.b.provider must be one of: file, webhook/);
});

test('a syntax error names its line and does not quote it', async () => {
  const { message } = await load({ 'waybill.yaml': 'me: a@example.com\nledger: private-words: more\n' }).catch(
    (error) => error,
  );
  expect(message).toContain('line 2');
  expect(message).not.toContain('private-words');
});

test('a variable comes from the environment, then .env, and is missed only when it is read', async () => {
  const text =
    'me: ${A}\nwiki: { url: "${B}" }\nsend: { window_hours: "${HOURS}" }\ndeck: { min_font: "${NONE}" }\nledger: { url: "${NONE}" }';
  const settings = await load(
    { 'waybill.yaml': text, '.env': '\uFEFFB="from file"\r\nA=file@example.com\r\n' },
    { A: 'env@example.com', HOURS: '3' },
  );
  expect([settings.me, settings.wiki.url, settings.send.window_hours]).toEqual(['env@example.com', 'from file', 3]);
  expect(() => settings.ledger.url).toThrow('ledger.url needs the variable NONE');
  expect(() => settings.deck.min_font).toThrow('deck.min_font needs the variable NONE');
});

test('settings in the working directory count only when --config names them', async () => {
  const { write, waybill } = scratchHome();
  write({ 'waybill.yaml': 'rooms: { planted: { provider: file } }' });
  const names = async (...args) => (await waybill('rooms', ...args)).items.map(({ target }) => target);
  expect(await names()).toEqual(['outbox']);
  expect(await names('--config', 'waybill.yaml')).toEqual(['outbox', 'planted']);
  expect((await waybill('rooms', '--config', 'missing.yaml')).status).toBe('invalid');
});

test('the shipped JSON Schema is the definition, and the manual names each top-level key', () => {
  const shipped = JSON.parse(readFileSync(join(ROOT, 'dist/waybill.schema.json'), 'utf8'));
  expect(shipped).toEqual(settingsJsonSchema());
  expect(shipped.properties.send).toMatchObject({
    additionalProperties: false,
    properties: { window_hours: { type: 'number', default: 12 } },
  });
  const manual = readFileSync(join(ROOT, 'docs/settings.md'), 'utf8');
  for (const key of Object.keys(shipped.properties)) expect(manual).toContain(`\`${key}`);
});
