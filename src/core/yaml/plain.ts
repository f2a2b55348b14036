import { FAILSAFE_SCHEMA, load, nullCoreTag } from 'js-yaml';

/** Throws on an alias too, since a few nested ones can stand for millions of values. */
export function plainValues(text: string): unknown {
  return load(text, { schema: FAILSAFE_SCHEMA.withTags(nullCoreTag), maxAliases: 0 });
}
