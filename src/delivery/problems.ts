import { Problem } from '../core/index.js';

export function waitsForPerson(approval: string, reason: string): Problem {
  return new Problem({
    status: 'needs_approval',
    approval,
    message: reason,
    next: `Ask a person to run this at a terminal, then repeat the command: waybill approve ${approval}`,
  });
}
