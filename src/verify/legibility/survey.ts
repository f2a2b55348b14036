import { setImmediate as nextTurn } from 'node:timers/promises';
import { decode } from 'fast-png';
import type { Page } from 'playwright-core';
import { installTools, within } from '../layout/index.js';
import { type Contrast, dividerContrast, type Pixels, textContrast } from './contrast.js';
import { loose } from './in-page/loose.js';
import { marks, type TextMark } from './in-page/marks.js';
import { sights } from './in-page/sights.js';
import { type Screenful, type Walker, walker } from './in-page/walker.js';

const STEP_SECONDS = 45;

export interface Readings {
  texts: (TextMark & { contrast?: Contrast })[];
  dividers: (Contrast & { element: string })[];
}

export interface Survey {
  own: Readings;
  planted: Readings;
  missed: Walker['missed'];
}

/** Goes through the page a screenful at a time, and reads what is behind each text and beside each line from pixels. */
export async function survey(page: Page): Promise<Survey> {
  const withMarks = await (await within(STEP_SECONDS, installTools(page))).evaluateHandle(marks);
  const withSights = await withMarks.evaluateHandle(sights);
  const tools = await (await withSights.evaluateHandle(loose)).evaluateHandle(walker);
  const session = await page.context().newCDPSession(page);
  const [own, planted]: [Readings, Readings] = [
    { texts: [], dividers: [] },
    { texts: [], dividers: [] },
  ];
  // As one string, which crosses over many times faster than objects do.
  const next = async (): Promise<Screenful | null> =>
    JSON.parse(await tools.evaluate(async ({ screens }) => JSON.stringify((await screens.next()).value ?? null)));
  let last: { data: string; pixels: Pixels } | undefined;
  let coming = within(STEP_SECONDS, next());
  for (let screen = await coming; screen; screen = await coming) {
    const { data } = await session.send('Page.captureScreenshot', { optimizeForSpeed: true });
    // The browser moves on while this picture is read. A failure there is heard when its turn comes.
    coming = within(STEP_SECONDS, next());
    coming.catch(() => undefined);
    await nextTurn();
    // With their text wiped, one screenful is often just like the one before.
    if (data !== last?.data) last = { data, pixels: decode(Buffer.from(data, 'base64')) };
    const { pixels } = last;
    const { texts, dividers } = screen.isControl ? planted : own;
    for (const mark of screen.texts) texts.push({ ...mark, lines: [], contrast: textContrast(mark, pixels) });
    for (const mark of screen.dividers) {
      const contrast = dividerContrast(mark, pixels);
      if (contrast && (mark.isRule || contrast.ratio > 1)) dividers.push({ ...contrast, element: mark.element });
    }
  }
  return { own, planted, missed: await tools.evaluate(({ missed }) => missed) };
}
