import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deckBuild } from '../../src/deck/index.js';
import { faultsOf, readDiagram } from '../builders/diagram-reader.js';
import { openDeck } from '../builders/slides.js';
import { scratchHome } from '../support/home.js';

/** The fence opens on line 6. */
async function build(chart, save = (text) => text) {
  const { write, options } = scratchHome();
  write({ 'talk.md': save(`---\nlang: ko\n---\n## Flow\n\n\`\`\`mermaid\n${chart}\n\`\`\`\n`) });
  const receipt = await deckBuild({ ...options, file: 'talk.md' });
  if (receipt.status !== 'done') return receipt;
  const [slide] = openDeck(readFileSync(receipt.items[0].path)).slides;
  expect(faultsOf(slide.xml)).toEqual([]);
  return { ...receipt, ...slide, ...readDiagram(slide.xml), warnings: receipt.warnings ?? [] };
}

test('a flowchart becomes shapes and glued arrows, however the file was saved', async () => {
  const chart = 'graph TD\n원장[(거래 원장)]-->q{OK?}\nq -->|예| a([끝]) & b((x));q -- no --> 원장';
  const { links, nodes, warnings, xml } = await build(chart);
  expect(links).toEqual([
    ['거래 원장', 'OK?'],
    ['OK?', '끝', '예'],
    ['OK?', 'x', '예'],
    ['OK?', '거래 원장', 'no'],
  ]);
  expect(nodes.map(({ preset }) => preset)).toEqual(['can', 'flowChartDecision', 'roundRect', 'ellipse']);
  expect(warnings).toEqual([]);
  expect((await build(chart, (text) => `\ufeff${text.replaceAll('\n', '\r\n').normalize('NFD')}`)).xml).toBe(xml);
});

test('a ladder of decisions fits on one slide', async () => {
  const { nodes } = await build(`flowchart TD
    A[Incoming request] --> B{Authenticated?}
    B -- No --> C[Return 401]
    B -- Yes --> D{Rate limited?}
    D -- Yes --> E[Return 429]
    D -- No --> F{Cache hit?}
    F -- Yes --> G[Serve from cache]
    F -- No --> H[Query database] --> I[Store in cache] --> G`);
  expect(nodes).toHaveLength(9);
});

test('each kind of link keeps its look', async () => {
  const { arrows } = await build('flowchart LR\nA -.-> B ==> C <--> D --- E --o F ~~~ G');
  expect(arrows.map(({ xml }) => xml.match(/prstDash|w="44450"|headEnd|tailEnd|oval/g))).toEqual([
    ['prstDash', 'tailEnd'],
    ['w="44450"', 'tailEnd'],
    ['headEnd', 'tailEnd'],
    null,
    ['tailEnd', 'oval'],
  ]);
});

test.each([
  ['a<br>b<BR/>c<br />d', 'a\nb\nc\nd'],
  ['#quot;x#quot; &amp; #9829; &lt;p:sp&gt;', '"x" & ♥ <p:sp>'],
  ['**정산(배치)**을', '정산(배치)을'],
  ['`*one*\n  two`', 'one\ntwo'],
  ['__init__ a*b*c List<String> C:\\new [x](y)', '__init__ a*b*c List<String> C:\\new [x](y)'],
  ["<span class='a_b'>x</span>", 'x'],
  ['x**2 + y**2', 'x**2 + y**2'],
])('the label %j reads %j', async (label, text) => {
  expect((await build(`graph LR\nA["${label}"]`)).nodes[0].text).toBe(text);
});

test('subgraphs have titles, and arrows can end on them', async () => {
  const { groups, links } = await build('graph LR\nA --> S\nsubgraph S [서버]\nsubgraph inner\nB\nend\nend');
  expect(groups.map(({ text }) => text)).toEqual(['서버', 'inner']);
  expect(links).toEqual([['A', '서버']]);
});

test.each([
  ['style A fill:#f00', 'styles'],
  ['subgraph S\nA\nend\nstyle S fill:#f00', 'styles'],
  ['linkStyle 0 stroke:red', 'styles'],
  ['click A "https://example.com"', 'click actions'],
  ['A[fa:fa-car Car]', 'icons'],
  ['A@{ shape: bolt }', '"bolt"'],
  ['B --x C', 'cross'],
  ['%%{init: {"theme": "dark"}}%%', 'configuration'],
])('%j is not carried over, and a warning says so', async (statement, word) => {
  const { warnings } = await build(`graph LR\nA --> B\n${statement}`);
  expect(warnings).toContainEqual(expect.stringMatching(`line 6: .*${word}`));
});

test('another kind of Mermaid diagram stays code, with a warning', async () => {
  const { lines, warnings } = await build('sequenceDiagram\nA->>B: hi');
  expect(lines).toEqual(['sequenceDiagram', 'A->>B: hi']);
  expect(warnings).toEqual([expect.stringContaining('shown as code')]);
});

test.each([
  ['graph TD\nA --> B\nC[open --> D', /line 9: Unclosed/],
  [
    `graph TD\n${Array.from({ length: 40 }, (_, n) => `n${n}[A rather long step ${n}]`).join('-->')}`,
    /line 6: .*not fit/,
  ],
])('a broken or oversized flowchart is invalid, and says where (%#)', async (chart, message) => {
  expect(await build(chart)).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
});
