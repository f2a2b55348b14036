import * as z from 'zod/mini';
import type { SettingPath } from './paths.js';
import { settingsSchema } from './schema.js';

/** The part of JSON Schema that the settings use. */
export interface Shape {
  type?: string;
  const?: string;
  properties?: Record<string, Shape | undefined>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  oneOf?: Shape[];
}

export function settingsJsonSchema(): Shape {
  return { title: 'waybill.yaml', ...jsonSchemaOf(settingsSchema) } as Shape;
}

const shapes = new Map<string, Shape>();

/** Working out the whole schema would take longer than the rest of an edit. */
function shapeOfPart(key: string): Shape | undefined {
  const part =
    Object.hasOwn(settingsSchema.shape, key) && settingsSchema.shape[key as keyof typeof settingsSchema.shape];
  if (part && !shapes.has(key)) shapes.set(key, jsonSchemaOf(part));
  return shapes.get(key);
}

function jsonSchemaOf(schema: z.ZodMiniType): Shape {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) as Shape;
}

/** What belongs at `path`. The values decide which provider's keys a room or target has. */
export function shapeAt(path: SettingPath, values: unknown): Shape | undefined {
  const [first] = path;
  const properties =
    first === undefined
      ? Object.fromEntries(Object.keys(settingsSchema.shape).map((key) => [key, {}]))
      : { [first]: shapeOfPart(String(first)) };
  let shape: Shape | undefined = { type: 'object', properties };
  let value = values as Record<string | number, unknown> | undefined;
  for (const key of path) {
    const others: Shape | boolean | undefined = shape?.items ?? shape?.additionalProperties;
    shape = shape?.properties?.[key] ?? (typeof others === 'object' ? others : undefined);
    value = value?.[key] as typeof value;
    shape = shape?.oneOf?.find((choice) => choice.properties?.provider?.const === value?.provider) ?? shape;
  }
  return shape;
}
