import { parseEnv } from 'node:util';
import { digest, invalid, type SettingPath } from '../../core/index.js';

/** The variable that holds this setting's secret. The digest keeps apart names that differ only in signs or script. */
export function variableFor(path: SettingPath): string {
  const name = path.join('_');
  const plain = /^[a-z\d]+(\.[a-z\d]+)*(_secret)?$/.test(path.join('.'));
  return `WAYBILL_${plain ? name : `${name.replace(/[^A-Za-z\d]+/g, '_')}_${digest(...path.map(String)).slice(0, 6)}`}`.toUpperCase();
}

/** The text of a `.env` file with one variable set, and every other line as it was. */
export function withVariable(text: string, name: string, value: string): string {
  const earlier = new RegExp(`^[ \\t]*(export +)?${name}[ \\t]*=.*\\n?`, 'gm');
  const others = text.replace(earlier, '').replace(/[^\n]$/, '$&\n');
  const candidates = ["'", '"', '`'].map((quote) => `${others}${name}=${quote}${value}${quote}\n`);
  const updated = candidates.find((candidate) => (parseEnv(candidate) as Record<string, string>)[name] === value);
  if (updated && !/[\r\n]/.test(value)) return updated;
  throw invalid(
    'That secret has a line break or quotes that a .env file cannot hold.',
    'Put it in an environment variable, and give ${NAME} as the value.',
  );
}
