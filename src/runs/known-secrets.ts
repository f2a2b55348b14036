import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import type { Environment } from '../api/index.js';
import { EXIT_CODES, encodingOf, FINDING_KINDS, isSecretName, MIB, type Run, readEnvText } from '../core/index.js';

const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;
/** The mask covers the whole receipt, and one of these in a variable must not change what that says. */
const OWN_WORDS = [
  ...Object.keys(EXIT_CODES),
  ...FINDING_KINDS,
  'accepted exit_nonzero missing_file invalid_json run_mismatch invalid_shape timeout',
  'run_id findings message',
  'converged no_progress critical_remains max_rounds review_failed fix_failed',
].join(' ');

/** Tells the mask of the secrets within a tool's reach, which need not have any shape that the screen knows. */
export async function learnKnownSecrets(run: Run): Promise<void> {
  // Loading the settings makes their secrets known.
  await run.settings();
  for (const value of Object.values(parseEnv(readEnvText(run)))) hide(run, value);
  for (const variables of [run.env, projectVariables(run)]) {
    for (const [name, value] of Object.entries(variables)) {
      hide(run, URL_PASSWORD.exec(value ?? '')?.[1]);
      if (isSecretName(name)) hide(run, value);
    }
  }
}

/** The working folder's `.env` is no source of settings, but a tool may well load it and print it. */
function projectVariables({ cwd }: Run): Environment {
  const path = join(cwd, '.env');
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MIB) return {};
    const bytes = readFileSync(path);
    return parseEnv(new TextDecoder(encodingOf(bytes)).decode(bytes)) as Environment;
  } catch {
    // What this user cannot read, the tool cannot either.
    return {};
  }
}

function hide({ secrets, home }: Run, whole: string | undefined): void {
  const value = whole?.trim();
  // Masking a word of the home's path, as a password `waybill` would, breaks every path in the receipt.
  if (!value || OWN_WORDS.includes(value) || home.includes(value) || (value.startsWith('/') && existsSync(value)))
    return;
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(/[^ -~]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const longLines = value.split(/\r?\n/).filter((line) => line.length >= 16);
  const base64 = value.length >= 8 ? [Buffer.from(value).toString('base64').replace(/.?=+$/, '')] : [];
  for (const form of [value, value.normalize(), escaped, ...longLines, ...base64]) secrets.add(form);
}
