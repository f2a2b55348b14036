import { type Box, boundsOf, type Frame, onSlide, ownBox, spillOf } from './geometry.js';
import { type Sample, type Subject, smallestOf } from './subject.js';
import { at, child, children, descendants, type Element, inherited, isOn, nameOf, textOf, toNumber } from './xml.js';

const DEFAULT_SIZE = 10;
/** A chart's title that has no size of its own is this much larger than the chart's text. */
const TITLE_SCALE = 1.2;
const LABEL_PARTS = ['showVal', 'showCatName', 'showSerName', 'showPercent', 'showBubbleSize'];

/** A chart's text has sizes but no places: the viewer arranges it inside the frame. */
export function readChart(space: Element, shape: string, frame: Frame, slide: Box): Subject {
  const chart = child(space, 'chart');
  const plot = child(chart, 'plotArea');
  const base = sizeIn(space, DEFAULT_SIZE);
  const axes = children(plot).filter((node) => nameOf(node).endsWith('Ax') && !flag(node, 'delete'));
  const series = children(plot).flatMap((kind) => children(kind, 'ser').map((one) => ({ kind, one })));
  const samples = [
    ...samplesOf(child(chart, 'title'), 'title', base * TITLE_SCALE),
    ...samplesOf(child(chart, 'legend'), 'legend', base),
    ...children(child(chart, 'legend'), 'legendEntry')
      .filter((entry) => child(entry, 'txPr'))
      .flatMap((entry) => samplesOf(entry, 'legend', base)),
    ...samplesOf(child(plot, 'dTable'), 'data table', base),
    ...descendants(plot, 'trendlineLbl').flatMap((label) => samplesOf(label, 'trend line label', base)),
    ...axes.flatMap((axis) => [
      ...samplesOf(child(axis, 'title'), 'axis title', base),
      ...(child(axis, 'tickLblPos')?.attributes.val === 'none' ? [] : samplesOf(axis, 'axis labels', base)),
    ]),
    ...series.flatMap(({ kind, one }) => labelSamples(child(one, 'dLbls') ?? child(kind, 'dLbls'), base)),
  ];
  const subject = { shape, smallest: smallestOf(samples) };
  if (child(space, 'userShapes')) return { ...subject, unmeasured: 'The chart has shapes drawn inside it' };
  const isPartlyOff = spillOf(boundsOf([onSlide(frame, ownBox(frame))]), slide).by > 1;
  return isPartlyOff
    ? { ...subject, unmeasured: 'The chart is partly off the slide, perhaps with its labels' }
    : subject;
}

function labelSamples(labels: Element | undefined, base: number): Sample[] {
  if (!labels) return [];
  const shown = [labels, ...children(labels, 'dLbl')].filter((node) => LABEL_PARTS.some((part) => flag(node, part)));
  return shown.flatMap((node) => samplesOf(node, 'data labels', sizeIn(labels, base)));
}

function samplesOf(node: Element | undefined, text: string, base: number): Sample[] {
  if (!node) return [];
  const size = sizeIn(node, base);
  const written = children(at(node, 'tx', 'rich'), 'p').flatMap((paragraph) =>
    [...children(paragraph, 'r'), ...children(paragraph, 'fld')].map((run) => ({
      text: textOf(child(run, 't')),
      size: toNumber(inherited([child(run, 'rPr'), at(paragraph, 'pPr', 'defRPr')], 'sz'), size * 100) / 100,
    })),
  );
  const stated = at(node, 'tx', 'rich', 'p', 'pPr', 'defRPr')?.attributes.sz;
  return written.length > 0 ? written : [{ text, size: toNumber(stated, size * 100) / 100 }];
}

function sizeIn(node: Element, fallback: number): number {
  return toNumber(at(node, 'txPr', 'p', 'pPr', 'defRPr')?.attributes.sz, fallback * 100) / 100;
}

/** A flag that is present without a value is on. */
function flag(node: Element, name: string): boolean {
  const found = child(node, name);
  return found !== undefined && isOn(found.attributes.val, true);
}
