import { expect, test } from 'vitest';
import { COMMANDS } from '../docs/definitions.js';
import { everyCommand } from './commands.js';

const nameOf = (command) => (command.parent?.parent ? `${nameOf(command.parent)} ` : '') + command.name();

test('every command has a row in the sweeps', () => {
  const swept = ['hook', ...everyCommand({ url: '', ids: {} }).map(({ command }) => command)];
  const leaves = COMMANDS.filter(({ commands }) => commands.length === 0).map(nameOf);
  expect(leaves).toContain('publish doc');
  expect(swept).toEqual(expect.arrayContaining(leaves));
});
