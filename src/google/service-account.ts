import { createPrivateKey } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Run, resolvePath } from '../core/index.js';
import type { ServiceAccount } from './client.js';
import { readJsonFile } from './json-file.js';
import { notAServiceAccount } from './problems.js';

/** Other kinds of credential file are refused: they can name a program to run or an address to ask. */
export function readServiceAccount(run: Run, named: string): ServiceAccount {
  // The key's text in place of its path is a common slip, and a message would quote it.
  if (/[{\n]/.test(named)) throw notAServiceAccount('no file but a text', "may be the key's content");
  const from = run.env.GOOGLE_APPLICATION_CREDENTIALS ? run.cwd : dirname(run.settingsFile);
  const path = resolvePath(from, named, run.env);
  if (!existsSync(path)) {
    const shown = named.length > 512 ? 'a very long path' : path;
    throw notAServiceAccount(shown, 'does not exist');
  }
  const { type, client_email, private_key, installed, web } = readJsonFile(path, notAServiceAccount);
  if (installed || web) throw notAServiceAccount(path, 'is an OAuth client, not a service account');
  if (type !== 'service_account') throw notAServiceAccount(path, 'is not a JSON file of type service_account');
  if (typeof client_email !== 'string' || !client_email || typeof private_key !== 'string' || !isRsaKey(private_key)) {
    throw notAServiceAccount(path, 'lacks a client_email or a usable private_key');
  }
  run.secrets.add(private_key);
  return { client_email, private_key };
}

function isRsaKey(key: string): boolean {
  try {
    return createPrivateKey(key).asymmetricKeyType === 'rsa';
  } catch {
    return false;
  }
}
