// Apart from the other problems, so that a command which only passes the gate does not load the screen.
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
