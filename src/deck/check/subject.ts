import type { Quad, Spill } from './geometry.js';

/** Viewers and fonts differ, so text is set twice: as tightly and as loosely as one of them might. */
export type Setting = 'tight' | 'loose';

export interface Landing {
  /** Where the ink of each line lies on the slide. */
  lines: Quad[];
  /** How far it stands out of its box, unless the box grows with it. */
  spill?: Spill;
}

export interface Sample {
  /** In points, as shown. */
  size: number;
  text: string;
}

/** One thing on a slide that shows text: a shape, a table, or a part of a chart. */
export interface Subject {
  shape: string;
  /** Its smallest text. */
  smallest?: Sample;
  land?: (setting: Setting) => Landing;
  /** Why some of it could not be measured. */
  unmeasured?: string;
}

export function smallestOf(samples: readonly Sample[]): Sample | undefined {
  let smallest: Sample | undefined;
  for (const sample of samples) if (sample.size < (smallest?.size ?? Infinity) && sample.text.trim()) smallest = sample;
  return smallest;
}

/** Each setting is worked out when first asked for. Text that is clear when loose is never set tight. */
export function lazily(land: (setting: Setting) => Landing): (setting: Setting) => Landing {
  const known: Partial<Record<Setting, Landing>> = {};
  return (setting) => (known[setting] ??= land(setting));
}
