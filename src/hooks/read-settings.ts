import { registeredFolder } from '../backup/index.js';
import {
  checkSettings,
  loadSettings,
  makeHomeFolder,
  type Places,
  Redactor,
  type Settings,
  toProblem,
} from '../core/index.js';
import { guardSettingsOf } from '../guards/index.js';
import { memoryFolders } from '../memory/index.js';
import { settle, statOf, writeAtomically } from '../system/index.js';
import type { CachedSettings, HookSettings } from './settings.js';

export async function readAndCache(
  places: Places,
  file: string,
  stamp: string,
  last: CachedSettings | undefined,
): Promise<CachedSettings> {
  settle(statOf(places.settingsFile));
  const source = { ...places, secrets: new Redactor() };
  let cached: CachedSettings;
  try {
    cached = { stamp, settings: neededOf(places, await loadSettings(source)) };
  } catch (error) {
    const settings = { ...neededOf(places, await checkSettings({}, source)), ...last?.settings };
    cached = { stamp, settings, fault: source.secrets.text(toProblem(error).message) };
  }
  try {
    makeHomeFolder(places, 'hooks');
    writeAtomically(file, JSON.stringify(cached), 0o600);
  } catch {
    // In a home that cannot be written the guards still work, only more slowly.
  }
  return cached;
}

/** The round trip reads every value, so a variable that is not set shows here and not in the middle of a guard. */
function neededOf(places: Places, settings: Settings): HookSettings {
  return JSON.parse(
    JSON.stringify({
      ...guardSettingsOf(settings),
      deliver: settings.deliver,
      context: settings.context,
      images: imagesOf(settings),
      memory: memoryFolders(places, settings.memory),
      backedUp: settings.backup.repos.map((repository) => registeredFolder(places, repository)),
    }),
  );
}

/** A variable that is not set here switches off one warning, and must not cost the guards their settings. */
function imagesOf({ images }: Settings): HookSettings['images'] {
  const threshold = (key: 'warn_count' | 'warn_megabytes'): number => {
    try {
      return images[key];
    } catch {
      return 0;
    }
  };
  return {
    describes: images.describer.length > 0,
    warnCount: threshold('warn_count'),
    warnMegabytes: threshold('warn_megabytes'),
  };
}
