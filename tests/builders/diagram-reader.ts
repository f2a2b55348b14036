// Reads a slide's diagram as PowerPoint would draw it: from the stored frames, turns and presets alone.
const SIDES = [
  [0.5, 0],
  [0, 0.5],
  [0.5, 1],
  [1, 0.5],
];
const [TOP, LEFT, BOTTOM, RIGHT] = SIDES;
const SITES = {
  ellipse: { 0: TOP, 2: LEFT, 4: BOTTOM, 6: RIGHT },
  can: { 1: TOP, 2: LEFT, 3: BOTTOM, 4: RIGHT },
  flowChartInputOutput: { 1: TOP, 2: [0.1, 0.5], 4: BOTTOM, 5: [0.9, 0.5] },
  flowChartDocument: [TOP, LEFT, [0.5, 20172 / 21600], RIGHT],
};
const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"' };

function shapeOf(xml) {
  const [, id, name] = /<p:cNvPr id="(\d+)" name="([^"]*)"/.exec(xml);
  const frame = /<a:off x="(.*?)" y="(.*?)"\/><a:ext cx="(.*?)" cy="(.*?)"/.exec(xml)?.slice(1) ?? [];
  const [x, y, w, h] = frame.map((length) => length / 12700);
  const runs = [...xml.matchAll(/<a:t>([^<]*)<|<a:br>/g)].map(([, run]) => run ?? '\n');
  const text = runs.join('').replace(/&(\w+);/g, (_, entity) => ENTITIES[entity]);
  return { id, name, x, y, w, h, text, xml, preset: /prst="(\w+)"/.exec(xml)?.[1] };
}

function pointsOf({ x, y, w, h, preset, xml }) {
  const [a, b, c] = [...xml.matchAll(/fmla="val (-?\d+)"/g)].map(([, share]) => share / 100_000);
  const corners = {
    straightConnector1: [],
    bentConnector2: [[1, 0]],
    bentConnector3: [
      [a, 0],
      [a, 1],
    ],
    bentConnector4: [
      [a, 0],
      [a, b],
      [1, b],
    ],
    bentConnector5: [
      [a, 0],
      [a, b],
      [c, b],
      [c, 1],
    ],
  }[preset];
  const angle = ((/rot="(\d+)"/.exec(xml)?.[1] ?? 0) / 10_800_000) * Math.PI;
  return [[0, 0], ...corners, [1, 1]].map(([u, v]) => {
    const dx = (u - 0.5) * w * (xml.includes('flipH="1"') ? -1 : 1);
    const dy = (v - 0.5) * h * (xml.includes('flipV="1"') ? -1 : 1);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: x + w / 2 + dx * cos - dy * sin, y: y + h / 2 + dx * sin + dy * cos };
  });
}

export function readDiagram(xml) {
  const shapes = xml.match(/<p:sp>.*?<\/p:sp>/gs).map(shapeOf);
  const named = (prefix) => shapes.filter(({ name }) => name.startsWith(prefix));
  const arrows = (xml.match(/<p:cxnSp>.*?<\/p:cxnSp>/gs) ?? []).map(shapeOf).map((arrow) => {
    const [from, to] = ['stCxn', 'endCxn'].map((tag) => {
      const [, id, index] = new RegExp(`<a:${tag} id="(\\d+)" idx="(\\d+)"`).exec(arrow.xml);
      const shape = shapes.find((other) => other.id === id);
      const [u, v] = (SITES[shape.preset] ?? SIDES)[index];
      return { shape, x: shape.x + u * shape.w, y: shape.y + v * shape.h };
    });
    const label = shapes.find(({ name }) => name === `Label of arrow ${arrow.id}`)?.text;
    return { ...arrow, from, to, label, points: pointsOf(arrow) };
  });
  const links = arrows.map(({ from, to, label }) => [from.shape.text, to.shape.text, ...(label ? [label] : [])]);
  return { shapes, nodes: named('Node'), groups: named('Group'), labels: named('Label'), arrows, links };
}

export function overlap(a, b, slack = 0.3) {
  return a.x + slack < b.x + b.w && b.x + slack < a.x + a.w && a.y + slack < b.y + b.h && b.y + slack < a.y + a.h;
}

export function contains(outer, { x, y, w = 0, h = 0 }) {
  return x >= outer.x && y >= outer.y && x + w <= outer.x + outer.w && y + h <= outer.y + outer.h;
}

/** Everything that is wrong with a slide's diagram, in words. */
export function faultsOf(xml) {
  const { nodes, groups, labels, arrows } = readDiagram(xml);
  const solids = [...nodes, ...labels];
  const room = { x: 59, y: 30, w: 842, h: 470 };
  const faults = [];
  const ids = xml.match(/<p:cNvPr id="\d+"/g);
  if (new Set(ids).size < ids.length) faults.push('ids repeat');
  for (const [index, a] of solids.entries()) {
    for (const b of solids.slice(index + 1)) if (overlap(a, b)) faults.push(`${a.name} overlaps ${b.name}`);
    for (const group of groups) if (overlap(a, group) && !contains(group, a)) faults.push(`${a.name} is on a border`);
  }
  for (const shape of [...solids, ...groups]) if (!contains(room, shape)) faults.push(`${shape.name} is outside`);
  for (const { name, from, to, points } of arrows) {
    const off = (site, point) => Math.hypot(site.x - point.x, site.y - point.y) > 0.2;
    if (off(from, points[0]) || off(to, points.at(-1))) faults.push(`${name} misses its site`);
    if (!points.every((point) => contains(room, point))) faults.push(`${name} is outside`);
    for (const [index, b] of points.slice(1).entries()) {
      const a = points[index];
      const line = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), w: Math.abs(a.x - b.x), h: Math.abs(a.y - b.y) };
      // A slanted or wavy outline lies inside its frame, and so does its site.
      const ends = [index === 0 && from.shape, b === points.at(-1) && to.shape];
      const sunk = (shape) => ends.includes(shape) && /InputOutput|Document/.test(shape.preset);
      for (const shape of solids)
        if (overlap(line, shape) && !sunk(shape)) faults.push(`${name} crosses ${shape.name}`);
    }
  }
  return faults;
}
