import * as z from 'zod/mini';
import { oneOrMore, text } from './fields.js';

const LONGEST_PATTERN = 200;
/** Taken as plain text, a regular expression would never match, and nobody would notice. */
const LOOKS_LIKE_REGEX = /^\^|\.[*+]|\\[sdw][*+]|^\\b|\\b$|\([^()|]*\|[^()]*\)/;

function pattern(description: string): z.ZodMiniString<string> {
  return z.string().check(
    z.maxLength(LONGEST_PATTERN),
    z.regex(/[^\s*]/, 'a pattern with more in it than *'),
    z.refine((value) => !value.trim().includes('\n'), 'a pattern of one line'),
    z.describe(description),
  );
}

const noRegex = z.refine<string>(
  (value) => !LOOKS_LIKE_REGEX.test(value.slice(0, LONGEST_PATTERN)),
  'plain text in which * stands for anything, not a regular expression',
);

export const commandPattern = z.lazy(() =>
  pattern('A program and some of its words. * stands for anything within a word.').check(
    noRegex,
    z.regex(/^[^|;&<>'"`]*$/, 'the words of one command, without quotes, pipes or redirects'),
  ),
);

const customGuard = z.lazy(() =>
  z
    .strictObject({
      name: text('What the guard is called in a block, in guards.off and in guards list.').check(
        z.regex(/^[^\s,]+$/, 'one word, such as no-volume-prune'),
      ),
      command: z.optional(oneOrMore(commandPattern)),
      text: z.optional(oneOrMore(pattern('Text within one written line. * stands for anything.').check(noRegex))),
      files: z.optional(z.array(pattern('Files in which the text counts, such as *.ps1.')).check(z.minLength(1))),
      reason: text('What went wrong.'),
      instead: text('What the agent should do instead.'),
      date: z.optional(z.iso.date('a date such as 2026-03-14')).check(z.describe('The day of the incident.')),
      effect: z._default(z.enum(['block', 'warn']), 'block'),
    })
    .check(
      z.refine(({ command, text }) => Boolean(command ?? text), 'given a command or a text to match'),
      z.refine(({ files, text }) => !files || Boolean(text), 'given a text to look for in its files'),
    ),
);

export const customGuards = z._default(z.array(customGuard), () => []).check(z.describe('Guards of your own.'));
