import { commandScript, type Run } from '../core/index.js';
import { runProgram } from '../system/index.js';

const PATIENCE_MS = 20_000;

/**
 * Tells the rooms in `auto.notify` that something waits. They are told its kind and id, and nothing of its content.
 * The gate lies under `send`, so that runs as a command of its own, attended, and is therefore not gated.
 */
export async function notifyWaiting(run: Run, action: string, id: string): Promise<void> {
  const rooms = await run.settings().then(
    ({ auto }) => auto.notify,
    () => [],
  );
  if (rooms.length === 0) return;
  const text = `waybill: ${action} waits for a person. See it with "waybill approve", and allow it with "waybill approve ${id} --run".`;
  const args = [
    'send',
    `--room=${rooms.join(',')}`,
    '--text',
    text,
    '--plain',
    '--key',
    `waiting ${id}`,
    '--run-id',
    `notify-${id}`,
  ];
  const env = {
    ...run.env,
    WAYBILL_AUTO: '',
    WAYBILL_HOME: run.home,
    WAYBILL_CONFIG: run.settingsNamed ? run.settingsFile : '',
  };
  const ended = await runProgram(process.execPath, [commandScript(), ...args], {
    env,
    cwd: run.home,
    timeoutMs: PATIENCE_MS,
  }).catch(() => undefined);
  if (ended?.code !== 0) run.warn('The rooms in auto.notify may not have been told. See: waybill ledger list');
}
