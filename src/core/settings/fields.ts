import * as z from 'zod/mini';

// The file is read with every value as text, so that `0123` and long ids keep their digits. Numbers are made here.

export function text(description: string): z.ZodMiniString<string> {
  return z.string().check(z.minLength(1), z.describe(description));
}

export function optionalText(description: string): z.ZodMiniOptional<z.ZodMiniString<string>> {
  return z.optional(text(description));
}

export function texts(
  description: string,
  fallback: string[] = [],
): z.ZodMiniDefault<z.ZodMiniArray<z.ZodMiniString<string>>> {
  return z._default(z.array(z.string().check(z.minLength(1))), () => [...fallback]).check(z.describe(description));
}

export function amount(description: string, least: number, most: number): z.ZodMiniNumber {
  return z.coerce.number().check(z.gte(least), z.lte(most), z.describe(description));
}

/** A block of settings that may be left out whole. */
export function section<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniPrefault<z.ZodMiniObject<Shape, z.core.$strict>> {
  return z.prefault(z.strictObject(shape), {} as never);
}

/** Entries under names of the user's choosing. */
export function named<Entry extends z.ZodMiniType>(
  description: string,
  entry: Entry,
): z.ZodMiniDefault<z.ZodMiniRecord<z.ZodMiniString<string>, Entry>> {
  return z._default(z.record(z.string(), entry), () => ({}) as never).check(z.describe(description));
}

export const apiUrl = optionalText("Replaces the service's public address: a scheme, a host and an optional prefix.");

/** A list that may be written as one text, which `split` then makes a list. */
export function oneOrMore(
  entry: z.ZodMiniType<string>,
  split = (text: string): string[] => [text],
): z.ZodMiniType<string[]> {
  const asList = z.transform((value) => (typeof value === 'string' ? split(value) : value));
  return z.pipe(asList, z.array(entry).check(z.minLength(1))).check(z.meta({ type: ['string', 'array'] }));
}
