import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../src/core/index.js';

test('a secret is masked as it is, in JSON and in a URL', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 12 }), (secret) => {
      const redactor = new Redactor();
      redactor.add(secret);
      for (const form of [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]) {
        expect(redactor.value({ items: [{ message: `가${form}나` }] }).items[0].message).toBe('가[redacted]나');
      }
    }),
    { seed: 1 },
  );
});

test('the password of an address is masked even if nobody declared it', () => {
  const address = ['postgres://app', 'words@db.example.com/x'].join(':');
  expect(new Redactor().text(address)).toBe('postgres://app:[redacted]@db.example.com/x');
});

test.each(['sk-hynix-Quarterly-Report-2027-final.md', 'npm_config_registry', 'ssh://git@example.com/team/notes.git'])(
  '%s is not taken for a token',
  (typed) => {
    const redactor = new Redactor();
    redactor.addTokensIn(typed);
    expect(redactor.text(typed)).toBe(typed);
  },
);
