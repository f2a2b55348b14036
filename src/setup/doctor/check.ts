import type { DoctorItem } from '../../api/index.js';
import type { Run } from '../../core/index.js';

export type Finding = Omit<DoctorItem, 'check'>;

/** Looks at one part of a set-up and changes nothing. A `Problem` that it throws is its one finding. */
export interface Check {
  name: string;
  /** Such a check is `unknown` while the settings cannot be read. */
  needsSettings?: boolean;
  examine(run: Run): Promise<Finding[]>;
}
