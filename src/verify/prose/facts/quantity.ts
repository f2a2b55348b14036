import { type Meaning, nounsAt } from './fact.js';
import { SMALLER, unitOf } from './units.js';

const SENSES: [NonNullable<Meaning['sense']>, RegExp, RegExp][] = [
  [
    'up',
    /^(?:[이가나]|가량)?\s?(?:더\s?(?:[쓰씁썼쓴들든듭]|걸[리린렸립])|(?:더\s)?(?:많|증가|상승|인상|성장|늘|올[라랐렸려]|오[르른]|높)|increase|higher|more\b)/,
    /(?:\b(?:up|rose|grew|increased)(?: by)? |[+▲])$/,
  ],
  [
    'down',
    /^(?:[이가나]|가량)?\s?(?:덜\s|(?:더\s)?(?:적[게었다은]|감소|하락|인하|절감|단축|줄[어었였여이인고]|내[려렸린]|떨어|낮)|decrease|lower|less\b|fewer)/,
    /\b(?:down|fell|dropped|decreased)(?: by)? $/,
  ],
  ['over', /^[을를]?\s?(?:이상|초과|넘(?!지))/, /(?:최소|at least|more than) $/],
  ['under', /^\s?(?:이하|미만|이내)/, /(?:최대|at most|less than) $/],
];
const LABEL = /([가-힣A-Za-z]{2,})[:\s]+(?:(?:약|총|모두)\s)?$/;

/** The figure that starts with `match` and takes `length` characters, with what the words around it say of it. */
export function quantity(
  { index, input }: RegExpExecArray,
  length: number,
  digits: string,
  writtenUnit: string,
): Meaning {
  const unit = writtenUnit.split('/').map(unitOf).join('/');
  // Without a unit, 3.10 may be a version and 007 a code.
  const value = unit && digits.length < 16 ? digits.replace(/[\d.]+/, (number) => String(Number(number))) : digits;
  const before = input.slice(Math.max(0, index - 24), index);
  const after = input.slice(index + length, index + length + 12);
  const sense = SENSES.find(([, following, leading]) => following.test(after) || leading.test(before))?.[0];
  const key = `${value} ${unit}`;
  const equals = sense === 'down' ? [`-${key}`] : [];
  const [factor, smaller] = (Object.hasOwn(SMALLER, unit) && SMALLER[unit]) || [];
  if (unit === '년' && /^\d{4}$/.test(value)) equals.push(`${value} `);
  else if (factor) equals.push(`${Number((Number(value) * factor).toPrecision(15))} ${smaller}`);
  const word = LABEL.exec(before)?.[1];
  const label = word && (nounsAt(word, 0).find((noun) => noun.length > 1) ?? word.toLowerCase());
  return { kind: 'figure', key, length, unit, sense, equals, label };
}
