import { statSync } from 'node:fs';
import { envFileOf, loadSettings, type Run, readEnvText, readSettingsText, type Settings } from '../core/index.js';

/** File times are coarse, so for this long a second change could leave them as they are. */
const SETTLING_MS = 2000;

/**
 * Gives what `build` makes of the settings as they are at this moment, at the cost of a `stat` while they rest.
 * `isWhole` is false for an empty or changing file, which may be an editor half-way through saving.
 */
export function followSettings<Built>(
  run: Run,
  build: (settings: Settings, isWhole: boolean) => Built,
): () => Promise<Built> {
  let known: { text: string; built: Promise<Built> } | undefined;
  let restingStamp: string | undefined;
  const readTexts = (): string => `${readSettingsText(run)}\0${readEnvText(run)}`;

  async function load(text: string): Promise<Built> {
    try {
      const settings = await loadSettings(run);
      return build(settings, text === readTexts() && !/^\s*\0/.test(text));
    } catch (error) {
      // The cause may pass without the file changing.
      if (known?.text === text) known = undefined;
      throw error;
    }
  }

  return async () => {
    const stats = [run.settingsFile, envFileOf(run)].map((path) => statSync(path, { throwIfNoEntry: false }));
    const stamp = stats.map((stat) => stat && [stat.ino, stat.size, stat.mtimeMs, stat.ctimeMs]).join();
    if (known && stamp === restingStamp) return known.built;
    const resting = stats.every((stat) => !stat || Date.now() - stat.ctimeMs > SETTLING_MS);
    const text = readTexts();
    restingStamp = resting ? stamp : undefined;
    if (known?.text !== text) known = { text, built: load(text) };
    return known.built;
  };
}
