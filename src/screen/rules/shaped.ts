import type { Detector } from './detector.js';
import { isPlaceholder, looksRandom } from './look-alikes.js';

function ifRandom(value: string): string | undefined {
  return looksRandom(value) && !isPlaceholder(value) ? value : undefined;
}

/** A key's body as one line, however it was wrapped, quoted or indented. */
function keyBody(value: string): string | undefined {
  const lines = value.split(/[^A-Za-z0-9+/=]+/);
  const body = lines.filter((line, at) => line.length >= 16 || (line.length > 1 && (lines[at - 1]?.length ?? 0) >= 40));
  const joined = body.join('');
  const isKey = joined.length >= 44 && lines.some((line) => line.length >= 32);
  return isKey && looksRandom(joined) && new Set(joined).size > 24 && !/example|x{8}/i.test(joined)
    ? joined
    : undefined;
}

export const PRIVATE_KEYS: readonly Detector[] = [
  {
    id: 'private-key',
    shape:
      /PRIVATE KEY(?<=BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY)(?: BLOCK)?-{0,5}(?:\s{1,40}[A-Z][\w-]{2,12}: [^\r\n]{0,100}){0,4}[^A-Za-z0-9-]{0,80}(?:[bf](?=["'])["'])?(?<value>[A-Za-z0-9+/]{16}[A-Za-z0-9+/=\s"',\\>#*]*)/g,
    judge: keyBody,
  },
  {
    id: 'private-key',
    shape: /Private-Lines: \d{1,3}\s{1,4}(?<value>[A-Za-z0-9+/]{32}[A-Za-z0-9+/=\s]*)/g,
    judge: keyBody,
  },
];

/** Tokens known by their structure, with no prefix to go by. */
export const UNPREFIXED: readonly Detector[] = [
  {
    id: 'jwt',
    shape: /(?<value>eyJ(?<![A-Za-z0-9]eyJ|[\w-]{40}eyJ)[\w-]{10,2000}\.ey[\w-]{8}[\w-]*\.[\w-]{20}[\w-]*)/g,
    judge: (value) => (isPlaceholder(value) ? undefined : ifRandom(value.slice(value.lastIndexOf('.') + 1)) && value),
  },
  { id: 'telegram', shape: /(?<value>:A[\w-]{34}(?<=(?<!\d)(?<lead>\d{6,12}):.{35})[\w-]*)/g, judge: ifRandom },
  {
    id: 'discord-bot',
    shape: /(?<value>\.[\w-]{6}\.(?<=(?<![\w-])(?<lead>[MNO][\w-]{22,27}).{8})[\w-]{27}[\w-]*)/g,
    judge: ifRandom,
  },
  {
    id: 'azure-client-secret',
    shape: /(?<value>Q~(?<=(?<![A-Za-z0-9])(?<lead>[\w~.-]{4})Q~)[\w~.-]{30,33}[\w~-][\w~-]*)/g,
    judge: ifRandom,
  },
];
