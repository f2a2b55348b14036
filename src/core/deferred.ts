/** A function whose module is loaded when it is called, so that one command of a folder does not load the others. */
export function deferred<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Promise<Result>>,
): (...args: Args) => Promise<Result> {
  return async (...args) => (await load())(...args);
}
