import { encodingOf, errorText, keyedDigest, type Run } from '../core/index.js';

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
}

/** A parcel that may not leave. */
export interface Flagged {
  name: string;
  findings: Finding[];
  /** Why it could not be screened to the end. */
  unreadable?: string;
}

export type Parcels = Iterable<Parcel> | AsyncIterable<Parcel>;

/** Looks for secrets, and returns the parcels that hold one or could not be read. No value is ever returned. */
export async function screen(run: Run, parcels: Parcels): Promise<Flagged[]> {
  const flagged: Flagged[] = [];
  for await (const { name, content, unreadable } of parcels) {
    try {
      if (unreadable) throw new Error(unreadable);
      const { findSecrets } = await import('./engine.js');
      const text = typeof content === 'string' ? content : new TextDecoder(encodingOf(content)).decode(content);
      const findings = (await findSecrets(text)).map(({ line, rule, value }) => {
        run.secrets.add(value);
        return { line, rule, fingerprint: keyedDigest(run, value).slice(0, 16) };
      });
      if (findings.length > 0) flagged.push({ name, findings });
    } catch (error) {
      flagged.push({ name, findings: [], unreadable: errorText(error) });
    }
  }
  return flagged;
}

/** Why a parcel was flagged, in a few words. */
export function flagReason({ findings: [first, ...more], unreadable }: Flagged): string {
  if (!first) return `could not be screened: ${unreadable}`;
  return `secret on line ${first.line} (${first.rule})${more.length > 0 ? ` and ${more.length} more` : ''}`;
}
