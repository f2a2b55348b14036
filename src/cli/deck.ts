import type { Command } from 'commander';
import type { DeckBuildOptions } from '../api/index.js';
import { addCommand, perform } from './command.js';

export function addDeck(program: Command): void {
  const deck = addCommand(program, {
    usage: 'deck',
    description: 'make slides from Markdown',
    examples: ['deck build talk.md'],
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
}
