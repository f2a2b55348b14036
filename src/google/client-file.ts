import { type Run, resolvePath } from '../core/index.js';
import type { ClientIdentity } from './client.js';
import { readJsonFile } from './json-file.js';
import { notADesktopClient } from './problems.js';

/** Only the id and the secret are taken: the addresses in the file are never used. */
export function readClientFile(run: Run, named: string): ClientIdentity {
  if (named.trimStart().startsWith('{')) throw notADesktopClient('--client', "is a file's content, not its path");
  const path = resolvePath(run.cwd, named, run.env);
  const { type, web, installed } = readJsonFile(path, notADesktopClient);
  if (type === 'service_account') {
    throw notADesktopClient(
      path,
      "is a service account's key, which needs no login: name it in GOOGLE_APPLICATION_CREDENTIALS",
    );
  }
  if (web) throw notADesktopClient(path, 'is a client of type Web application');
  const { client_id, client_secret } = (installed ?? {}) as Record<string, unknown>;
  if (typeof client_id !== 'string' || typeof client_secret !== 'string' || !client_id || !client_secret) {
    throw notADesktopClient(path, "is not an OAuth client's JSON file with its id and secret");
  }
  run.secrets.add(client_secret);
  return { client_id, client_secret };
}
