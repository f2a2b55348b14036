import type { Command } from 'commander';
import type { VerifyDocOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addVerify(program: Command): void {
  const verify = addCommand(program, {
    usage: 'verify',
    description: 'check a claim: exit 0 yes, 1 no, 3 could not be measured',
    examples: ['verify doc plan.md'],
  });

  const doc = addCommand(verify, {
    usage: 'doc [documents...]',
    description: 'compare content and readers, as they are now, with what was published (default: every document)',
    examples: ['verify doc plan.md', 'verify doc'],
  });
  perform(doc, async (flags: VerifyDocOptions, documents: string[]) =>
    (await import('../publish/index.js')).verifyDoc({ ...flags, documents }),
  );
}
