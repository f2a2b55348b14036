import { invalid, type Problem } from '../core/index.js';

export function notOneJob(): Problem {
  return invalid('Give either paths to scan, or --allow, or --disallow.', 'To scan the current folder: waybill scan .');
}

export function noSuchPath(path: string): Problem {
  return invalid(`There is no file or folder at ${JSON.stringify(path)}.`, 'Check the path, then scan again.');
}

/** What was given is not repeated: it may be the secret itself. */
export function notAFingerprint(): Problem {
  return invalid(
    'That is not a fingerprint, which is 16 of the characters 0-9 and a-f.',
    'Copy it from the finding: waybill scan FILE',
  );
}
