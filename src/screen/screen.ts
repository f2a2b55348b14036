import { errorText, type Run, withoutColours } from '../core/index.js';
import { clearedFingerprints, fingerprintOf } from './cleared.js';
import { isPlainlyClean, secretsIn } from './find.js';
import { composed, type Piece, textsOf } from './open/index.js';

/** Something about to leave the machine: its exact content, under a name that the user knows it by. */
export interface Parcel {
  name: string;
  /** Bytes are valid only until the next parcel is asked for. */
  content: string | Uint8Array;
  /** Why the content could not be had. Such a parcel is always flagged. */
  unreadable?: string;
}

export interface Finding {
  line: number;
  rule: string;
  fingerprint: string;
  /** The member of an archive or document that `line` counts in. */
  part?: string;
}

/** A parcel that may not leave. */
export interface Flagged {
  name: string;
  findings: Finding[];
  /** Why it could not be screened to the end. */
  unreadable?: string;
}

export type Parcels = Iterable<Parcel> | AsyncIterable<Parcel>;

/** Cleared values do not count towards this, so clearing those reported brings the next ones up. */
const MOST_FINDINGS = 100;

/** Looks for secrets, and returns the parcels that hold one or could not be read. No value is ever returned. */
export async function screen(run: Run, parcels: Parcels): Promise<Flagged[]> {
  const flagged: Flagged[] = [];
  for await (const { name, content, unreadable } of parcels) {
    const result: Flagged = { name, findings: [] };
    try {
      if (unreadable) throw new Error(unreadable);
      const texts = typeof content === 'string' ? [{ text: composed(content), firstLine: 1 }] : textsOf(content);
      if (Array.isArray(texts) && texts.every(({ text }) => readingsOf(text).every(isPlainlyClean))) continue;
      await collect(run, texts, result.findings);
    } catch (error) {
      result.unreadable = errorText(error);
    }
    result.findings.sort((a, b) => (a.part ?? '').localeCompare(b.part ?? '') || a.line - b.line);
    if (result.findings.length > 0 || result.unreadable !== undefined) flagged.push(result);
  }
  return flagged;
}

async function collect(run: Run, texts: Piece[] | AsyncIterable<Piece>, findings: Finding[]): Promise<void> {
  const seen = new Set<string>();
  for await (const { text, firstLine, part } of texts) {
    for await (const secret of secretsOfEachReading(text)) {
      const fingerprint = fingerprintOf(run, secret.value);
      if ((await run.once(clearedFingerprints)).has(fingerprint)) continue;
      const line = firstLine + secret.line - 1;
      // The windows of a large text overlap.
      const place = `${fingerprint} ${line} ${part}`;
      if (seen.has(place)) continue;
      seen.add(place);
      run.secrets.add(secret.value);
      if (findings.push({ line, rule: secret.rule, fingerprint, part }) === MOST_FINDINGS) return;
    }
  }
}

/** A colour code may part a secret from the word before it, or, as grep's does, stand in the middle of one. */
function readingsOf(text: string): string[] {
  return text.includes('\x1b[') ? [text, withoutColours(text)] : [text];
}

async function* secretsOfEachReading(text: string): ReturnType<typeof secretsIn> {
  for (const reading of readingsOf(text)) yield* secretsIn(reading);
}

/** Why a parcel was flagged, in a few words. */
export function flagReason({ findings: [first, ...more], unreadable }: Flagged): string {
  if (!first) return `could not be screened: ${unreadable}`;
  const place = `line ${first.line}${first.part ? ` of ${first.part}` : ''}`;
  return `secret on ${place} (${first.rule})${more.length > 0 ? ` and ${more.length} more` : ''}`;
}

/** The command that clears the first of these findings. */
export function allowCommand([first]: readonly Finding[]): string {
  return `waybill scan --allow ${first?.fingerprint}`;
}
