import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir, writeFiles } from '../../support/home.js';

const BRIDGE = `
const fs = require('node:fs');
const input = fs.readFileSync(0, 'utf8');
const fault = fs.readFileSync(__dirname + '/fault', 'utf8');
fs.writeFileSync(__dirname + '/fault', '');
if (fault === 'request') process.exit(1);
if (fault.startsWith('{')) {
  console.log(fault);
} else {
  fs.appendFileSync(__dirname + '/room', input);
  if (fault === 'reply') process.exit(1);
  console.log(JSON.stringify({ id: process.pid }));
}
`;

/** A real command that keeps what it is given. */
export function startBridge() {
  const dir = scratchDir();
  writeFiles(dir, { 'bridge.cjs': BRIDGE, fault: '', room: '' });
  const inputs = () => (readFileSync(join(dir, 'room'), 'utf8').match(/[^\n]+/g) ?? []).map((line) => JSON.parse(line));
  const next = (fault) => () => writeFiles(dir, { fault });
  return {
    room: { provider: 'exec', command: [process.execPath, join(dir, 'bridge.cjs')] },
    inputs,
    messages: () => inputs().map(({ text }) => text),
    files: () =>
      inputs()
        .flatMap(({ attachments }) => attachments)
        .map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') })),
    loseNextReply: next('reply'),
    loseNextRequest: next('request'),
    refuseNext: next('{"sent": false, "error": "no such room"}'),
    limitNext: next('{"sent": false, "retry_after": 0.01}'),
    settles: false,
    confirmed: 'accepted',
    splits: false,
  };
}

export const standIns = [{ name: 'exec', start: startBridge }];
