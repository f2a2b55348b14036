import type { Detector } from './detector.js';
import { isPassword, isPlaceholderOrReference } from './look-alikes.js';
import { isGeneratedKey, isHexKey, passwordStrength } from './strength.js';

/** Printable ASCII without quotes and angle brackets. */
const SIGN = '[!#-&(-;=?-_a-~]';
const CALLS =
  '\\.login|auth ?= ?|BasicAuth|getConnection|NetworkCredential|jwt\\.(?:sign|verify|encode|decode)|hmac\\.new|createHmac';

/** A variable, and then the rest of a login: `$PASSWORD@host` or `$USER:$PASSWORD`. */
const VARIABLE_FIRST = /^\$(?:[A-Z][A-Z\d_]+|[a-z_]{2,})(?:@[\w.$-]+|:\$\w+)$/;
/** What comes before an argument that says who, or for whom. */
const NAMES_A_PARTY = /(?:aud(?:ience)?|iss(?:uer)?|sub(?:ject)?|user(?:_?name)?)["']? ?[:=] ?$/i;

export function judgePassword(value: string): string | undefined {
  if (VARIABLE_FIRST.test(value)) return undefined;
  return isPassword(value, true) && !isPlaceholderOrReference(value) ? value : undefined;
}

/** Most arguments are names and addresses, so one must look like nothing but a secret. */
function judgeArguments(list: string): string | undefined {
  return Array.from(list.matchAll(/(["'])([^"']*)\1/g)).find(({ 0: quoted, 2: text = '', index }) => {
    // The first of several is the user.
    const isName = (index === 0 && list[quoted.length] === ',') || NAMES_A_PARTY.test(list.slice(0, index));
    const strength = passwordStrength(text);
    const isPasswordLike = isName ? strength === 'unmistakable' : strength;
    return (
      /^[!-~]{8,}$/.test(text) &&
      (isPasswordLike || isGeneratedKey(text) || (isHexKey(text) && !text.includes('-'))) &&
      !isPlaceholderOrReference(text)
    );
  })?.[2];
}

const commandPassword = (needs: RegExp, shape: string): Detector => ({
  id: 'command-password',
  needs,
  shape: new RegExp(shape, `g${needs.flags}`),
  judge: judgePassword,
});

/** Passwords known by their place in a command, a call or a connection string. */
export const IN_COMMANDS: readonly Detector[] = [
  commandPassword(
    /curl |mysql|mariadb|sshpass| login|redis-cli/,
    ` -(?:(?:u|-user)(?<=curl [^\\r\\n]{2,100}) ["']?[\\w.@-]{1,60}:|(?:p(?<=(?:mysql|mariadb|sshpass|(?:docker|podman|az) login)[^\\r\\n]{3,100})|a (?<=redis-cli[^\\r\\n]{4,100})) ?["']?)(?<value>${SIGN}{8}${SIGN}*)`,
  ),
  commandPassword(/IDENTIFIED /i, `IDENTIFIED (?:WITH \\w{1,40} )?BY ["'](?<value>${SIGN}{8,200})`),
  commandPassword(
    /-stdin|--with-token|sudo -S|chpasswd/,
    `echo (?:-n )?["']?(?:[\\w.-]{1,32}:(?=[^\\r\\n]{8,240}chpasswd))?(?<value>(?:(?!\\|)${SIGN}){8,200})(?=["']? ?\\|[^\\r\\n]{0,100}(?:--password-stdin|--with-token|sudo -S|chpasswd))`,
  ),
  commandPassword(
    /SecureString |-storepass |\/user:|sqlplus /,
    `(?:ConvertTo-SecureString ["']|-storepass | /user:\\S{1,60} |sqlplus (?:-\\w )?\\w{1,30}/)(?<value>(?:(?!@[\\w.-]{1,80}[:/])${SIGN}){8,200})`,
  ),
  // A line of .pgpass, and the address of Go's MySQL driver.
  commandPassword(
    /:5432:|@tcp\(/,
    `:(?:5432:[\\w*-]{1,60}:[\\w.-]{1,60}:|(?=${SIGN}{8,100}@tcp\\())(?<value>(?:(?!@tcp\\()${SIGN}){8,200})`,
  ),
  { id: 'call-password', shape: new RegExp(`(?:${CALLS})\\((?<value>[^\\r\\n]{10,200})`, 'g'), judge: judgeArguments },
];
