import { existsSync, rmSync } from 'node:fs';
import type { GoogleLoginItem, LogoutGoogleOptions, Receipt } from '../api/index.js';
import { errorText, type Run, runCommand } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { GoogleUnreachable, loginFile, overridingVariable, readLogin, revoke } from '../google/index.js';

export function logoutGoogle(options: LogoutGoogleOptions = {}): Promise<Receipt<GoogleLoginItem>> {
  return runCommand('logout google', options, async (run) => ({
    items: [{ target: 'google', ...(await logOut(run)) }],
  }));
}

async function logOut(run: Run): Promise<GoogleLoginItem> {
  const variable = overridingVariable(run);
  if (variable) run.warn(`${variable} is set, and gives access to Google until you unset it.`);
  const path = loginFile(run);
  if (!existsSync(path)) return { status: 'unchanged', summary: 'no login is stored' };

  const plan = `revoke the login and delete ${path}`;
  await passGate(run, { action: 'logout', alwaysGated: true, digest: path, summary: `google: ${plan}` });
  if (run.dryRun) return { status: 'planned', summary: plan };

  const result = await revokeStored(run);
  rmSync(path, { force: true });
  return result;
}

async function revokeStored(run: Run): Promise<GoogleLoginItem> {
  try {
    const login = readLogin(run);
    if (login) await revoke(run, login);
    return { status: 'done', confirmed: 'accepted', summary: 'the login is revoked at Google and deleted here' };
  } catch (error) {
    const unsure = error instanceof GoogleUnreachable;
    return {
      status: unsure ? 'unknown' : 'failed',
      message: `The login is deleted here, but ${unsure ? 'may not be' : 'was not'} revoked. ${errorText(error)}`,
      next: 'Remove the app at https://myaccount.google.com/connections',
    };
  }
}
