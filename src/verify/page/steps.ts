import type { Page } from 'playwright-core';
import type { PageCheckItem } from '../../api/index.js';
import { newTag } from '../../core/index.js';
import { controlItem } from '../../ledger/index.js';
import { withControl } from '../web/index.js';
import { click, isAsWanted, waitUntil } from './elements.js';
import type { Watch } from './watch.js';

export interface Steps {
  clicks: string[];
  /** Each selector, and whether it must be shown in the end. */
  ends: [string, boolean][];
  limitMs: number;
}

/** Makes the clicks and judges what they led to. The page just before the last click is the control. */
export async function takeSteps(page: Page, watch: Watch, { clicks, ends, limitMs }: Steps): Promise<PageCheckItem[]> {
  const items: PageCheckItem[] = [];
  const metNow = (): Promise<boolean[]> => Promise.all(ends.map((end) => isAsWanted(page, ...end)));
  let before: boolean[] | undefined;
  for (const [index, selector] of clicks.entries()) {
    if (index === clicks.length - 1) {
      const mustGo = ends.filter(([, shown]) => !shown).map(([going]): [string, boolean] => [going, true]);
      await waitUntil(page, ends.length > 0 ? [[selector, true], ...mustGo] : [], limitMs);
      before = await metNow();
    }
    watch.clicked = true;
    items.push(await click(page, selector, limitMs));
    if (items.at(-1)?.status !== 'done') return items;
    if (index < clicks.length - 1) await watch.settle(limitMs);
  }
  await waitUntil(page, ends, limitMs);
  // What counts is how the page comes to rest: a form that reloads itself is gone for a moment too.
  if (clicks.length + ends.length > 0) await watch.settle(limitMs);
  const after = await metNow();
  for (const [index, [selector, wanted]] of ends.entries()) {
    const check = wanted ? 'visible' : 'gone';
    const about = { check, target: check };
    const fault = wanted ? 'is not visible' : 'is still visible';
    const item: PageCheckItem = after[index]
      ? { status: 'done', ...about, summary: selector }
      : { status: 'failed', ...about, message: `${selector} ${fault} after ${limitMs / 1000} s.` };
    if (before) {
      const control = controlItem(check, 'the page before the click', !before[index]);
      items.push(...withControl(item, control, `Give --${check} something that the click changes.`));
    } else {
      const control = await controlWithoutClick(page, watch, selector, wanted);
      items.push(...withControl(item, control, `Check the spelling of ${selector}, or name what must appear instead.`));
    }
  }
  return items;
}

async function controlWithoutClick(
  page: Page,
  watch: Watch,
  selector: string,
  wanted: boolean,
): Promise<PageCheckItem> {
  if (wanted)
    return controlItem('visible', 'an element that is not there', !(await isAsWanted(page, `#x${newTag(6)}`, true)));
  const control = controlItem('gone', 'a misspelt selector', false);
  if (!watch.seen.has(selector) && (await page.locator(selector).count()) === 0) {
    return { ...control, message: `${selector} never matched anything, so its absence proves nothing.` };
  }
  return { ...control, status: 'done', message: undefined, summary: `${selector} did match an element` };
}
