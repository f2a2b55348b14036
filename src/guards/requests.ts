import type { Environment } from '../api/index.js';
import { hostOf, isLocal } from './address.js';
import { hasOption, type Options, optionValue, readOptions, type ShellCommand } from './shell/index.js';

export interface WebRequest {
  command: ShellCommand;
  options: Options;
  address: string;
  /** Undefined if a variable stands in its place. */
  host?: string;
  /** Whether it has a body, or a method that changes something. */
  writes: boolean;
}

const CURL_BODY =
  '-d -F -T --data --data-ascii --data-binary --data-raw --data-urlencode --json --form --form-string --upload-file';
const CURL_VALUED = `${CURL_BODY} -A -b -c -C -D -e -E -H -K -m -o -r -u -U -w -x -X -y -Y -z --url --header --request --output --output-dir --user --user-agent --referer --cookie --cookie-jar --config --proxy --resolve --connect-to --write-out --dump-header --max-time --connect-timeout --retry --retry-delay --rate --limit-rate --cacert --cert --key --unix-socket --url-query --oauth2-bearer`;
const WGET_BODY = '--post-data --post-file --body-data --body-file';
const WGET_VALUED = `${WGET_BODY} -a -A -B -D -e -i -I -l -n -o -O -P -Q -R -t -T -U -w -X --method --header --wait --output-document --directory-prefix --user-agent --referer --level --timeout --tries --domains`;

/** What `curl` and `wget` would ask of other machines. With `env`, a variable that starts an address is filled in. */
export function requestsIn(commands: ShellCommand[], env: Environment = {}): WebRequest[] {
  return commands.flatMap((command) => {
    const isCurl = command.name === 'curl';
    if (!isCurl && command.name !== 'wget') return [];
    const options = readOptions(command.args, isCurl ? CURL_VALUED : WGET_VALUED);
    if (hasOption(options, '--unix-socket')) return [];
    const method = optionValue(options, isCurl ? '-X --request' : '--method');
    const hasBody = isCurl
      ? hasOption(options, CURL_BODY) && !hasOption(options, '-G --get')
      : hasOption(options, WGET_BODY);
    const writes = method ? /^(?:POST|PUT|PATCH|DELETE)$/i.test(method) || (hasBody && method[0] === '$') : hasBody;
    return addressesIn(options).flatMap((address) => {
      const host = hostOf(command.remote ? address : filledIn(address, env));
      return isLocal(host) ? [] : { command, options, address, host, writes };
    });
  });
}

export function filledIn(address: string, env: Environment): string {
  // The second form has a default: ${API:-http://localhost:8080}
  return address.replace(/^\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/, (written, bare, braced, fallback) => {
    const value = env[bare ?? braced];
    return typeof value === 'string' ? value : (fallback ?? written);
  });
}

function addressesIn({ flags, operands }: Options): string[] {
  const given = operands.concat(flags.flatMap(([name, value]) => (name === '--url' ? value : [])));
  // Beside a full address, a bare word is more likely the value of an option that is not listed above.
  const full = given.filter((word) => /^(?:\$|[a-z]+:\/\/)/i.test(word));
  return full.length > 0 ? full : given.slice(-1);
}
