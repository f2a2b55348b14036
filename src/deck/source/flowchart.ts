import type { FlowModel } from '@mermaid-js/diagram-flowchart/language';
import type { Block, Diagram, DiagramEdge, Direction, NodeShape } from '../../../builders/index.js';
import { invalid, type Problem, type Run, refuseAll } from '../../core/index.js';
import type { Token } from '../../markdown/index.js';
import { atLine } from '../problems.js';
import { hasPicture, labelOf } from './flowchart-label.js';

const DIRECTIONS: Record<string, Direction> = { TB: 'down', TD: 'down', BT: 'up', LR: 'right', RL: 'left' };
const STYLES: Record<string, DiagramEdge['style']> = { dotted: 'dashed', thick: 'thick', invisible: 'hidden' };
/** Mermaid's names for each shape: those of its brackets, and those of `@{ shape }`. */
const SHAPE_NAMES: Record<NodeShape, string> = {
  box: 'square rect rectangle proc process',
  rounded: 'round rounded event',
  stadium: 'stadium pill terminal',
  circle: 'circle circ ellipse',
  diamond: 'diamond diam decision question',
  hexagon: 'hexagon hex prepare',
  parallelogram: 'lean_right lean-r lean-right in-out',
  subroutine: 'subroutine subproc subprocess fr-rect framed-rectangle',
  database: 'cylinder cyl db database',
  document: 'doc document',
};
const NEAREST: [RegExp, NodeShape][] = [
  [/circ|start|stop/, 'circle'],
  [/lean|trap|out-in/, 'parallelogram'],
  [/cyl|disk|das/, 'database'],
  [/doc/, 'document'],
];

type Warn = (text: string) => void;

/** Turns each fence that holds a Mermaid flowchart into a `flowchart` token, with its blocks in `meta.blocks`. */
export async function readFlowcharts(run: Run, file: string, tokens: Token[]): Promise<Token[]> {
  const faults: Problem[] = [];
  for (const token of tokens) {
    if (token.type !== 'fence' || !/^\W*mermaid\b/i.test(token.info)) continue;
    const { detectFlowchart, parseFlowchart } = await import('@mermaid-js/diagram-flowchart/language');
    const line = (token.map?.[0] ?? 0) + 1;
    const source = token.content.normalize('NFC');
    const warn: Warn = (text) => run.warn(atLine(file, line, text));
    if (!detectFlowchart(source)?.startsWith('flowchart')) {
      warn('Only Mermaid flowcharts are drawn, so this diagram is shown as code.');
      continue;
    }
    const { model, diagnostics } = parseFlowchart(source);
    const located = ({ range, message }: (typeof diagnostics)[number]): string =>
      atLine(file, line + source.slice(0, range.start).split('\n').length, message);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (error) {
      faults.push(invalid(located(error), 'Correct the flowchart, or mark its fence as text to show it as code.'));
      continue;
    }
    for (const diagnostic of diagnostics) run.warn(located(diagnostic));
    const lost = leftOut(model, source);
    if (lost.length > 0) warn(`This flowchart is drawn without its ${lost.join(', ')}.`);
    const title: Block[] = model.title ? [{ kind: 'paragraph', text: model.title, heading: true, line }] : [];
    Object.assign(token, { type: 'flowchart', meta: { blocks: [...title, { ...toDiagram(model, warn), line }] } });
  }
  refuseAll(faults);
  return tokens;
}

function toDiagram({ vertices, edges, subgraphs, direction }: FlowModel, warn: Warn): Diagram {
  // An arrow to a subgraph also makes a vertex of that name.
  const nodes = vertices.filter(({ id }) => !subgraphs.some((subgraph) => subgraph.id === id));
  const known = new Set([...nodes, ...subgraphs].map(({ id }) => id));
  const shapes = new Map([...new Set(nodes.map(({ type }) => type))].map((type) => [type, shapeOf(type, warn)]));
  if (edges.some(({ type }) => type.endsWith('cross'))) warn('An arrow that ends in a cross is drawn with a diamond.');
  return {
    kind: 'diagram',
    direction: DIRECTIONS[direction],
    nodes: nodes.map(({ id, text, labelType, type }) => ({
      id,
      label: labelOf(text, labelType),
      shape: shapes.get(type),
    })),
    edges: edges.map(({ start, end, text, labelType, stroke, type }) => ({
      from: start,
      to: end,
      label: labelOf(text, labelType),
      style: STYLES[stroke],
      arrows: type === 'arrow_open' ? 'none' : type.startsWith('double') ? 'both' : 'end',
      head: type.endsWith('circle') ? 'circle' : type.endsWith('cross') ? 'diamond' : 'arrow',
    })),
    groups: subgraphs.map(({ id, title, labelType, nodes: members, dir }) => ({
      id,
      title: labelOf(title, labelType),
      members: members.filter((member) => known.has(member)),
      direction: DIRECTIONS[dir ?? ''],
    })),
  };
}

function shapeOf(type: string | undefined, warn: Warn): NodeShape {
  if (!type) return 'box';
  const exact = (Object.keys(SHAPE_NAMES) as NodeShape[]).find((shape) => SHAPE_NAMES[shape].split(' ').includes(type));
  const shape = exact ?? NEAREST.find(([pattern]) => pattern.test(type))?.[1] ?? 'box';
  if (!exact) warn(`The shape "${type}" is drawn as a ${shape}.`);
  return shape;
}

function leftOut(model: FlowModel, source: string): string[] {
  const { vertices, edges, subgraphs } = model;
  const texts = [...vertices, ...edges].map(({ text }) => text).concat(subgraphs.map(({ title }) => title));
  const present = {
    styles:
      model.classes.length > 0 ||
      model.defaultStyle ||
      vertices.some(({ styles }) => styles.length > 0) ||
      edges.some(({ style }) => style?.length),
    'click actions': model.links.length + model.callbacks.length + model.tooltips.length > 0,
    'icons and images': vertices.some(({ icon, img }) => icon || img) || texts.some(hasPicture),
    'pinned positions': vertices.some(({ pin }) => pin),
    animation: edges.some(({ animate, animation, step }) => animate || animation || step),
    'folded or embedded parts':
      [...vertices, ...subgraphs].some(({ metadata }) => metadata?.view) ||
      vertices.some(({ type }) => type === 'embed'),
    'labels on invisible links': edges.some(({ stroke, text }) => stroke === 'invisible' && text),
    'accessible title and description': model.accTitle || model.accDescr,
    configuration: /%%\{|^config:/m.test(source),
  };
  return Object.entries(present).flatMap(([name, found]) => (found ? name : []));
}
