import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from 'fast-png';
import type { CDPSession, Page } from 'playwright-core';
import type { PageCheckItem } from '../../api/index.js';
import { controlItem } from '../../ledger/index.js';
import { withControl } from '../web/index.js';

const ABOUT = { check: 'content', target: 'content' };
const WAITING = /^(?:loading|please wait|로딩 ?중?|불러오는 ?중|잠시만 기다려 ?주세요)(?:입니다)?[\s.…]*$/i;

/** Whether the page shows anything. An app that never started throws no error, and leaves an empty window. */
export async function checkContent(page: Page, limitMs: number): Promise<PageCheckItem[]> {
  const session = await page.context().newCDPSession(page);
  const end = performance.now() + limitMs;
  let fault = await whyBlank(page, session);
  for (; fault && performance.now() < end; fault = await whyBlank(page, session)) await sleep(100);
  if (fault) {
    const next = 'If it is slow to draw, give a longer --timeout.';
    return [{ status: 'failed', ...ABOUT, message: `The page ${fault} after ${limitMs / 1000} s.`, next }];
  }
  const cover = await page.evaluateHandle(coverPage);
  const control = controlItem('content', 'the page under a blank sheet', await isOneColour(session));
  await cover.evaluate((sheet) => sheet.remove());
  const item: PageCheckItem = { status: 'done', ...ABOUT, summary: 'the page shows something' };
  return withControl(item, control, 'Name what must appear with --visible.');
}

async function whyBlank(page: Page, session: CDPSession): Promise<string | undefined> {
  const shown = await page.evaluate(firstContent);
  if (shown.length === 0) return 'is blank: it shows no text, picture or control';
  if (shown.every((text) => WAITING.test(text))) return `says only "${shown[0]}"`;
  return (await isOneColour(session))
    ? 'is blank: its content is covered, or in the colour of its background'
    : undefined;
}

async function isOneColour(session: CDPSession): Promise<boolean> {
  const { pageX, pageY, clientWidth, clientHeight } = (await session.send('Page.getLayoutMetrics')).cssVisualViewport;
  // Thin letters still tint a small picture, which is many times quicker to read.
  const clip = { x: pageX, y: pageY, width: clientWidth, height: clientHeight, scale: 0.25 };
  const { data } = await session.send('Page.captureScreenshot', { clip, optimizeForSpeed: true });
  const { data: pixels, channels } = decode(Buffer.from(data, 'base64'));
  const bytes = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  return bytes.subarray(channels).equals(bytes.subarray(0, -channels));
}

/** In the page: the first few things that are drawn, each as its text or its tag. It scrolls to the first. */
function firstContent(): string[] {
  const found: string[] = [];
  const range = document.createRange();
  const look = (node: Node, parent: Element): void => {
    const element = node instanceof Element ? node : parent;
    const isContent =
      node instanceof Element
        ? node.matches('img, svg:has(*), canvas, video, iframe, embed, object, input, button, select, textarea') ||
          getComputedStyle(node).backgroundImage.includes('url(')
        : node instanceof Text && node.data.trim() !== '';
    if (isContent) {
      range.selectNodeContents(node);
      const { width, height, right, bottom } = (node === element ? element : range).getBoundingClientRect();
      const isDrawn =
        getComputedStyle(element).display === 'contents' ||
        element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
      if (isDrawn && width > 1 && height > 1 && right + scrollX > 0 && bottom + scrollY > 0) {
        if (found.length === 0) element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
        found.push(node instanceof Text ? node.data.trim().slice(0, 40) : element.localName);
      }
    }
    for (const child of [...(node instanceof Element ? (node.shadowRoot?.childNodes ?? []) : []), ...node.childNodes]) {
      if (found.length < 3) look(child, element);
    }
  };
  if (document.documentElement) look(document.documentElement, document.documentElement);
  return found;
}

/** In the page. A popover lies over dialogs too. */
function coverPage(): Element {
  const sheet = document.createElementNS('http://www.w3.org/1999/xhtml', 'blank-sheet');
  sheet.style.cssText = 'all: initial !important; position: fixed !important; inset: 0 !important';
  sheet.style.setProperty('background', '#fff', 'important');
  sheet.popover = 'manual';
  document.documentElement.append(sheet);
  sheet.showPopover();
  return sheet;
}
