import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { PageCheckItem } from '../../api/index.js';
import { errorText } from '../../core/index.js';
import { badSelector } from './problems.js';
import { sightsOf } from './sight.js';

const NAVIGATED = /context was destroyed|navigat/i;

/** On the empty page, before any time is spent on the real one. */
export async function refuseBadSelectors(page: Page, selectors: readonly string[]): Promise<void> {
  for (const selector of selectors) {
    await page
      .locator(selector)
      .count()
      .catch((error) => Promise.reject(page.isClosed() ? error : badSelector(selector)));
  }
}

/** Whether a match can be seen, or with `wanted` false, whether none is drawn. What is only covered is neither. */
export async function isAsWanted(page: Page, selector: string, wanted: boolean): Promise<boolean> {
  try {
    const sights = await page.locator(selector).evaluateAll(sightsOf);
    return wanted ? sights.includes('clear') : sights.every((sight) => sight === 'away');
  } catch (error) {
    if (!NAVIGATED.test(errorText(error).split('\n')[0] ?? '')) throw error;
    await page.waitForLoadState('domcontentloaded');
    return isAsWanted(page, selector, wanted);
  }
}

/** Waits until each selector is shown or not, as wanted, or until the time is up. */
export async function waitUntil(page: Page, wanted: readonly [string, boolean][], limitMs: number): Promise<void> {
  const end = performance.now() + limitMs;
  for (const [selector, shown] of wanted) {
    while (!(await isAsWanted(page, selector, shown)) && performance.now() < end) await sleep(50);
  }
}

/** Clicks as a person does, so a button that is covered or disabled is not clicked. */
export async function click(page: Page, selector: string, limitMs: number): Promise<PageCheckItem> {
  const about = { check: 'click', target: 'click' };
  const matches = page.locator(selector);
  try {
    await matches.filter({ visible: true }).first().click({ timeout: limitMs });
    return { status: 'done', ...about, summary: selector };
  } catch (error) {
    if ((error as Error).name !== 'TimeoutError') throw error;
    const log = errorText(error);
    if (log.includes('click action done')) {
      const message = `The page that ${selector} leads to did not answer in ${limitMs / 1000} s.`;
      return { status: 'unknown', ...about, message, next: 'Give a longer --timeout.' };
    }
    const hindrance = log.includes('intercepts pointer events')
      ? 'is covered by another element'
      : log.includes('not enabled')
        ? 'is disabled'
        : 'is hidden, or never holds still';
    return {
      status: 'failed',
      ...about,
      message: `${selector} ${(await matches.count()) ? hindrance : 'matches nothing'}.`,
    };
  }
}
