import { expect, onTestFinished } from 'vitest';
import { serve } from '../../support/server.js';
import { SETTINGS, team } from '../../wiki/team.js';
import { startDrive } from './server.js';

/** A team whose documents go to that Drive. `prepare(drive)` may give further settings of the target. */
export async function teamOnDrive(prepare = () => ({})) {
  const drive = await startDrive(serve);
  onTestFinished(() => expect(drive.surprises).toEqual([]));
  const settings = {
    ...SETTINGS,
    publish: { to: ['gdocs'], targets: { gdocs: { provider: 'google-docs', api_url: drive.url, ...prepare(drive) } } },
  };
  const home = team(settings);
  home.env.GOOGLE_ACCESS_TOKEN = drive.token;
  function publishText(text, options = {}) {
    home.write({ 'plan.md': text });
    drive.calls.length = 0;
    drive.writes.length = 0;
    return home.publish('plan.md', options);
  }
  return { ...home, drive, settings, publishText };
}
