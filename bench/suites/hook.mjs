// One hook call, with real settings and a full ledger, beside cc-safety-net. The commands in the events are never run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from '../../dist/index.cjs';
import { BARE_NODE, compare, execute, ROOT, scratch, WAYBILL } from '../measure.mjs';

const place = scratch();
const named = (count, entry) => Array.from({ length: count }, (_, index) => entry(index));
mkdirSync(join(place.cwd, '.waybill'));
mkdirSync(join(place.cwd, 'notes'));
const settings = {
  people: named(50, (index) => ({ name: `Person ${index}`, email: `p${index}@example.com` })),
  rooms: Object.fromEntries(
    named(20, (index) => [
      `room${index}`,
      { provider: 'webhook', url: `https://chat.example.com/${index}`, categories: ['AI방'] },
    ]),
  ),
  backup: { repos: [{ path: '~/notes' }] },
  guards: { deployer: 'deployer' },
};
writeFileSync(join(place.cwd, '.waybill/waybill.yaml'), JSON.stringify(settings));
await execute([...WAYBILL, 'backup', '--init'], place);
for (let message = 0; message < 1000; message++) await send({ ...place, room: 'outbox', text: `message ${message}` });

const event = (hook_event_name, fields) =>
  JSON.stringify({ session_id: 'bench', cwd: place.cwd, hook_event_name, ...fields });
const shell = (command) => event('PreToolUse', { tool_name: 'Bash', tool_input: { command } });
const ordinary = shell('cd app && npm test -- --run 2>&1 | tail -20 && git status --short');
const edit = { tool_name: 'Edit', tool_input: { file_path: 'a.ts', old_string: 'a', new_string: 'b' } };
const command = [...WAYBILL, 'hook'];
await compare(
  'One hook call',
  [
    // The backup that the last round's stop started must not slow this one.
    { ...BARE_NODE, before: () => sleep(400) },
    { name: 'before a shell command', command, input: ordinary },
    {
      name: 'cc-safety-net, on the same',
      command: [process.execPath, join(ROOT, 'node_modules/.bin/cc-safety-net'), 'hook', '--claude-code'],
      input: ordinary,
    },
    { name: 'before an edit', command, input: event('PreToolUse', edit) },
    { name: 'after an edit', command, input: event('PostToolUse', edit) },
    { name: 'a command that is blocked', command, input: shell('python3 -m http.server'), exits: [2] },
    { name: 'a prompt', command, input: event('UserPromptSubmit', { prompt: '주간 보고를 AI방에 올려 줘' }) },
    { name: 'a stop, which starts the backup', command, input: event('Stop', { last_assistant_message: 'Done.' }) },
  ],
  { ...place, rounds: 41 },
);
await sleep(1000);
