import { accessSync, constants, mkdtempSync, rmSync, statSync } from 'node:fs';
import { constants as osConstants, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { errorText, Problem, type Run, resolvePath } from '../core/index.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const MAC_PLACES = ['/Applications', '~/Applications'].flatMap((folder) =>
  ['Google Chrome', 'Chromium'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
);
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const LAUNCH_MS = 60_000;
// With background networking off, Chromium still asks Google for accounts and components. These lead it nowhere.
const NO_CALLS_HOME = [
  '--gaia-url=https://nowhere.invalid:1',
  '--component-updater=url-source=https://nowhere.invalid:1',
  '--host-resolver-rules=MAP nowhere.invalid ~NOTFOUND',
];
/** The address bar's pop-ups are web pages, which even a headless window loads. That is a third of the start's work. */
const UNSEEN_FEATURES = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup';
/** Chromium reads only the last --disable-features, so ours repeats Playwright's. A test keeps the two in step. */
const PLAYWRIGHT_DISABLES = `AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,\
HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,\
ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,OptimizationHints,\
NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,msForceBrowserSignIn,\
msEdgeUpdateLaunchServicesPreferredVersion`;

/** Starts the user's own browser, headless and with an empty profile. It ends with the run, or with the process. */
export async function launchBrowser(run: Run): Promise<Browser> {
  const executablePath = findBrowser(run);
  const { chromium } = await import('playwright-core');
  // Chromium keeps sockets and crash reports outside its profile, and leaves them there when it is killed.
  const scratch = mkdtempSync(join(tmpdir(), 'waybill-'));
  const sweep = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  const interrupted = (signal: (typeof INTERRUPTS)[number]): void => {
    // On exit Playwright kills the browser and removes its profile. A host program's own handler decides for itself.
    if (!process.listeners(signal).every((listener) => 'sweep' in listener)) return;
    process.once('exit', sweep).exit(128 + osConstants.signals[signal]);
  };
  const listener = Object.assign(interrupted, { sweep });
  for (const signal of INTERRUPTS) process.on(signal, listener);
  process.on('exit', sweep);
  run.onEnd(() => {
    for (const signal of INTERRUPTS) process.off(signal, listener);
    process.off('exit', sweep);
    sweep();
  });
  const browser = await chromium
    .launch({
      executablePath,
      // Chromium refuses to start as root with its sandbox on.
      chromiumSandbox: process.getuid?.() !== 0,
      env: { ...run.env, TMPDIR: scratch, CHROME_CONFIG_HOME: scratch },
      args: [...NO_CALLS_HOME, `--disable-features=${PLAYWRIGHT_DISABLES},${UNSEEN_FEATURES}`],
      timeout: LAUNCH_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((error) => Promise.reject(notStarted(executablePath, error)));
  run.onEnd(() => browser.close());
  return browser;
}

function findBrowser({ env, cwd }: Run): string {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name));
  const named = env.WAYBILL_BROWSER;
  const places = named ? (/[/\\]/.test(named) ? [named] : onPath(named)) : [...NAMES.flatMap(onPath), ...MAC_PLACES];
  const found = places.map((place) => resolvePath(cwd, place, env)).find(isProgram);
  if (found) return found;
  throw new Problem({
    status: 'unknown',
    message: named ? `WAYBILL_BROWSER is ${named}, which is not a program.` : 'No Chromium or Chrome was found.',
    next: 'Install one (apt install chromium, or brew install --cask google-chrome), or set WAYBILL_BROWSER to its program.',
  });
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function notStarted(program: string, cause: unknown): Problem {
  const log = errorText(cause);
  if (/sandboxing failed|No usable sandbox|SUID sandbox|Failed to move to new namespace/i.test(log)) {
    return new Problem({
      status: 'unknown',
      message: `This system does not let ${program} start its sandbox, and pages are not opened without one.`,
      next: 'Install the sandbox helper (apt install chromium-sandbox) or Google Chrome, or allow user namespaces.',
      cause,
    });
  }
  return new Problem({
    status: 'unknown',
    message: `${program} did not start: ${/\[err\] (.+)/.exec(log)?.[1] ?? log.split('\n')[0]}`,
    next: 'Check that it runs, or set WAYBILL_BROWSER to another Chromium or Chrome.',
    cause,
  });
}
