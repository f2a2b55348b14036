/** Gives a function that starts each piece of work when the one before it has ended. */
export function takingTurns(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let lastTurn: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = lastTurn.then(work);
    lastTurn = result.catch(() => undefined);
    return result;
  };
}
