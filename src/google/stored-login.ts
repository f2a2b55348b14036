import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { makeHomeFolder, type Run } from '../core/index.js';
import { writeAtomically } from '../system/index.js';
import { readJsonFile } from './json-file.js';
import { loginUnreadable } from './problems.js';
import { SCOPES } from './scopes.js';

/** No access token is kept, so using a login never writes. */
const storedLogin = z.object({
  format: z.literal(1),
  client_id: z.string(),
  client_secret: z.string(),
  refresh_token: z.string().check(z.minLength(1)),
  scopes: z.array(z.enum(SCOPES)),
  api_url: z.optional(z.string()),
});

export type StoredLogin = z.output<typeof storedLogin>;

export function loginFile({ home }: Run): string {
  return join(home, 'google-login.json');
}

export function readLogin(run: Run): StoredLogin | undefined {
  const path = loginFile(run);
  if (!existsSync(path)) return undefined;
  const { data: login } = storedLogin.safeParse(readJsonFile(path, loginUnreadable));
  if (!login) throw loginUnreadable(path);
  run.secrets.add(login.client_secret);
  run.secrets.add(login.refresh_token);
  return login;
}

export function storeLogin(run: Run, login: StoredLogin): void {
  makeHomeFolder(run);
  writeAtomically(loginFile(run), `${JSON.stringify(login, undefined, 2)}\n`, 0o600);
}
