import * as z from 'zod/mini';
import { type HttpReply, jsonIn } from '../../../system/index.js';
import type { Send } from '../service.js';
import { nonsense, Refusal } from './problems.js';

export const V1 = '/wiki/rest/api';
export const V2 = '/wiki/api/v2';
/** No listing that is wanted here comes near this, so a longer one is going in circles. */
export const MOST_BATCHES = 200;

type Query = Record<string, string | number | readonly string[] | undefined>;

interface Call {
  query?: Query;
  json?: unknown;
  form?: { type: string; body: Buffer };
  /** Not to be made again after a lost reply. */
  once?: boolean;
  /** A 409 means that the page is busy, and is waited out. */
  busy?: boolean;
}

/** Every method throws a `Problem`, which is a `Refusal` if Confluence said no. */
export interface Api {
  /** Gives the reply, once it has the shape that the reference promises. */
  ask<Reply>(method: string, path: string, shape: z.ZodMiniType<Reply>, call?: Call): Promise<Reply>;
  /** For a change whose effect is read back afterwards. */
  tell(method: string, path: string, call?: Call): Promise<unknown>;
  list<Item>(path: string, shape: z.ZodMiniType<Item>, query?: Query): Promise<Item[]>;
}

const FAULT = z.union([
  z.object({ message: z.string() }),
  z.object({ errors: z.array(z.object({ title: z.string(), detail: z.nullish(z.string()) })) }),
]);

export function apiAt(base: string, send: Send): Api {
  async function tell(
    method: string,
    path: string,
    { query = {}, json, form, once, busy }: Call = {},
  ): Promise<unknown> {
    const url = new URL(base + path);
    for (const [name, values] of Object.entries(query))
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    const body = form?.body ?? (json === undefined ? undefined : JSON.stringify(json));
    const headers = {
      Accept: 'application/json',
      ...(body && { 'Content-Type': form?.type ?? 'application/json' }),
      ...(method !== 'GET' && { 'X-Atlassian-Token': 'no-check' }),
    };
    const isLimit = ({ status }: HttpReply): boolean => Boolean(busy) && status === 409;
    const reply = await send({ url, method, headers, body, once, isLimit });
    if (reply.status >= 300) throw new Refusal(reply.status, reasonIn(reply));
    return jsonIn(reply.body);
  }

  const ask: Api['ask'] = async (method, path, shape, call) => {
    const { success, data } = shape.safeParse(await tell(method, path, call));
    if (!success) throw nonsense(path);
    return data;
  };

  return {
    tell,
    ask,
    async list<Item>(path: string, shape: z.ZodMiniType<Item>, query: Query = {}): Promise<Item[]> {
      const batch = z.object({
        results: z.array(shape),
        _links: z.optional(z.object({ next: z.nullish(z.string()) })),
      });
      const items: Item[] = [];
      const cursors = new Set<string>();
      for (let cursor: string | undefined; ; ) {
        const { results, _links } = await ask('GET', path, batch, { query: { ...query, limit: 250, cursor } });
        items.push(...results);
        if (!_links?.next) return items;
        // Only the cursor is taken. The link itself could lead the credentials elsewhere, and lacks a gateway's prefix.
        cursor = new URLSearchParams(_links.next.replace(/^[^?]*/, '')).get('cursor') ?? '';
        if (!cursor || cursors.has(cursor) || cursors.add(cursor).size > MOST_BATCHES) throw nonsense(path);
      }
    },
  };
}

function reasonIn(reply: HttpReply): string {
  const { data } = FAULT.safeParse(jsonIn(reply.body));
  const parts =
    data && ('message' in data ? [data.message] : data.errors.flatMap(({ title, detail }) => [title, detail]));
  const reason = parts?.filter(Boolean).join(': ');
  return reason?.replace(/^(?:\w+\.)+\w+Exception: |\.$/g, '').replace(/[\s\p{Cc}]+/gu, ' ') || 'it gave no reason';
}
