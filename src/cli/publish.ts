import type { Command } from 'commander';
import type { PublishDocOptions } from '../api/index.js';
import { addCommand, describe, perform, repeated } from './command.js';

export function addPublish(program: Command): void {
  const examples = ['publish doc plan.md --viewers 김민수,leads'];
  const publish = describe(program.command('publish'), { description: 'publish documents to named viewers', examples });

  const doc = addCommand(publish, {
    usage: 'doc <files...>',
    description: 'publish Markdown so that exactly these people can read it, then prove that',
    examples: [...examples, 'publish doc plan.md'],
    writes: true,
  })
    .option(
      '--viewers <names>',
      'names, aliases, addresses or grades (default: front matter, else as before)',
      repeated,
    )
    .option('--to <targets>', 'where to publish (default: publish.to, else wiki)', repeated)
    .option('--title <title>', 'in place of the front matter title or the first heading')
    .option('--id <id>', 'a name for the document, so that it keeps its address when the file moves')
    .option('--force', 'replace a document that someone edited at the target, after saving a copy');
  perform(doc, async (flags: Omit<PublishDocOptions, 'files'>, files: string[]) =>
    (await import('../publish/index.js')).publishDoc({ ...flags, files }),
  );
}
