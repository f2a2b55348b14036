// The scanners that ours is measured beside, run as their users run them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../measure.mjs';

/** The secretlint command with its recommended preset, on every file of a folder. */
export function secretlint({ cwd }, folder, ...flags) {
  const rules = [{ id: '@secretlint/secretlint-rule-preset-recommend' }];
  writeFileSync(join(cwd, '.secretlintrc.json'), JSON.stringify({ rules }));
  return [process.execPath, join(ROOT, 'node_modules/secretlint/bin/secretlint.js'), `${folder}/**/*`, ...flags];
}
