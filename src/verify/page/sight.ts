type Sight = 'clear' | 'covered' | 'away';

/**
 * Runs in the page, so it may use nothing from outside itself. Playwright's own test of visibility counts what has faded
 * out, slid off, been folded away or lies under a sheet.
 */
export function sightsOf(elements: Element[]): Sight[] {
  const misses = (one: DOMRect, other: DOMRect, axis: 'x' | 'y'): boolean =>
    axis === 'x'
      ? one.right <= other.left || one.left >= other.right
      : one.bottom <= other.top || one.top >= other.bottom;

  /** Whether no scrolling by a person brings it into the window. */
  function isCutOff(element: Element, own: DOMRect): boolean {
    let { position } = getComputedStyle(element);
    let rect = own;
    for (let box = element.parentElement; box && box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (position === 'fixed') break;
      if (position === 'absolute' && style.position === 'static') continue;
      position = style.position;
      if (style.overflow === 'visible' || /^(?:inline|contents)$/.test(style.display)) continue;
      if (!(box instanceof HTMLElement)) continue;
      if (box.clientHeight * box.clientWidth === 0) return true;
      const frame = box.getBoundingClientRect();
      if (/hidden|clip/.test(style.overflowX) && misses(rect, frame, 'x')) return true;
      if (/hidden|clip/.test(style.overflowY) && misses(rect, frame, 'y')) return true;
      // What a box scrolls can be seen wherever the box can.
      if (/auto|scroll/.test(style.overflow)) rect = frame;
    }
    const view = new DOMRect(0, 0, innerWidth, innerHeight);
    if (position === 'fixed') return misses(rect, view, 'x') || misses(rect, view, 'y');
    return rect.right + scrollX <= 0 || rect.bottom + scrollY <= 0;
  }

  /** Whether something opaque lies over all of it that is in the window. */
  function isCovered(element: Element, rect: DOMRect): boolean {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [right, bottom] = [Math.min(rect.right, innerWidth), Math.min(rect.bottom, innerHeight)];
    const stack = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    return stack.slice(0, Math.max(0, stack.indexOf(element))).some((front) => {
      const { backgroundColor, opacity } = getComputedStyle(front);
      const isOpaque = opacity === '1' && !/^rgba|\//.test(backgroundColor) && isDrawn(front);
      const sheet = front.getBoundingClientRect();
      const spans = sheet.left <= left && sheet.top <= top && sheet.right >= right && sheet.bottom >= bottom;
      return isOpaque && spans && !element.contains(front);
    });
  }

  function isDrawn(element: Element): boolean {
    return element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  }

  return elements.map((element) => {
    const rect = element.getBoundingClientRect();
    if (rect.width * rect.height === 0 || !isDrawn(element) || isCutOff(element, rect)) return 'away';
    return isCovered(element, rect) ? 'covered' : 'clear';
  });
}
