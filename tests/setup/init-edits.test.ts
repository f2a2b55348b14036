import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { ownHooks, withHooks, withoutHooks } from '../../src/setup/init/hook-file.js';
import { HOSTS } from '../../src/setup/init/hosts.js';
import { hookCommand, launchOf } from '../../src/setup/init/launcher.js';

const runs = { seed: 8, numRuns: 200 };
const theirs = fc.array(fc.record({ hooks: fc.constant([{ command: 'lint // a, b' }]) }), { maxLength: 2 });
const settings = fc.record(
  {
    a: fc.string(),
    hooks: fc.record({ Stop: theirs, stop: theirs, Other: theirs }, { requiredKeys: [] }),
    z: fc.nat(),
  },
  { requiredKeys: [] },
);
const layout = fc.tuple(fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n', ' // a, "b\n', ' /* ] */\n'));

test('whatever the layout, adding the hooks twice and removing them gives the same text back', () => {
  fc.assert(
    fc.property(fc.constantFrom(...HOSTS), settings, layout, (host, values, [indent, lineEnd]) => {
      const original = `${JSON.stringify(values, null, indent)}\n`.replaceAll('\n', lineEnd);
      const [site, made] = [{ host, file: 'f' }, new Set()];
      const command = hookCommand(host.name, { node: '/node', script: '/waybill.cjs' });
      const text = withHooks(site, original, command, made);
      const errors = [];
      parse(text, errors);
      expect(errors).toEqual([]);
      expect(
        ownHooks(text)
          .map(({ event }) => event)
          .sort(),
      ).toEqual(Object.keys(host.events).sort());
      expect(withHooks(site, text, command, made)).toBe(text);
      expect(withoutHooks(site, text, made)).toBe(original);
    }),
    runs,
  );
});

test("removal keeps a user's hooks and comments beside and after ours", () => {
  const ours = '{"command": "node /old/waybill.cjs hook --host claude"}';
  const text = `{"hooks": {"Stop": [{"hooks": [ // first\n${ours}, {"command": "a"}, // second\n${ours}]}]}}`;
  expect(withoutHooks({ host: HOSTS[0], file: 'f' }, text, new Set())).toBe(
    '{"hooks": {"Stop": [{"hooks": [ // first\n {"command": "a"} // second\n]}]}}',
  );
});

test('any path can be read back from the command', () => {
  const path = fc.string({ unit: fc.constantFrom(...`a 한'"$\\\n`), minLength: 1 });
  fc.assert(
    fc.property(fc.record({ node: path, script: path, home: path, config: path }), (launch) => {
      expect(launchOf('codex', hookCommand('codex', launch))).toEqual({ ...launch });
    }),
    runs,
  );
});
