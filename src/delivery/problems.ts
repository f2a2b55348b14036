import { Problem } from '../core/index.js';
import { allowCommand, type Flagged, flagReason } from '../screen/index.js';

export function mayNotLeave(flagged: Flagged): Problem {
  return new Problem({
    status: 'invalid',
    message: `${flagged.name}: ${flagReason(flagged)}. Nothing left this machine.`,
    next:
      flagged.findings.length > 0
        ? `Take the secret out, then run the command again. If it is no secret: ${allowCommand(flagged.findings)}`
        : 'Leave that file out, or save it in another form.',
    runbook: 'file-held',
  });
}

export function waitsForPerson(approval: string, reason: string): Problem {
  return new Problem({
    status: 'needs_approval',
    approval,
    message: reason,
    next: `Ask a person to run this at a terminal, then repeat the command: waybill approve ${approval}`,
  });
}
