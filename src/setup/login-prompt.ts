import { spawn } from 'node:child_process';
import type { Environment, LoginGoogleOptions } from '../api/index.js';
import type { Run } from '../core/index.js';

/** Shows the consent page's address, opens it where there is a browser, and listens for a pasted answer. */
export function promptFor(
  run: Run,
  options: LoginGoogleOptions,
  address: string,
  offer: (pasted: string) => boolean,
): void {
  options.onAddress?.(address);
  const opener = options.browser === false ? undefined : openerFor(run.env);
  if (opener) {
    spawn(opener, [address], { env: run.env, stdio: 'ignore', detached: true })
      .on('error', () => options.onHint?.(`${opener} could not be started. Open the address yourself.`))
      .unref();
  }
  // Input that ends or breaks leaves the browser's own way back.
  readPasted(options, offer).catch(() => undefined);
}

async function readPasted({ input, onHint }: LoginGoogleOptions, offer: (pasted: string) => boolean): Promise<void> {
  for await (const line of input ?? []) {
    if (offer(line)) return;
    if (line.trim())
      onHint?.('That is not the answer to this sign-in. Paste the whole address, from http://127.0.0.1 on.');
  }
}

function openerFor(env: Environment): string | undefined {
  if (env.BROWSER) return env.BROWSER;
  if (env.SSH_CONNECTION) return undefined;
  if (process.platform === 'darwin') return 'open';
  if (env.WSL_DISTRO_NAME) return 'wslview';
  return env.DISPLAY || env.WAYLAND_DISPLAY ? 'xdg-open' : undefined;
}
