import { isPresent, type Places } from '../home.js';
import { invalid, refuseAll } from '../problem.js';
import { isSecretName, type Redactor } from '../redact.js';
import { MIB, readText } from '../text.js';
import { loadYamlEditor, readYaml } from '../yaml/read.js';
import { isSecretSetting, isVerbatimSetting, type SettingPath } from './paths.js';
import type { SettingsValues } from './schema.js';
import { mapTexts, VARIABLE, valueAt, variableMissing, variableReader } from './variables.js';

/** Reading a value whose `${NAME}` is not set throws, so only a command that needs the value fails. */
export type Settings = SettingsValues;

type Source = Places & { secrets: Redactor };

export async function loadSettings(source: Source): Promise<Settings> {
  const { settingsFile, settingsNamed } = source;
  if (settingsNamed && !isPresent(settingsFile)) {
    throw invalid(`The settings file ${settingsFile} does not exist.`, 'Check --config and WAYBILL_CONFIG.');
  }
  const text = readSettingsText(source);
  if (text.trim() === '') return checkSettings({}, source);
  return checkSettings(await readYaml(text, settingsFile), source, text);
}

/** Without any, a command that wants no default from them can spare itself the schema, which is slow to load. */
export function hasSettings({ settingsFile, settingsNamed }: Places): boolean {
  return settingsNamed || isPresent(settingsFile);
}

export function readSettingsText({ settingsFile }: Places): string {
  return isPresent(settingsFile) ? readText(settingsFile, 4 * MIB) : '';
}

/** Expands variables, applies the schema and its defaults, and tells the redactor of each secret. With `fileText`, a fault names its line. */
export async function checkSettings(written: unknown, source: Source, fileText?: string): Promise<Settings> {
  const { parseSettings } = await import('./parse.js');
  const readVariable = variableReader(source);
  const unset = new Map<string, { name: string; path: SettingPath }>();
  let values = mapTexts(written ?? {}, (text, path) => {
    if (isVerbatimSetting(path)) return text;
    const secret = isSecretSetting(path);
    const expanded = text.replace(VARIABLE, (reference, name: string) => {
      const value = readVariable(name);
      if (value === undefined) unset.set(path.join('\0'), { name, path });
      else if (secret || (path.includes('command') && isSecretName(name))) source.secrets.add(value);
      return value ?? reference;
    });
    if (secret && !unset.has(path.join('\0'))) source.secrets.add(expanded);
    return expanded;
  });

  let result = parseSettings(values);
  if (!result.success && unset.size > 0) {
    // `${NAME}` passes for text but not for a number or a choice, so those take their default for the check.
    const refused = new Set(result.error.issues.map((issue) => issue.path.join('\0')).filter((key) => unset.has(key)));
    values = mapTexts(values, (text, path) => (refused.has(path.join('\0')) ? undefined : text));
    result = parseSettings(values);
  }
  if (!result.success) {
    const { describeFaults } = await import('./faults.js');
    const parsed = fileText && (await loadYamlEditor()).parseYaml(fileText, source.settingsFile);
    const locate = (path: SettingPath): string =>
      parsed ? `${source.settingsFile}, line ${parsed.lineOf(path)}: ` : '';
    refuseAll(describeFaults(result.error.issues, values, locate));
  }

  const settings = result.data as Settings;
  for (const { name, path } of unset.values()) {
    Object.defineProperty(valueAt(settings, path.slice(0, -1)), path.at(-1) as PropertyKey, {
      enumerable: true,
      get(): never {
        throw variableMissing(name, path, source);
      },
    });
  }
  return settings;
}
