// Repeatable made-up values. None is, or ever was, a real credential.
import { createHash } from 'node:crypto';

const digits = '0123456789';
const lower = 'abcdefghijklmnopqrstuvwxyz';
const upper = lower.toUpperCase();
const alnum = upper + lower + digits;
const ALPHABETS = {
  d: digits,
  h: `${digits}abcdef`,
  l: lower + digits,
  U: upper + digits,
  L: upper + lower,
  a: alnum,
  u: `${alnum}-_`,
  b: `${alnum}+/`,
  s: '!@#%^*',
  p: `${alnum}!@#$%^&*-_+=?`,
};

/** Gives a function that fills a template: `<a36>` becomes 36 random characters of alphabet `a`. */
export function filler(seed) {
  let drawn = 0;
  return (template) =>
    template.replace(/<([dhlULaubsp])(\d+)>/g, (_, name, length) => {
      const bytes = createHash('shake256', { outputLength: Number(length) })
        .update(`${seed} ${drawn++}`)
        .digest();
      return Array.from(bytes, (byte) => ALPHABETS[name][byte % ALPHABETS[name].length]).join('');
    });
}
