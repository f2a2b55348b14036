import * as z from 'zod/mini';
import { type SettingsValues, settingsSchema } from './schema.js';

/** Checks the parts that are written. Any other gets its defaults when it is first read, so that its schema is seldom built. */
export function parseSettings(values: unknown): z.core.util.SafeParseResult<SettingsValues> {
  const parts = Object.entries(settingsSchema.shape);
  const isWritten = (key: string): boolean => Object.hasOwn(values as object, key);
  const result = z.strictObject(Object.fromEntries(parts.filter(([key]) => isWritten(key)))).safeParse(values);
  if (result.success) {
    for (const [key, part] of parts.filter(([name]) => !isWritten(name))) {
      let defaults: unknown;
      Object.defineProperty(result.data, key, {
        enumerable: true,
        get: (): unknown => (defaults ??= part.parse(undefined)),
      });
    }
  }
  return result as z.core.util.SafeParseResult<SettingsValues>;
}
