/**
 * Gathers the calls made in one turn of the event loop and hands them to `flush` together, which gives their results in
 * order. A commit waits for the disk, so many small writes should share one. If `flush` throws, every call does.
 */
export function batched<Input, Output>(
  flush: (inputs: Input[]) => Output[] | Promise<Output[]>,
): (input: Input) => Promise<Output> {
  let open: { inputs: Input[]; outputs: Promise<Output[]> } | undefined;
  return async (input) => {
    if (!open) {
      const inputs: Input[] = [];
      const outputs = new Promise((resolve) => setImmediate(resolve)).then(() => {
        open = undefined;
        return flush(inputs);
      });
      open = { inputs, outputs };
    }
    const { inputs, outputs } = open;
    const index = inputs.push(input) - 1;
    return (await outputs)[index] as Output;
  };
}

/** Works through the items so many at a time. Those of one wave start together, so that their writes are batched. */
export async function inWaves<Item, Result>(
  items: readonly Item[],
  size: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += size)
    results.push(...(await Promise.all(items.slice(start, start + size).map(work))));
  return results;
}
