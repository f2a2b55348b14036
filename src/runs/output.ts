import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorText, MIB, type Run } from '../core/index.js';
import type { ProgramEnd } from '../system/index.js';
import { masked } from './mask.js';

export const KEPT_OUTPUT_BYTES = MIB;
const STREAMS = ['stdout', 'stderr'] as const;
const LINES_SHOWN = 10;
const LONGEST_LINE = 300;
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with one
const TERMINAL_CODE = /\x1b\[[\d;?]{0,30}[A-Za-z]/g;
const WITHHELD = '[not kept: it holds a secret that could not be masked]\n';

export type Output = Record<(typeof STREAMS)[number], string>;

/** What was printed, as plain text. It has not been on disk, and is not screened yet. */
export function outputOf(end: ProgramEnd): Output {
  return { stdout: plain(end.stdout), stderr: plain(end.stderr) };
}

/** Writes each stream to a log, masked, and returns their last lines. */
export async function keepOutput(run: Run, folder: string, output: Output): Promise<string> {
  const lines: string[] = [];
  for (const stream of STREAMS.filter((name) => output[name].trim())) {
    const text = (await masked(run, output[stream])) ?? WITHHELD;
    try {
      writeFileSync(join(folder, `${stream}.log`), text, { mode: 0o600 });
    } catch (error) {
      // On a full disk the last lines are all that tells why the tool failed.
      run.warn(`${stream}.log could not be kept: ${errorText(error)}`);
    }
    lines.push(
      ...text
        .split(/[\r\n]/)
        .filter((line) => line.trim())
        .slice(-LINES_SHOWN),
    );
  }
  return lines.map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line)).join('\n');
}

function plain(printed: string): string {
  // Without NULs, ASCII that was printed as UTF-16 reads as any other.
  const text = (Buffer.byteLength(printed) < KEPT_OUTPUT_BYTES ? printed : afterTheCut(printed)).replaceAll('\0', '');
  return text.replace(TERMINAL_CODE, '');
}

/** The cut may have gone through a secret, whose rest nothing would recognise. */
function afterTheCut(tail: string): string {
  const armour = /-----(BEGIN|END) /.exec(tail);
  const lineEnd = tail.indexOf('\n', armour?.[1] === 'END' ? armour.index : 0);
  return `[earlier output was not kept]${lineEnd < 0 ? '\n' : tail.slice(lineEnd)}`;
}
