import type { Page } from 'playwright-core';
import type { PageCheckItem, Receipt, VerifyPageOptions } from '../../api/index.js';
import { count, type Run } from '../../core/index.js';
import { controlItem, runVerdict } from '../../ledger/index.js';
import { type Address, addressName, pageAddress, withPage } from '../../system/index.js';
import { givenTexts, isSignIn, signInInstead, timeoutMs, withControl } from '../web/index.js';
import { checkContent } from './content.js';
import { refuseBadSelectors } from './elements.js';
import { dropOldScreenshots, KEPT_DAYS, keepScreenshot } from './screenshots.js';
import { type Steps, takeSteps } from './steps.js';
import { Watch } from './watch.js';

const LOAD_MS = 30_000;
const ERRORS_SHOWN = 3;

/** Whether a page runs without script errors in a real browser, and a click does what it should. */
export function verifyPage(options: VerifyPageOptions): Promise<Receipt<PageCheckItem>> {
  return runVerdict<PageCheckItem>('page', options, async (run) => {
    const address = pageAddress(run, options.page);
    const clicks = givenTexts('--click', options.click);
    const [gone, visible] = [givenTexts('--gone', options.gone), givenTexts('--visible', options.visible)];
    const ends = [...gone, ...visible].map((selector, index): [string, boolean] => [selector, index >= gone.length]);
    const steps = { clicks, ends, limitMs: timeoutMs(options.timeout ?? 5) };
    run.onEnd(() => dropOldScreenshots(run));

    const watch = new Watch(run);
    const stepMs = Math.max(LOAD_MS, steps.limitMs);
    const limits = { stepMs, totalMs: 2 * stepMs + (2 * clicks.length + 4) * steps.limitMs };
    const prepare = async (page: Page): Promise<void> => {
      await refuseBadSelectors(page, [...clicks, ...gone, ...visible]);
      await watch.attach(page, clicks.length > 0 ? [] : gone);
    };
    const items = await withPage(run, address, { ...limits, prepare }, async (page) =>
      unlessSignIn(await measure(run, page, watch, steps), address, new URL(page.url()), steps),
    ).catch((error): PageCheckItem[] => {
      const stop = run.explain(error, 'unknown');
      if (stop.status === 'invalid') throw error;
      // What was heard before the page gave out is still a no.
      if (watch.documentFault?.includes(' answers ')) return [loadsItem(watch)];
      return [{ ...stop, check: 'loads' }, ...(watch.errors.size > 0 ? [errorsItem(watch)] : [])];
    });
    await watch.quotes.hideSecrets();
    return { subject: address.name, items };
  });
}

async function measure(run: Run, page: Page, watch: Watch, steps: Steps): Promise<PageCheckItem[]> {
  const items = watch.documentFault ? [loadsItem(watch)] : await checkAll(page, watch, steps);
  const failed = items.find(({ status }) => status === 'failed');
  const screenshot = failed && (await keepScreenshot(run, page));
  if (!screenshot) return items;
  const message = `${failed.message}\nScreenshot, kept for ${KEPT_DAYS} days: ${screenshot}`;
  return items.map((item) => (item === failed ? { ...item, message, screenshot } : item));
}

/** With nothing to click or to find, a sound sign-in page would pass for the page behind it. */
function unlessSignIn(items: PageCheckItem[], asked: Address, shown: URL, { clicks, ends }: Steps): PageCheckItem[] {
  if (clicks.length + ends.length > 0 || !isSignIn(shown, asked.url)) return items;
  const doubt = { ...signInInstead(asked.name, addressName(shown)).explain(), summary: undefined };
  return items.map((item) => (item.check === 'loads' && item.status === 'done' ? { ...item, ...doubt } : item));
}

async function checkAll(page: Page, watch: Watch, steps: Steps): Promise<PageCheckItem[]> {
  await watch.settle(steps.limitMs);
  const type = await page.evaluate<string>('document.contentType');
  if (!/html|svg/.test(type)) {
    const message = `The browser got ${type}, in which no script runs.`;
    return [{ status: 'unknown', check: 'loads', target: 'loads', message, next: 'Give the address of an HTML page.' }];
  }
  const opened = page.url();
  const taken = await takeSteps(page, watch, steps);
  // Everything is gone from an error page, so nothing else is judged there.
  if (watch.documentFault) return [loadsItem(watch), ...(watch.errors.size > 0 ? [errorsItem(watch)] : [])];
  if (taken.some(({ check, status }) => check === 'click' && status === 'unknown'))
    return [errorsItem(watch), ...taken];
  // A click may rightly empty the page that it was made on. One that leads to an empty page does not.
  const needsContent = !steps.ends.some(([, shown]) => shown) && (steps.clicks.length === 0 || page.url() !== opened);
  const content =
    needsContent && watch.errors.size === 0 && type.includes('html') ? await checkContent(page, steps.limitMs) : [];
  const control = controlItem('errors', 'a planted error', await watch.hearsPlantedError(page, steps.limitMs));
  const next = 'The page may forbid scripts, or rewrite itself with document.open().';
  return [loadsItem(watch), ...withControl(errorsItem(watch), control, next), ...taken, ...content];
}

function loadsItem({ documentFault, clicked }: Watch): PageCheckItem {
  const about = { check: 'loads', target: 'loads' };
  if (!documentFault) return { status: 'done', ...about, summary: 'the page loaded' };
  return { status: 'failed', ...about, message: `${clicked ? 'After the click: ' : ''}${documentFault}.` };
}

function errorsItem(watch: Watch): PageCheckItem {
  const about = { check: 'errors', target: 'errors' };
  const errors = [...watch.errors.values()];
  const more = errors.length > ERRORS_SHOWN ? [`and ${count(errors.length - ERRORS_SHOWN, 'other')} (see --json)`] : [];
  const message = [...errors.slice(0, ERRORS_SHOWN), ...more].join('\n');
  if (message) return { status: 'failed', ...about, message, errors };
  const late = watch.scriptOnItsWay();
  if (!late) return { status: 'done', ...about, summary: 'no script errors' };
  return { status: 'unknown', ...about, message: `${late} was still loading.`, next: 'Give a longer --timeout.' };
}
