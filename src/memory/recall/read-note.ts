import {
  decodeText,
  MIB,
  Problem,
  Redactor,
  type Run,
  readInput,
  runCommand,
  withoutColours,
} from '../../core/index.js';
import { screen } from '../../screen/index.js';
import { settle, statOf } from '../../system/index.js';
import { linesOf } from './lines.js';
import { type Passage, passagesOf } from './passages.js';
import type { Shelf } from './shelf.js';
import type { NoteFile } from './survey.js';

export interface Reading {
  passages: Passage[];
  /** The lines that hold a secret. */
  hidden: number[];
  /** Why the note is not searched. */
  skipped?: string;
  /** In place of a path that holds a secret, and so may not be stored. */
  maskedPath?: string;
}

const LARGEST_NOTE = 4 * MIB;
/** The screen stops at this many findings. */
const MOST_FINDINGS = 100;

/** Gives the work a run in which notes can be read. */
export async function screening<Result>({ places }: Shelf, work: (run: Run) => Promise<Result>): Promise<Result> {
  const { home, cwd, env, settingsNamed, settingsFile } = places;
  const config = settingsNamed ? settingsFile : undefined;
  let result: Result | undefined;
  // A dry run, so that screening writes nothing to the home.
  const { message } = await runCommand('recall', { home, cwd, env, config, dryRun: true }, async (run) => {
    // This makes the credentials in the settings known, whatever their shape. Broken settings stop no search.
    await run.settings().catch(() => undefined);
    result = await work(run);
    return { items: [] };
  });
  if (!result) throw new Error(message);
  return result;
}

/** Reads and screens a note. */
export async function readNote(run: Run, file: NoteFile, known: Map<string, number[]>): Promise<Reading> {
  const skipped = (reason: string): Reading => ({ passages: [], hidden: [], skipped: reason });
  settle(statOf(file.path));
  let text = '';
  let fault: string | undefined;
  try {
    text = decodeText(readInput(file.path, LARGEST_NOTE), file.path);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fault = error.message.replace(file.path, 'it').replace(/\.$/, '');
  }
  // The note's own, so that what is hidden does not depend on which notes were read before it.
  const secrets = new Redactor();
  const content = `${file.path.replaceAll('\n', ' ')}\n${text}`;
  const [flagged] = await screen({ ...run, secrets }, [{ name: '', content }]);
  const found = flagged?.findings.map(({ line }) => line - 1) ?? [];
  const mask = (part: string): string => run.secrets.text(secrets.text(part));
  if (found.includes(0)) return { ...skipped('its path holds a secret'), maskedPath: mask(file.path.normalize()) };
  if (fault) return skipped(fault);
  if (flagged?.unreadable !== undefined) return skipped('it could not be screened for secrets');
  if (found.length >= MOST_FINDINGS) return skipped(`it holds ${MOST_FINDINGS} secrets or more`);
  const shown = withoutColours(text);
  const hidden = found.length > 0 || mask(shown) !== shown ? secretLines(shown, new Set(found), mask) : [];
  return { passages: passagesOf(file.name, linesOf(text, hidden), known), hidden };
}

/** A finding names one line, but its value may stand on others too, and a private key runs on. */
function secretLines(text: string, found: ReadonlySet<number>, mask: (part: string) => string): number[] {
  let inKey = false;
  let runsOn = false;
  return text.split('\n').flatMap((line, at) => {
    inKey ||= /-BEGIN [A-Z\d ]*PRIVATE KEY/.test(line);
    runsOn = found.has(at + 1) || (runsOn && /^[\s>]*(?:[\w+/=-]{16,}|[\w-]+-(?:Lines|MAC): \w+)\W*$/.test(line));
    const hide = inKey || runsOn || mask(line) !== line;
    inKey &&= !/-END [A-Z\d ]*PRIVATE KEY/.test(line);
    return hide ? [at + 1] : [];
  });
}
