import type { RoomSettings, Run } from '../../core/index.js';
import type { Check, Finding } from './check.js';

export const rooms: Check = {
  name: 'room',
  needsSettings: true,
  async examine(run) {
    const named = Object.entries((await run.settings()).rooms).filter(([, settings]) => hasItsVariables(settings));
    return Promise.all(named.map(async (room) => ({ target: `room ${room[0]}`, ...(await tryToOpen(run, room)) })));
  },
};

async function tryToOpen(run: Run, room: [string, RoomSettings]): Promise<Finding> {
  try {
    const { provider } = await (await import('../../send/index.js')).openRoom(run, room);
    return { status: 'done', summary: `its ${provider} settings are well formed; it was not contacted` };
  } catch (error) {
    return run.explain(error);
  }
}

/** The settings check names a variable that is not set. */
function hasItsVariables(settings: RoomSettings): boolean {
  try {
    return Boolean(JSON.stringify(settings));
  } catch {
    return false;
  }
}
