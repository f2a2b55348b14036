import type { Command } from 'commander';
import type { DeckBuildOptions, DeckPreviewOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addDeck(program: Command): void {
  const deck = addCommand(program, {
    usage: 'deck',
    description: 'make slides from Markdown',
    examples: ['deck build talk.md', 'deck preview talk.pptx'],
  });
  const build = addCommand(deck, {
    usage: 'build <file>',
    description: 'turn Markdown into an editable .pptx; what does not fit continues on the next slide',
    examples: ['deck build talk.md', 'deck build talk.md -o out/talk.pptx --projector'],
    writes: true,
  })
    .option('-o, --output <file>', 'the .pptx to write (default: beside the Markdown)')
    .option('--min-font <pt>', 'the smallest type on any slide (default: 18)', Number)
    .option('--projector', 'for a large room: nothing under 24 pt, and stronger contrast')
    .option('--theme <name>', 'light, dark or projector')
    .option('--force', 'replace a file that waybill did not write, or that was edited since');
  perform(build, async (flags: Omit<DeckBuildOptions, 'file'>, file: string) => {
    const { deckBuild } = await import('../deck/index.js');
    return deckBuild({ ...flags, file });
  });

  const preview = addCommand(deck, {
    usage: 'preview <file>',
    description: 'draw each slide of a .pptx or Markdown file, and a contact sheet (needs LibreOffice)',
    examples: ['deck preview talk.pptx', 'deck preview talk.md -o pictures --projector'],
    writes: true,
  })
    .option('-o, --output <dir>', 'the folder for the pictures (default: NAME.preview, beside the file)')
    .option('--timeout <seconds>', 'stop drawing after this long (default: 120, and 1 for each slide)', Number)
    .option('--min-font <pt>', 'for Markdown, as in deck build', Number)
    .option('--projector', 'for Markdown, as in deck build')
    .option('--theme <name>', 'for Markdown, as in deck build');
  perform(preview, async (flags: Omit<DeckPreviewOptions, 'file'>, file: string) =>
    (await import('../deck/index.js')).deckPreview({ ...flags, file }),
  );
}
