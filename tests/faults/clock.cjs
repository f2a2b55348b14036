// Moves this process's wall clock by CLOCK_SHIFT_MS, and by CLOCK_DRIFT_MS more at every reading.
const RealDate = Date;
let drifted = 0;
let drift;
const now = () => {
  if (drift !== process.env.CLOCK_DRIFT_MS) [drift, drifted] = [process.env.CLOCK_DRIFT_MS, 0];
  drifted += Number(drift ?? 0);
  return RealDate.now() + Number(process.env.CLOCK_SHIFT_MS ?? 0) + drifted;
};
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
  get: (target, name) => (name === 'now' ? now : target[name]),
});
