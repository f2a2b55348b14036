import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Item } from '../../api/index.js';
import {
  checkSettings,
  digest,
  envFileOf,
  errorText,
  invalid,
  isSecretSetting,
  loadYamlEditor,
  makeFolder,
  makeHomeFolder,
  mapTexts,
  type Outcome,
  packagePath,
  type Run,
  readEnvText,
  readSettingsText,
  type SettingPath,
  type Settings,
  VARIABLE,
  valueAt,
  variableReader,
} from '../../core/index.js';
import { passGate } from '../../delivery/index.js';
import { withLock, writeAtomically } from '../../system/index.js';
import { variableFor, variablesLeft, withoutVariable, withVariable } from './env-file.js';

/** One setting and its new value, of texts, lists and blocks. Undefined removes it. */
export type Edit = [path: SettingPath, value: unknown];

export interface SettingsChange {
  /** What changes, in words that hold no value that might be a secret. */
  target: string;
  /** Gets the settings as they are written, with no defaults and no variables expanded. */
  edits(written: unknown): Edit[];
  /** The next step when a block lacks these keys, which editing the file would not be. */
  supply?(keys: string[], block: string): string;
  check?(settings: Settings): Promise<void>;
}

const LOCK_WAIT_MS = 20_000;

/** Changes the settings file and keeps its comments. Secrets go into `.env`, and a result that is not valid is not written. */
export function editSettings(run: Run, change: SettingsChange): Promise<Outcome> {
  return withLock(run, `the settings in ${run.settingsFile}`, LOCK_WAIT_MS, async () => {
    const [{ parseYaml }, { applyEdit }] = await Promise.all([loadYamlEditor(), import('./document.js')]);
    const oldText = readSettingsText(run);
    const { document, values } = parseYaml(oldText, run.settingsFile);
    const secrets: Record<string, string> = {};
    const edits = change
      .edits(values ?? {})
      .map(([path, value]): Edit => [path, moveSecrets(run, path, value, values, secrets)]);
    const effective = edits.filter(
      ([path, value]) => JSON.stringify(valueAt(values, path) ?? undefined) !== JSON.stringify(value),
    );
    for (const [path, value] of effective) applyEdit(document, path, value);

    const header =
      oldText.trim() === '' ? `# yaml-language-server: $schema=${packagePath('dist', 'waybill.schema.json')}\n` : '';
    const text = header + document.toString({ lineWidth: 0, flowCollectionPadding: false });
    const settings = await checkSettings(document.toJS(), { ...run, env: { ...run.env, ...secrets } }).catch(
      (error) => {
        throw reworded(error, change);
      },
    );
    await change.check?.(settings);
    const envText = Object.entries(secrets).reduce(
      (lines, [name, value]) => withVariable(lines, name, value),
      readEnvText(run),
    );

    const item: Item = { target: change.target, status: 'unchanged', summary: `already so in ${run.settingsFile}` };
    const movesSecret = Object.keys(secrets).length > 0;
    if (effective.length === 0 && !movesSecret) return { items: [item] };
    const described = edits
      .map(([path, value]) => `${path.join('.')} ${value === undefined ? 'removed' : `= ${JSON.stringify(value)}`}`)
      .join('\n');
    await passGate(run, {
      action: 'settings',
      alwaysGated: true,
      digest: digest(run.settingsFile, described, JSON.stringify(secrets)),
      summary: `${run.settingsFile}: ${described}`,
    });
    if (run.dryRun) return { items: [{ ...item, status: 'planned', summary: described }] };

    makeHomeFolder(run);
    makeFolder(dirname(run.settingsFile));
    // The secret goes first, so that the settings never name a variable that is not there.
    if (movesSecret) writeAtomically(envFileOf(run), envText, 0o600);
    writeAtomically(run.settingsFile, text, existsSync(run.settingsFile) ? statSync(run.settingsFile).mode : 0o600);
    const neededText = variablesLeft(values, text).reduce(withoutVariable, envText);
    if (neededText !== envText) writeAtomically(envFileOf(run), neededText, 0o600);
    const summary = `saved in ${run.settingsFile}${movesSecret ? ', with its secret in .env beside it' : ''}`;
    return { items: [{ ...item, status: 'done', summary }] };
  });
}

function reworded(error: unknown, { supply }: SettingsChange): unknown {
  const missing = [...errorText(error).matchAll(/^(.+)\.(\w+) is missing\.$/gm)];
  const [keys, block] = [missing.map(([, , key = '']) => key), missing[0]?.[1]];
  return supply && block ? invalid(errorText(error), supply(keys, block)) : error;
}

/** Gives the value with `${NAME}` in place of each secret, and collects those that are new. */
function moveSecrets(
  run: Run,
  at: SettingPath,
  value: unknown,
  written: unknown,
  secrets: Record<string, string>,
): unknown {
  const readVariable = variableReader(run);
  const move = (text: string, path: SettingPath): string => {
    if (!isSecretSetting(path) || text === '' || text.search(VARIABLE) >= 0) return text;
    run.secrets.add(text);
    const current = valueAt(written, path);
    if (
      typeof current === 'string' &&
      current !== text &&
      current.replace(VARIABLE, (_, name) => readVariable(name) ?? '') === text
    )
      return current;
    secrets[variableFor(path)] = text;
    return `\${${variableFor(path)}}`;
  };
  return mapTexts(value, move, at);
}
