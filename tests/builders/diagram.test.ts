import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildDeck, bullets, DeckError, flow, relations } from '../../builders/index.js';
import { contains, faultsOf, overlap, readDiagram } from './diagram-reader.js';
import { openDeck } from './slides.js';

const SHAPES = 'box rounded stadium circle diamond hexagon parallelogram subroutine database document'.split(' ');

async function draw(blocks, options = {}) {
  const { bytes } = await buildDeck({ slides: [{ title: 'T', blocks: [blocks].flat() }], ...options });
  const { slides } = openDeck(bytes);
  expect(slides).toHaveLength(1);
  expect(faultsOf(slides[0].xml)).toEqual([]);
  expect(Math.min(...slides[0].sizes)).toBeGreaterThanOrEqual(options.minFont ?? 18);
  return { bytes, ...slides[0], ...readDiagram(slides[0].xml) };
}

const steps = (count) => Array.from({ length: count }, (_, index) => `Step number ${index + 1}`);
const distinct = (shapes, key) => new Set(shapes.map((shape) => Math.round(shape[key]))).size;

test.each([
  ['right', 'x', 1],
  ['left', 'x', -1],
  ['down', 'y', 1],
  ['up', 'y', -1],
])('a flow runs %s when asked to, in the middle of the slide', async (direction, axis, sign) => {
  const { nodes, links } = await draw(flow(['접수', '검토', '승인'], direction));
  expect(links).toEqual([
    ['접수', '검토'],
    ['검토', '승인'],
  ]);
  expect(Math.sign(nodes[2][axis] - nodes[0][axis])).toBe(sign);
  expect(nodes[1].x + nodes[1].w / 2).toBeCloseTo(480, 0);
  expect(nodes[0].xml).toMatch(/lang="ko-KR" sz="2800".*<a:ea /);
});

test('a long chain folds into rows instead of shrinking', async () => {
  const { nodes, arrows } = await draw(flow(steps(12)), { minFont: 24 });
  expect(distinct(nodes, 'y')).toBeGreaterThan(1);
  expect(arrows.map(({ preset }) => preset)).toEqual(Array(11).fill('straightConnector1'));
});

test('a diagram too tall for the slide is turned', async () => {
  const { nodes } = await draw(flow([...'ABCDEFG'], 'down'));
  expect(distinct(nodes, 'y')).toBe(1);
});

test('a diagram shares its slide with text, turning if it must', async () => {
  const { shapes, nodes } = await draw([...bullets(['one', 'two', 'three', 'four']), flow([...'ABCDE'], 'down')]);
  const text = shapes.find((shape) => shape.text.startsWith('one'));
  expect(nodes.filter((node) => overlap(node, text))).toEqual([]);
});

test('back edges, loops and parallel edges each get their own line and label', async () => {
  const pairs = [
    ['A', 'B', 'go'],
    ['A', 'B', 'again'],
    ['B', 'A', 'back'],
    ['B', 'C'],
    ['C', 'C', '재시도'],
    ['C', 'A'],
  ];
  const { links, arrows, bytes } = await draw(relations(pairs));
  expect(links).toEqual(pairs);
  expect(new Set(arrows.map(({ points }) => JSON.stringify(points))).size).toBe(pairs.length);
  expect((await draw(relations(pairs))).bytes).toEqual(bytes);
});

test('a group holds its members and nothing else, and arrows can end on it', async () => {
  const { groups, nodes, links } = await draw({
    kind: 'diagram',
    nodes: [...'abc'].map((id) => ({ id })),
    edges: [
      { from: 'a', to: 'outer' },
      { from: 'b', to: 'c' },
    ],
    groups: [
      { id: 'inner', title: '안', members: ['c'] },
      { id: 'outer', title: 'Out', members: ['b', 'inner'] },
    ],
  });
  const held = groups.map((group) => [
    group.text,
    nodes.filter((node) => contains(group, node)).map(({ text }) => text),
  ]);
  expect(held).toEqual([
    ['Out', ['b', 'c']],
    ['안', ['c']],
  ]);
  expect(links).toEqual([
    ['a', 'Out'],
    ['b', 'c'],
  ]);
});

test.each([
  [flow(steps(50)), /50 shapes and 49 arrows does not fit on a slide at 18 pt/],
  [flow(steps(5000)), /more than a slide can show/],
  [flow([]), /no shapes/],
  [{ ...flow(['a']), edges: [{ from: '0', to: 'x' }] }, /no node or group called "x"/],
  [{ ...flow([]), nodes: [{ id: 'a' }, { id: 'a' }] }, /two parts called "a"/],
  [{ ...flow([]), nodes: [{ id: 'a', shape: 'star' }] }, /cannot use "star"/],
  [{ ...flow(['a']), groups: [{ id: 'g', members: ['g'] }] }, /inside itself/],
  [relations(Array(9).fill(['a', 'b'])), /no clear way/],
])('what cannot be drawn is an error with its line (%#)', async (diagram, message) => {
  const error = await draw({ ...diagram, line: 7 }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DeckError);
  expect(error).toMatchObject({ line: 7, slide: 1, message: expect.stringMatching(message) });
});

test('in any diagram nothing overlaps or leaves the slide, and every arrow is glued', async () => {
  const words = fc.constantFrom('Go', '정산 배치', 'Check the answer', 'API 확인', 'two\nlines');
  const node = fc.record({ label: words, shape: fc.constantFrom(...SHAPES), group: fc.nat(5) });
  const edge = fc.record({
    from: fc.nat(99),
    to: fc.nat(99),
    label: fc.constantFrom('', '', 'yes', '아니오'),
    arrows: fc.constantFrom('end', 'end', 'both', 'none'),
  });
  const diagrams = fc
    .tuple(fc.array(node, { minLength: 3, maxLength: 8 }), fc.array(edge, { maxLength: 9 }), fc.nat(3))
    .map(([parts, edges, turn]) => {
      const nodes = parts.map((part, index) => ({ ...part, id: `n${index}` }));
      const groups = [0, 1]
        .map((n) => ({
          id: `g${n}`,
          title: `Team ${n}`,
          members: nodes.filter(({ group }) => group === n).map(({ id }) => id),
        }))
        .filter(({ members }) => members.length > 0);
      const id = (pick) => [...nodes, ...groups][pick % (nodes.length + groups.length)].id;
      const joined = edges.map((link) => ({ ...link, from: id(link.from), to: id(link.to) }));
      return { kind: 'diagram', direction: ['right', 'down', 'left', 'up'][turn], nodes, groups, edges: joined };
    });
  const samples = fc.sample(diagrams, { seed: 7, numRuns: 100 });
  let drawn = 0;
  for (const diagram of samples) {
    const slide = await draw(diagram).catch((error) =>
      error instanceof DeckError ? undefined : Promise.reject(error),
    );
    if (!slide) continue;
    expect(slide.nodes).toHaveLength(diagram.nodes.length);
    expect(slide.arrows.map(({ label = '' }) => label)).toEqual(diagram.edges.map(({ label }) => label));
    drawn++;
  }
  expect(drawn).toBeGreaterThan(samples.length * 0.85);
}, 30_000);
