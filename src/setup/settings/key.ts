import { invalid, nameKey, packagePath, type SettingPath, shapeAt, shellWord, valueAt } from '../../core/index.js';

export const keysAreListed = (): string => `${packagePath('docs', 'settings.md')} lists every key.`;

/**
 * `people.0.name`, `people[0].name` or `people.minsu@example.com.name`. A number is a position only where the settings
 * have a list. With `mayBeGone`, a name that no entry has stands for the position past the end.
 */
export function pathOf(key: string, written: unknown, mayBeGone = false): SettingPath {
  const path: (string | number)[] = [];
  const parts = key
    .normalize('NFC')
    .replace(/\[(\d+)\]/g, '.$1')
    .split('.');
  while (parts.length > 0) {
    const { type } = shapeAt(path, written) ?? {};
    const here = valueAt(written, path);
    const named = type === 'array' && /^\d+$/.test(parts[0] ?? '') ? undefined : takeNamed(parts, here);
    if (named !== undefined) {
      path.push(named);
      continue;
    }
    const part = parts.shift() ?? '';
    if (part === '' || part === '__proto__' || type === 'string' || type === 'number')
      throw invalid(
        `${key} is not a key of the settings.`,
        `Write it with dots, such as send.window_hours. ${keysAreListed()}`,
      );
    if (type !== 'array') {
      path.push(part);
      continue;
    }
    const length = Array.isArray(here) ? here.length : 0;
    if (mayBeGone && !/^\d+$/.test(part)) return [...path, length];
    if (!/^\d+$/.test(part) || Number(part) > length)
      throw invalid(
        `${path.join('.')} is a list of ${length}, counted from 0.`,
        `Give a position, such as ${path.join('.')}.0`,
      );
    path.push(Number(part));
  }
  return path;
}

/** Run twice, a removal by position would take the next entry too, so an entry that has a name of its own goes by that. */
export function refusePosition(key: string, path: SettingPath, written: unknown): void {
  const position = path.at(-1);
  if (typeof position !== 'number' || !new RegExp(`[.[]${position}]?$`).test(key)) return;
  const names = (valueAt(written, path.slice(0, -1)) as unknown[] | undefined)?.map(namesOfEntry) ?? [];
  const isOwn = (name: string): boolean =>
    !/^\d+$/.test(name) && names.flat().filter((other) => nameKey(other) === nameKey(name)).length === 1;
  const name = names[position]?.find(isOwn);
  if (name === undefined) return;
  throw invalid(
    `${key} is a position, so running this again would remove the next entry too.`,
    `Run: waybill config unset ${shellWord([...path.slice(0, -1), name].join('.'))}`,
  );
}

function namesOfEntry(entry: unknown): string[] {
  const names = [entry, ...['email', 'name', 'path'].map((field) => valueAt(entry, [field]))];
  return names.filter((name) => typeof name === 'string');
}

/** Takes from `parts` the longest run that names an entry of this block or list, since names may hold dots. */
function takeNamed(parts: string[], here: unknown): string | number | undefined {
  const entries = typeof here === 'object' && here ? Object.entries(here) : [];
  const namesOf = ([key, entry]: [string, unknown]): string[] => (Array.isArray(here) ? namesOfEntry(entry) : [key]);
  for (let length = parts.length; length > 0; length--) {
    const name = parts.slice(0, length).join('.');
    const fits = (other: string): boolean => (Array.isArray(here) ? nameKey(other) === nameKey(name) : other === name);
    const found = entries.filter((entry) => namesOf(entry).some(fits)).map(([key]) => key);
    if (found.length > 1)
      throw invalid(`${name} fits ${found.length} entries.`, `Give an address, or a position: ${found.join(' or ')}`);
    if (found.length === 0) continue;
    parts.splice(0, length);
    return Array.isArray(here) ? Number(found[0]) : found[0];
  }
  return undefined;
}
