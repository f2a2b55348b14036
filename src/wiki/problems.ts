import { errorCode, errorText, invalid, Problem } from '../core/index.js';

export function badPort(): Problem {
  return invalid('--port must be a whole number from 0 to 65535.', 'For example: waybill wiki serve --port 4180');
}

export function cannotListen(host: string, port: number, cause: unknown): Problem {
  const taken = errorCode(cause) === 'EADDRINUSE';
  return new Problem({
    status: 'failed',
    message: `The wiki cannot listen on port ${port} of ${host}: ${taken ? 'it is in use' : errorText(cause)}.`,
    next: taken
      ? 'Stop what listens there, or choose another: waybill wiki serve --port 0'
      : 'Check --host and --port.',
    cause,
  });
}

export function notProved(fault: string): Problem {
  return new Problem({
    status: 'failed',
    message: `The page failed its check: ${fault}.`,
    next: 'Stop waybill wiki serve until this is explained, and restore wiki.db from a copy if it was changed by hand.',
  });
}
