import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { BIN, scratchHome } from '../support/home.js';
import { signInService } from './sign-in-service.js';

/** A user whose google-docs target points at a stand-in, with the OAuth client's file at hand. */
export async function googleUser(target = {}) {
  const service = await signInService();
  const user = scratchHome({
    publish: { targets: { gdocs: { provider: 'google-docs', api_url: service.url, ...target } } },
  });
  user.write({ 'client.json': service.clientFile });

  /** Starts a login with its standard input left open, as a terminal leaves it. */
  async function startLogin(...flags) {
    const args = [BIN, 'login', 'google', '--client', 'client.json', '--no-browser', '--json', ...flags];
    const child = spawn(process.execPath, args, { cwd: user.dir, env: { ...user.env, WAYBILL_DEBUG: '1' } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = new Promise((resolve) => child.on('close', () => resolve(JSON.parse(output.stdout))));
    const address = await vi.waitUntil(() => /^(http\S+)\n/m.exec(output.stderr)?.[1], { timeout: 15_000 });
    return { child, output, ended, address };
  }

  async function login(...flags) {
    const { address, ended } = await startLogin(...flags);
    await fetch(address);
    return ended;
  }
  return { ...user, service, startLogin, login, loginFile: join(user.home, 'google-login.json') };
}
