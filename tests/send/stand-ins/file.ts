import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder } from '../../support/home.js';

function outbox(home, isMessage) {
  const files = existsSync(join(home, 'outbox')) ? Object.entries(filesUnder(join(home, 'outbox/ops'))) : [];
  return files
    .filter(([name]) => /^\w+\.md$/.test(name) === isMessage)
    .map(([name, text]) => ({ name: name.replace(/^\w+-/, ''), bytes: Buffer.from(text, 'latin1') }));
}

export const standIns = [
  {
    name: 'file',
    start: async () => ({
      room: { provider: 'file' },
      messages: (home) => outbox(home, true).map(({ bytes }) => bytes.toString().trimEnd()),
      files: (home) => outbox(home, false),
      confirmed: 'read_back',
    }),
  },
];
