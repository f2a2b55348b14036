// Stricter tests than those for a named value, for a word that stands only near a name.
import { isKey, isScrambled, isStockPassword, looksRandom } from './look-alikes.js';

/** A mangled symbol, a piece of a JWT, a name in code, an algorithm, or a product and its version. */
const IDENTIFIER =
  /^_Z|^eyJ|[Tt]oken|TOKEN|[Ss]ecret|[Pp]assw|(?:[A-Z][a-z]{4,}\d*){3}|(?:SHA|Sha|sha|AES|Aes|RSA)-?\d{3}|Hmac|HMAC|^\w{1,12}(?:[.-]\w{1,10}){3,}$/;
const FILE_NAME = /\.(?:[a-z]{2,5}|[A-Z]{2,4})$/;
/** Ids that services hand out, and that are printed beside talk of tokens. */
const OBJECT_ID = /^(?:req|msg|toolu|call|resp|run|file|org|proj|user|acct|cus|sub|evt|price|prod|pi|chatcmpl)[_-]/;

/** Too random to be a name, and in both letter cases, as a hash is not. */
export function isGeneratedKey(value: string): boolean {
  const mixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /^[\w+/.~-]+=*$/.test(value);
  return mixed && isKey(value, 20) && !OBJECT_ID.test(value) && !IDENTIFIER.test(value) && !FILE_NAME.test(value);
}

/** Just as well a hash or an id, so only the wording can make it a key. */
export function isHexKey(value: string): boolean {
  return /^(?:[0-9a-f]{32,128}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i.test(value) && /[a-f]/i.test(value);
}

/** What else has such a symbol in it. */
const SYMBOL_EXPLAINED = [
  /@[\w-]+\.\w|\/.*[#?@]|@.*[/@]$|@.*\/|^pass(?:word)?@/, // an address
  /@[v^~]?\d{1,2}$/, // a package at a version
  /^[@#$%!]\w+$|^[@#]\S*[/.-]/, // a mention, a colour or a variable
  /^(?:[Bb]ug|PR|[Ii]ssue|gh|GH)#|#\d{5,}$|^\d+#.*-/, // an issue or a section
  /\$.*[A-Z][a-z]{3,}[A-Z]|\w\$\w?\d?$|\$.*\$|[_.-].*[*$]|[*$].*[_.-]/, // a name in code, or a pattern
  /%[sd]|&&|\*\*|!\.|\?\.|[()[\]{}\\<>;=]/, // a format or an operator
  /^\d+[*^][\w.]+$|^[a-z]\w*[*^](?:\d{1,3}|[a-z]\w*)$/, // arithmetic
  FILE_NAME,
];

/** A mention, an annotation, a channel or a condition. */
const MARKED_NAME = /^[@#!][\w-]+$|^\w+&&!?\w+$/;

/** How surely a word is a password, with nothing but itself to go by. */
export function passwordStrength(value: string): 'unmistakable' | 'likely' | undefined {
  if (value.length > 40 || !/[A-Za-z].*[A-Za-z]/.test(value) || isStockPassword(value)) return undefined;
  if (/[A-Z]/.test(value) && isScrambled(value) && !IDENTIFIER.test(value) && !OBJECT_ID.test(value))
    return /[!@#%^&*]/.test(value) && !MARKED_NAME.test(value) ? 'unmistakable' : 'likely';
  if (!/\d/.test(value)) return undefined;
  if (/[!@#$%^&*]/.test(value)) return SYMBOL_EXPLAINED.some((other) => other.test(value)) ? undefined : 'unmistakable';
  if (!/^[A-Za-z0-9]+$/.test(value) || !/[a-z]/.test(value) || IDENTIFIER.test(value)) return undefined;
  return /^[A-Za-z][a-z]{3,}\d{4,}$/.test(value) || (looksRandom(value) && !/^[0-9a-f]+$/.test(value))
    ? 'likely'
    : undefined;
}
