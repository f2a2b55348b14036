import type { Command } from 'commander';

export function addDeck(_program: Command): void {}
