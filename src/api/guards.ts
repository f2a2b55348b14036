import type { CommonOptions } from './options.js';
import type { Item } from './receipt.js';

export type GuardsListOptions = CommonOptions;

/** One guard; `target` is its name. */
export interface GuardItem extends Item {
  /** What it exists to prevent. */
  accident: string;
  /** The day of the incident, for a guard of your own. */
  date?: string;
  custom: boolean;
  off: boolean;
  /** How often it blocked or warned. */
  fired: number;
  overridden: number;
  /** When it last fired or was overridden, in ISO 8601. */
  last_at?: string;
  /** The latest reasons given for overriding it, newest first. */
  reasons: string[];
}

export interface GuardsTestOptions extends CommonOptions {
  /** A shell command. It is parsed, never run. */
  command: string;
  /** The agent that would run it. Default: `$WAYBILL_AGENT`, else the main agent. */
  agent?: string;
  /** Judge it as in an unattended run. */
  auto?: boolean;
}

/** One guard's verdict, or the gate's; `target` is its name. */
export interface GuardVerdictItem extends Item {
  verdict: 'pass' | 'block' | 'warn' | 'overridden' | 'gated';
  /** The gated action. */
  action?: string;
}
