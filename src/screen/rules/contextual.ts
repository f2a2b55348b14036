import { COLUMN } from './column.js';
import { IN_COMMANDS, judgePassword } from './commands.js';
import type { Context, Detector } from './detector.js';
import { isKey, isPlaceholder, isReference, isStockPassword } from './look-alikes.js';
import { NAMED } from './named.js';
import { NEARBY } from './nearby.js';

function judgeAuthorization(value: string, { groups }: Context): string | undefined {
  const pair = groups.basic && /^[ -9;-~]*:([ -~]*)$/.exec(Buffer.from(value, 'base64').toString());
  if (groups.basic && value.includes('--')) return undefined;
  const fits = pair ? isUrlPassword(pair[1] ?? '') : isKey(value) && !isReference(value);
  return fits && !isPlaceholder(value) ? value : undefined;
}

function isUrlPassword(value: string): boolean {
  if (value.length < 6 || isStockPassword(value) || isPlaceholder(value)) return false;
  // A port and a path, or a bare word, which in a URL is nearly always a stand-in.
  return !/^\d{1,5}[/?#]|^[A-Za-z]?[a-z_:@-]+$|^[A-Z_]+$|^[{[]|^x-oauth|%s/.test(value);
}

/** Secrets known by what stands before them. */
export const CONTEXTUAL: readonly Detector[] = [
  {
    id: 'url-password',
    shape: /:\/\/[\w.%+~@-]{0,100}:(?<value>[!#-&(-;=?-_a-~]{3,200}?)(?=@[\w[$][^@\s/"']{0,100}(?:[\s/"',]|$))/g,
    judge: (value) => (isUrlPassword(value) && !value.includes('://') ? value : undefined),
  },
  ...IN_COMMANDS,
  {
    id: 'account-password',
    needs: / \/ /,
    shape:
      /(?:계정|접속 ?정보|로그인|비번|비밀번호|creds|credentials|login)(?: 정보)?[*)]{0,2}(?: ?:|[은는]) ?[\w.@-]{1,40} \/ (?<value>[!#-&*+\-.0-9=?-Z^_a-z]{8,200})/gi,
    judge: (value) => (/@[\w-]+\.\w/.test(value) ? undefined : judgePassword(value.replace(/\.$/, ''))),
  },
  {
    id: 'authorization',
    shape:
      /(?:bearer|(?<basic>basic|"auth":)|kakaoak|authorization["']?: ?["']?(?:token|bot|key|apikey))(?: {1,4}"?|(?<=:)")(?<value>[\w+/~-][\w+/.~-]{10}[\w+/.~-]*={0,2})/gi,
    judge: (value, context) => judgeAuthorization(value.replace(/\.{1,2}$/, ''), context),
  },
  ...NAMED,
  NEARBY,
  COLUMN,
];
