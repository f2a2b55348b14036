import { parseEnv } from 'node:util';
import { digest, invalid, isSecretSetting, mapTexts, type SettingPath } from '../../core/index.js';

/** The variable that holds this setting's secret. The digest keeps apart names that differ only in signs or script. */
export function variableFor(path: SettingPath): string {
  const name = path.join('_');
  const plain = /^[a-z\d]+(\.[a-z\d]+)*(_secret)?$/.test(path.join('.'));
  return `WAYBILL_${plain ? name : `${name.replace(/[^A-Za-z\d]+/g, '_')}_${digest(...path.map(String)).slice(0, 6)}`}`.toUpperCase();
}

/** The variables that waybill made for these settings' secrets, which `newText` no longer names. */
export function variablesLeft(written: unknown, newText: string): string[] {
  const left: string[] = [];
  mapTexts(written, (text, path) => {
    if (isSecretSetting(path) && text === `\${${variableFor(path)}}` && !newText.includes(text))
      left.push(variableFor(path));
    return text;
  });
  return left;
}

export function withoutVariable(text: string, name: string): string {
  return text.replace(new RegExp(`^[ \\t]*(export +)?${name}[ \\t]*=.*\\n?`, 'gm'), '');
}

/** The text of a `.env` file with one variable set, and every other line as it was. */
export function withVariable(text: string, name: string, value: string): string {
  const others = withoutVariable(text, name).replace(/[^\n]$/, '$&\n');
  const candidates = ["'", '"', '`'].map((quote) => `${others}${name}=${quote}${value}${quote}\n`);
  const updated = candidates.find((candidate) => (parseEnv(candidate) as Record<string, string>)[name] === value);
  if (updated && !/[\r\n]/.test(value)) return updated;
  throw invalid(
    'That secret has a line break or quotes that a .env file cannot hold.',
    'Put it in an environment variable, and give ${NAME} as the value.',
  );
}
