import { errorCode, errorText, invalid, Problem } from '../core/index.js';

const runbook = 'sharing-a-ledger';

export function badServerUrl(url: string): Problem {
  return invalid(
    url.trim() === '' ? 'ledger.url is empty.' : 'ledger.url is not a PostgreSQL address.',
    'Write it as postgres://USER@HOST:5432/DATABASE, with any password percent-encoded. To keep the ledger on this machine: waybill config unset ledger.url',
  );
}

export function serverUnusable(address: string, cause: unknown): Problem {
  return new Problem({
    status: 'failed',
    ofRecords: true,
    message: `The shared ledger at ${address} cannot be used: ${errorText(cause) || errorCode(cause)}.`,
    next: 'Check that the server is up and that ledger.url is right, then run the command again. Nothing is sent or published without it.',
    runbook,
    cause,
  });
}

export function serverTooNew(address: string, format: number, known: number): Problem {
  return new Problem({
    status: 'failed',
    ofRecords: true,
    message: `The shared ledger at ${address} has format ${format}, and this waybill knows formats up to ${known}. It was left untouched.`,
    next: 'Upgrade waybill to the version that wrote it, or a newer one.',
    runbook: 'ledger-unreadable',
  });
}

export function busyElsewhere(name: string, waitMs: number): Problem {
  return new Problem({
    status: 'failed',
    message: `Another machine has been busy with ${name} for over ${Math.round(waitMs / 1000)} s.`,
    next: 'Run the command again when that one has ended.',
  });
}

export function notMovedYet(address: string): Problem {
  return new Problem({
    status: 'invalid',
    message: `This machine has sends or publications that the shared ledger at ${address} does not know of yet.`,
    next: 'Copy them over first: waybill ledger move',
    runbook,
  });
}

export function recordsAreAt(address: string, instead: string | undefined): Problem {
  const now = instead ? `${instead} holds another ledger or none` : 'ledger.url is not set';
  return new Problem({
    status: 'invalid',
    message: `What this machine sent and published is recorded at ${address}, and ${now}. Going on could send things twice.`,
    next: 'Point ledger.url at that ledger again. To stop using it, then run: waybill ledger move --back\nIf it is lost for good: waybill ledger move --abandon',
    runbook,
  });
}

export function unreadableEntry(file: string): string {
  return `The ledger entry ${file} cannot be read, so it is left out. It records no delivery, and can be deleted.`;
}
