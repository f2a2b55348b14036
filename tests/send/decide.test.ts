import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../../src/send/decide.js';

const WINDOW = 10;
const attempt = fc.record({
  content: fc.constantFrom('a', 'b'),
  key: fc.constantFrom(undefined, 'k1', 'k2'),
  after: fc.nat(15),
  ends: fc.constantFrom('sent', 'failed', 'unknown', 'sending'),
});

test('without a person, nothing that may have arrived goes again, except under a new key after a known result', () => {
  fc.assert(
    fc.property(fc.array(attempt, { maxLength: 12 }), (attempts) => {
      const rows = new Map();
      let now = 0;
      for (const { content, key, after, ends } of attempts) {
        now += after;
        const related = [...rows.values()].filter((row) => row.content === content || row.key === key);
        const decision = decide(related, { content, key, now, windowMs: WINDOW });
        const mayHaveArrived = related.filter(({ state }) => state !== 'failed');
        const allowed =
          key === undefined
            ? mayHaveArrived.length === 0
            : mayHaveArrived.every((row) => row.key !== key && row.state === 'sent');
        expect(decision.kind === 'send' && !decision.despite).toBe(allowed);
        if (decision.kind === 'already sent') expect(decision.record).toMatchObject({ state: 'sent', content });
        if (allowed)
          rows.set(decision.key, { key: decision.key, content, state: ends, started_at: now, message_ids: '[]' });
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
