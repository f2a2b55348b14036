import type { Box, Setting } from '../../layout/index.js';
import type { Loose } from './loose.js';
import type { DividerMark, TextMark } from './marks.js';

/** What can be seen in the window at one moment. Its text stays wiped until the next one is asked for. */
export interface Screenful {
  texts: TextMark[];
  dividers: DividerMark[];
  /** These are the planted faults. */
  isControl?: boolean;
}

export interface Walker {
  screens: AsyncGenerator<Screenful, undefined>;
  /** What could not be brought into view. */
  missed: { slides: number; texts: number; frames: number };
}

export function walker(kit: Loose): Walker {
  const missed = { slides: 0, texts: 0, frames: 0 };
  /** The lines or edges of each node that are still to be seen. */
  const pending = new Map<Node, Set<number>>();
  const counted = new Set<Node>();
  const { boxesOf, sightOf, sight, scrollTo } = kit;

  const reactsToScrolling = (node: Node): boolean => {
    if (!(node instanceof Element)) return false;
    const style = getComputedStyle(node);
    const isTimed = style.getPropertyValue('animation-timeline') === 'auto';
    return node.matches('script, [onscroll], [onload]') || style.contentVisibility === 'auto' || !isTimed;
  };
  /** Such a page looks the same a frame after it is scrolled, and waiting for one is half the time of a screenful. */
  const isStill = !kit.nodesIn(document.documentElement).some(reactsToScrolling);

  /** Takes what is in view from `nodes[start]` on. It stops well after the last such node, to keep the work linear. */
  function* look(nodes: Node[], start: number): Generator<Screenful> {
    const read = kit.settingReader();
    const screen: Screenful = { texts: [], dividers: [] };
    const seen = [];
    for (let at = start, away = 0; at < nodes.length && away < 100; at++) {
      const node = nodes[at];
      const left = node && pending.get(node);
      if (!node || !left?.size) continue;
      const before = left.size;
      const take = (box: Box, index: number, setting: Setting): boolean =>
        left.has(index) && sightOf(box, setting, read) === 'clear' && left.delete(index);
      if (node instanceof Element) {
        screen.dividers.push(...kit.dividerMarks(read(node)).filter(({ box }, index) => take(box, index, read(node))));
      } else {
        for (const words of kit.wordsOf([node], read).filter(({ visible }) => visible)) {
          const lines = words.lines.filter((line, index) => take(line, index, words.setting));
          if (lines.length === 0) continue;
          screen.texts.push({ ...kit.textMark({ ...words, lines }), ...(counted.has(node) && { characters: 0 }) });
          counted.add(node);
          seen.push(words);
        }
      }
      away = left.size < before ? 0 : away + 1;
    }
    if (screen.texts.length + screen.dividers.length === 0) return;
    const undo = seen.flatMap(kit.wipe);
    yield screen;
    for (const step of undo.reverse()) step();
  }

  async function* walk(root: Element, outside: ReadonlySet<Element> = new Set()): AsyncGenerator<Screenful> {
    const read = kit.settingReader();
    const skipped = new Set([...outside].flatMap((slide) => kit.nodesIn(slide)));
    const all = kit.nodesIn(root).filter((node) => !skipped.has(node));
    missed.frames += all.filter(
      (node) => node instanceof HTMLIFrameElement && node.checkVisibility() && node.clientHeight > 20,
    ).length;
    for (const node of all) pending.set(node, new Set(boxesOf(node, read).keys()));
    const nodes = all.filter((node) => pending.get(node)?.size);
    const loose = all.flatMap((node) => (node instanceof Element ? kit.looseMarks(read(node)) : []));
    if (loose.length > 0) yield { texts: loose, dividers: [] };
    yield* look(nodes, 0);
    for (const [at, node] of nodes.entries()) {
      const left = pending.get(node) ?? new Set();
      for (const index of left) {
        const placeOf = (): string => JSON.stringify(boxesOf(node, kit.settingReader())[index]);
        // Near the top shows the most at once. The middle is for when a bar is in the way.
        for (const share of [0.15, 0.5]) {
          if (!left.has(index)) break;
          const before = placeOf();
          scrollTo(node, index, share);
          if (placeOf() !== before) {
            // Some text fades in as it is scrolled to.
            if (!isStill || sight(node, index) !== 'clear') await kit.nextFrame();
            await kit.settle(kit.parentOf(node) ?? root);
          }
          if (sight(node, index) === 'clear') yield* look(nodes, at);
        }
        if (!left.has(index)) continue;
        if (node instanceof Text && sight(node, index) === 'covered') missed.texts++;
        break;
      }
    }
  }

  async function* screens(): AsyncGenerator<Screenful, undefined> {
    // Sections that are all in the flow of the page are simply scrolled through.
    const isInFlow = (slide: Element): boolean => {
      const { left, width } = slide.getBoundingClientRect();
      const isShown = slide.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      return (
        isShown && left < innerWidth && left + width > 0 && !/absolute|fixed/.test(getComputedStyle(slide).position)
      );
    };
    const slides = kit.slides.every(isInFlow) ? [] : kit.slides;
    yield* walk(document.body ?? document.documentElement, new Set(slides));
    for (const slide of slides) {
      const { shown, leave } = await kit.show(slide);
      if (shown) yield* walk(slide);
      else missed.slides++;
      leave();
    }
    const planted = document.documentElement.appendChild(document.createElement('planted-fault'));
    const box = { all: 'initial', position: 'fixed', inset: '0 auto auto 0', 'z-index': '2147483647', padding: '20px' };
    kit.restyle(planted, { ...box, background: '#fff' });
    const faint = planted.appendChild(document.createElement('planted-fault'));
    faint.textContent = 'Planted text that nobody can read';
    kit.restyle(faint, {
      all: 'initial',
      display: 'block',
      font: '7px serif',
      color: '#ddd',
      'border-top': '1px solid #f6f6f6',
    });
    // A modal dialog lies over everything that is not in the top layer too.
    planted.popover = 'manual';
    planted.showPopover();
    for await (const screen of walk(planted)) yield { ...screen, isControl: true };
  }

  return { screens: screens(), missed };
}
