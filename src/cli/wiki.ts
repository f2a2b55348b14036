import type { Command } from 'commander';

export function addWiki(_program: Command): void {}
