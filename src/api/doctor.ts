import type { CommonOptions } from './options.js';
import type { Item } from './receipt.js';

export type DoctorOptions = CommonOptions;

/** `done`, `failed`, or `unknown` for what could not be measured. */
export interface DoctorItem extends Item {
  /** The kind of check, such as `git` or `backup`. One kind may give several items. */
  check: string;
}
