import type { Explanation } from '../../api/index.js';
import { invalid, Problem } from '../../core/index.js';

export const CHECK_ACCESS = "Check the key in --header, and that the address is the API's root, such as …/rest/v1";

export function nothingToCheck(): Problem {
  return invalid('There is nothing to check.', 'Give --table NAME, --table NAME=ROWS or --hidden NAME.');
}

export function badTable(flag: string, given: string): Problem {
  const form = flag === '--table' ? 'NAME, or NAME=ROWS with a whole number' : 'NAME alone';
  return invalid(`${flag} ${given} cannot be used.`, `Give ${flag} a table's ${form}.`);
}

export function bothWays(name: string): Problem {
  return invalid(`${name} is given as both --table and --hidden.`, 'Check each role in a command of its own.');
}

export function hasQuery(): Problem {
  return invalid(
    'The address has a query, which the API would read as a filter.',
    "Give the API's root alone, and a key as --header 'apikey: ${KEY}'",
  );
}

export function leavesOrigin(to: string): Problem {
  return new Problem({
    status: 'unknown',
    message: `The API redirects to ${to}, and headers are sent to no other origin.`,
    next: 'If that is the API, give its address.',
  });
}

export function columnsUnknown(said: string, hasOwner: boolean): Explanation {
  return {
    message: `Reading every column is refused with ${said}, but single ones may be open, and the API does not list them.`,
    next: hasOwner
      ? 'Check --owner-header: it sees neither a row of this table nor its description.'
      : 'Give --owner-header with a key that sees the table.',
  };
}
