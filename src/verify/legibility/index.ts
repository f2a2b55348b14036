import type { LegibilityItem, Receipt, VerifyLegibilityOptions } from '../../api/index.js';
import { controlItem, runVerdict } from '../../ledger/index.js';
import { pageAddress } from '../../system/index.js';
import { filesMissing, visit } from '../layout/index.js';
import { DESK, dividerContrast, fontSize, HALL, textContrast } from './checks.js';
import { noText, unmeasured } from './problems.js';
import { survey } from './survey.js';

const WINDOW = { width: 1280, height: 720 };
const CHECKS = [
  ['font_size', fontSize, 'planted tiny text'],
  ['text_contrast', textContrast, 'planted pale text'],
  ['divider_contrast', dividerContrast, 'a planted pale line'],
] as const;

/** Checks that a page's type is large enough, and that its text and dividers stand out from what is behind them. */
export function verifyLegibility(options: VerifyLegibilityOptions): Promise<Receipt<LegibilityItem>> {
  return runVerdict<LegibilityItem>('legibility', options, async (run) => {
    const address = pageAddress(run, options.page);
    const standard = options.projector ? HALL : DESK;
    const items = await visit(run, address, WINDOW, async (page, missing) => {
      const found = await survey(page);
      const doubts = [...filesMissing(missing), ...unmeasured(found)];
      if (found.own.texts.every(({ exempt }) => exempt)) return [noText(), ...doubts];
      const checked = CHECKS.flatMap(([check, judge, planted]) => {
        const results = judge(found.own, standard);
        if (results[0]?.status !== 'done') return results;
        return [...results, controlItem(check, planted, judge(found.planted, standard)[0]?.status === 'failed')];
      });
      return [...checked, ...doubts];
    });
    return { subject: address.name, items };
  });
}
