import type { Context, Detector } from './detector.js';
import { isPlaceholderOrReference } from './look-alikes.js';
import { NOT_A_SECRET_NAME } from './named.js';
import { isGeneratedKey, isHexKey, passwordStrength } from './strength.js';

// People word things in more ways than can be listed. So this rule asks little of the wording, and much of the value.

const PASSWORD =
  'pass(?:word|wd|phrase|code)|(?:require|store|key)pass|(?<![a-z])(?:(?<![\\d@*])(?:pw|p/w)(?![a-z_])|(?:pass|pwd)(?= =| ?[은는]| is )|pass(?<=user ?/ ?pass))|비밀 ?번호|비번|암호(?!화)|패스워드|패스 ?코드';
const KEY =
  'secret(?!ar)|token(?!i[sz])|credential|(?:api|access|auth|app|license|signing|master|hmac|encryption)[_-]?key|(?<=[a-z] )key(?= ?[:(),.\\r\\n]|$| (?:is|was|for|to|here|when|\\d))|(?<![a-z])pat(?![a-z])|토큰|시크릿|인증 ?(?:값|정보)|키(?=[^가-힣]|[는가를도로값야입예])';
/** These tell only of a value that could hardly be anything but a password. */
const ACCOUNT =
  '(?<![a-z])(?:(?:log|sign)(?:ged|ed)?[ -]?in|creds|auth(?= ?[=:])|wi-?fi|admin|root)(?![a-z])|계정|로그인|접속|와이파이|압축 ?(?:풀|해제)';
const NAMES = new RegExp(`(?<password>${PASSWORD})|(?<key>${KEY})|${ACCOUNT}`, 'gi');
/** A label that makes the value something else, when it stands nearer than the secret's name. */
const OTHER_LABEL =
  /(?<![a-z])(?:[ks]?ids?|uuid|guid|sha\d*|md5|hash(?:e[sd])?|commit(?:s|ted)?(?<!not commit)|rev|tag|name|user(?:name)?|ssid|file|path|ref|iv|tx)(?![a-z])|digest|checksum|fingerprint|integrity|signature|version|public|salt|nonce|etag|trace|request|address|ticket|branch|example|e\.g\.|encoded|ssh-|커밋|해시|아이디|지문|버전|공개|요청|주소|파일|문서|예시|예:/i;
/** The end of a gap that gives the value to the name, as no mere mention does. */
const GIVES = /(?:[:=：→>]|\b(?:is|was|be|to|now|use|using|with|it's)|(?:^|[번호키값] ?)[은는])[\s*"'`]*$/i;
/** Words around a value that make it a place, such as a commit or a document. */
const PLACE_BEFORE = /\b(?:in|at|from|by|on|see|since|under) (?:\w+ )?["'`]?$/;
const PLACE_AFTER = /^["'`]? ?(?:에서|에 |참고|참조)/;
/** The rest of a line. If that is short or ends in a colon, also the marks that open the next. */
const REACH = /^[^\r\n]*$|^(?:[^\r\n"]{0,16}|[^\r\n]*:)[\r\n][\s>*$"'`-]*(?:(?<=```)\w*\s+)?$/;
/** In a chat log, the next message is the answer. A program's log, whose times have seconds, has no such thread. */
const NEXT_MESSAGE =
  /^[^\r\n]*[\r\n]{1,2}(?:\[[^\]\r\n]{1,20}\] ?)?\[(?:오[전후] )?\d\d?:\d\d(?!:\d\d[\d.,]*\])[^\]\r\n]{0,6}\] (?:[\w가-힣]{1,12}: )?$/;
const CODE_GAP = /[;{}\0\uFFFD]|=>|",\s*"\w+" ?:|\)[.,]|[^\s\w가-힣]{5}/;
const NAMED_AFTER = new RegExp(
  `^["'\`*]{0,2}[,;]? {0,4}(?:is |as |(?:이게|이거|이걸로|으?로|[이가은는을를]) |<-+|←|#|//|\\(|[-–—] ) ?(?<gap>(?:[\\w'가-힣-]{1,15} ){0,3}?)(?:(?<password>${PASSWORD})|(?<key>${KEY})|로그인|접속)(?![a-z_]| (?!for|of|to|and|when|in|on|if)[a-z])`,
  'i',
);
const LONGEST_GAP = 70;
const LOOK_BACK = 110;

type Kind = 'password' | 'key' | 'account';

function kindOf({ groups }: RegExpMatchArray): Kind {
  return groups?.password ? 'password' : groups?.key ? 'key' : 'account';
}

function fits(value: string, kind: Kind, given: boolean): boolean {
  if (kind === 'account') return passwordStrength(value) === 'unmistakable';
  if (isGeneratedKey(value) || (isHexKey(value) && (given || !/^\w{40}$|-/.test(value)))) return true;
  const strength = kind === 'password' && passwordStrength(value);
  return strength === 'unmistakable' || (given && strength === 'likely');
}

/** The value is on the name's line, or opens one of the next. */
function isWithinReach(gap: string): boolean {
  return (
    gap.length <= LONGEST_GAP &&
    (NEXT_MESSAGE.test(gap) || (REACH.test(gap) && !CODE_GAP.test(gap.replace(/```/g, ''))))
  );
}

function namedBefore(value: string, before: string, after: string): boolean {
  const isPlace = PLACE_BEFORE.test(before) || PLACE_AFTER.test(after);
  return [...before.matchAll(NAMES)].some((name) => {
    const gap = before.slice(name.index + name[0].length);
    if (!isWithinReach(gap) || NOT_A_SECRET_NAME.test(before.slice(0, name.index))) return false;
    const kind = kindOf(name);
    // Beside a user's name stands the password, so there a label rules out nothing.
    const labelled =
      (isPlace || OTHER_LABEL.test(gap.replace(/([a-z])([A-Z])/g, '$1 $2'))) &&
      passwordStrength(value) !== 'unmistakable';
    const isGiven = GIVES.test(gap) || NEXT_MESSAGE.test(gap) || (kind === 'password' && /^[ \t(]{1,2}$/.test(gap));
    return !labelled && fits(value, kind, isGiven);
  });
}

function namedAfter(value: string, after: string): boolean {
  const name = NAMED_AFTER.exec(after);
  const gap = name?.groups?.gap ?? '';
  return name !== null && !NOT_A_SECRET_NAME.test(gap) && !OTHER_LABEL.test(gap) && fits(value, kindOf(name), true);
}

function judge(value: string, { place }: Context): string | undefined {
  if (!place || !fits(value, 'password', true)) return undefined;
  const { text, index } = place;
  const before = text.slice(Math.max(0, index - LOOK_BACK), index);
  const after = text.slice(index + value.length, index + value.length + LONGEST_GAP);
  const isNamed = namedBefore(value, before, after) || namedAfter(value, after);
  return isNamed && !isPlaceholderOrReference(value) ? value : undefined;
}

const CHARACTER = '[\\w!@#$%^&*?+/~.-]';

const TELLING = '[\\d!@#%^&]';

/** A word with digits or signs that looks like nothing but a secret, near a word for one. */
export const NEARBY: Detector = {
  id: 'nearby-secret',
  near: {
    word: new RegExp(`${TELLING}${CHARACTER}*(?<=(${CHARACTER}*${CHARACTER.repeat(8)}))`, 'g'),
    // A piece of every name above. Plain words are four times quicker to look for.
    cue: /pass|p\/?w|secret|token|key|cred|pat(?![a-z])|(?:log|sign)(?:ged|ed)?[ -]?in|auth ?[=:]|wi-?fi|admin|root|비밀|비번|암호|패스|토큰|시크릿|인증|키|계정|로그인|접속|와이파이|압축/gi,
  },
  shape: new RegExp(
    `(?<!\\w)(?<=^|[\\s"'\`(:=,|>：→“‘가-힣]|[\\s:]\\*\\*)(?=${CHARACTER}{0,40}${TELLING})(?<value>[\\w!@#$%^&+]${CHARACTER}{6}${CHARACTER}*?[\\w!@#$%^&*?+/~-]={0,2})(?=(?:\\*\\*)?(?:[.,;]?(?:[\\s"'\`)|<”’\\0가-힣\\uFFFD]|$)|,|\\([가-힣]))`,
    'g',
  ),
  judge,
};
