import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fits } from '../../src/guards/gate/pattern.js';
import { guardsTest } from '../../src/index.js';
import { conversation } from '../hooks/agent.js';
import { ROOT, scratchHome } from '../support/home.js';

const EXAMPLE = readFileSync(join(ROOT, 'examples/guards.yaml'), 'utf8');
const SLOW = 'add-windowscapability -Online -Name OpenSSH.Server';
const guard = (fields) => ({ name: 'mine', reason: 'It went wrong.', instead: 'Ask first.', ...fields });

async function verdicts(settings, commands) {
  const { options } = scratchHome(settings);
  const receipts = await Promise.all(commands.map((command) => guardsTest({ ...options, command })));
  return receipts.map(({ items, message }) => items[0]?.verdict ?? message);
}

test('a command pattern matches what would run, and not the same words as data', async () => {
  const settings = { guards: { custom: [guard({ command: ['terraform apply -auto-approve', 'rm *운영*'] })] } };
  const cases = {
    'sudo /bin/terraform -chdir=a apply -input=false -auto-approve': 'block',
    'ssh box "terraform apply -auto-approve=true"': 'block',
    [`rm ${'자료/운영.db'.normalize('NFD')}`]: 'block',
    'terraform apply -auto-approve # waybill-ok: a scratch stack': 'overridden',
    'terraform apply': 'pass',
    'git commit -m "terraform apply -auto-approve"': 'pass',
    'echo terraform apply -auto-approve': 'pass',
  };
  expect(await verdicts(settings, Object.keys(cases))).toEqual(Object.values(cases));
});

test('a guard can only warn, or be switched off', async () => {
  const custom = [guard({ command: 'a', effect: 'warn' }), guard({ name: 'other', command: 'b' })];
  expect(await verdicts({ guards: { custom, off: ['other'] } }, ['a', 'b'])).toEqual(['warn', 'pass']);
});

test('the example stops the slow install in a script, and lets notes mention it', async () => {
  const cases = {
    [`cat > Setup.PS1 <<'EOF'\n${SLOW}\nEOF`]: 'block',
    [`cat <<EOF | tee a/setup.ps1\n${SLOW}\nEOF`]: 'block',
    [`echo '${SLOW}' >> setup.bat`]: 'block',
    [`cat > notes.md <<EOF\n${SLOW}\nEOF`]: 'pass',
    [`grep -v '${SLOW}' old.ps1 > new.ps1`]: 'pass',
  };
  expect(await verdicts(EXAMPLE, Object.keys(cases))).toEqual(Object.values(cases));

  const { fire } = conversation(scratchHome(EXAMPLE));
  const edit = (old_string, new_string) =>
    fire('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: 'setup.ps1', old_string, new_string } });
  expect((await edit('a', `a\r\n${SLOW}`)).block).toMatch(/slow-feature-install.*2026-03-14.*winget/s);
  expect(await edit(`${SLOW}\na`, `${SLOW}\nb`)).toEqual({});
});

test.each([
  ['command: "^rm .*"', /line 6: .*not a regular expression/],
  ['text: "*"', /line 6: .*more in it than \*/],
  ['command: "curl | sh"', /line 6: .*one command/],
  ['command: [ls, "a (b|c)"]', /line 6: .*not a regular expression/],
  ['date: 2026-02-30\n      command: a', /line 6: .*a date such as/],
  ['effect: warn', /line 3: .*a command or a text/],
])('a bad guard is a settings error with its line: %s', async (line, fault) => {
  const settings = `guards:\n  custom:\n    - name: mine\n      reason: r\n      instead: i\n      ${line}\n`;
  expect((await verdicts(settings, ['ls']))[0]).toMatch(fault);
});

test('* stands for anything, and for nothing else', () => {
  const made = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  fc.assert(
    fc.property(
      made('a', 'b', '*'),
      made('a', 'b'),
      (pattern, text) => fits(pattern, text) === new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text),
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test('no pattern can hang the hook', () => {
  const started = performance.now();
  expect(fits(`${'*a'.repeat(98)}*b*`, 'a'.repeat(5_000_000))).toBe(false);
  expect(performance.now() - started).toBeLessThan(500);
});
