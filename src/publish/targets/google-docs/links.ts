import { type DocState, urlOf } from './state.js';

/** Links between the Docs of one target. Drive itself decides who may open the Doc that one leads to. */
export interface DocLinks {
  /** For each link, given as the keys that it could mean, the address of the one Doc that it fits best. */
  follow(links: readonly (readonly string[])[]): Promise<(string | undefined)[]>;
  /** Says that a Doc has been made, or goes by other keys. */
  changed(): void;
}

export function docLinks(states: () => Promise<DocState[]>): DocLinks {
  let index: Promise<Map<string, string[]>> | undefined;
  async function build(): Promise<Map<string, string[]>> {
    const byKey = new Map<string, string[]>();
    for (const { id, keys } of await states()) {
      if (id) for (const key of new Set(keys)) byKey.set(key, [...(byKey.get(key) ?? []), id]);
    }
    return byKey;
  }
  return {
    changed(): void {
      index = undefined;
    },
    async follow(links) {
      if (links.length === 0) return [];
      index ??= build();
      const byKey = await index;
      return links.map((keys) => {
        const [id, rival] = keys.map((key) => byKey.get(key)).find(Boolean) ?? [];
        return id && !rival ? urlOf(id) : undefined;
      });
    },
  };
}
