import { type Failure, nameOf, nodesOf, type Step, type WorkloadOutcome } from '@planproof/kernel';
import { allNames } from '../language/names.js';
import { quote, say } from '../language/say.js';
import type { Block, Text } from '../model.js';
import { inlineHtml } from '../render/html.js';
import { LABELS, NODE_STATES } from '../templates/check.js';

// A chart has one column for now and one for each step. Its plots stretch to the page; its labels are ordinary text.

const MAX_WORKLOADS = 16;
const MAX_FOLDED_ROWS = 500;
const MAX_NAMED_NODES = 24;
/** Steps share a column beyond this many, so that a dip of one step stays wide enough to see. */
const MAX_COLUMNS = 200;
const MAX_NODE_ROWS = 200;
const MAX_TICKS = 12;

const percent = (column: number, steps: number): string => `${((100 * (column + 0.5)) / (steps + 1)).toFixed(2)}%`;

const plot = (width: number, height: number, shapes: string, kind: string): string =>
  `<svg class="${kind}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" aria-hidden="true">${shapes}</svg>`;

const row = (label: Text, content: string, note = ''): string =>
  `<div class="row"><div>${inlineHtml(label)}</div><div class="plot">${content}</div><div class="note">${note}</div></div>`;

function axis(steps: number): string {
  const strides = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
  const stride = strides.find((it) => steps / it <= MAX_TICKS) ?? steps;
  const ticks = Array.from({ length: Math.floor(steps / stride) + 1 }, (_, index) => index * stride);
  const tick = (step: number): string =>
    `<span class="tick" style="left:${percent(step, steps)}">${step || LABELS.now}</span>`;
  return row(say(LABELS.step), ticks.map(tick).join(''));
}

/** The fewest ready pods in each column. */
export function readyByColumn({ readyBefore, timeline }: WorkloadOutcome, steps: number): number[] {
  const columns = Math.min(steps + 1, MAX_COLUMNS);
  const lowest = new Array<number>(columns).fill(Infinity);
  const changes = new Map(timeline.map(({ step, ready }) => [step, ready]));
  for (let step = 0, ready = readyBefore; step <= steps; step++) {
    ready = changes.get(step) ?? ready;
    const column = Math.floor((step * columns) / (steps + 1));
    lowest[column] = Math.min(lowest[column] ?? ready, ready);
  }
  return lowest;
}

function workloadRow(workload: WorkloadOutcome, failures: Failure[], steps: number): string {
  const { object, floor, readyBefore, lowestReady } = workload;
  const ready = readyByColumn(workload, steps);
  const top = Math.max(1, floor, ...ready);
  const outline = ready
    .map((count, column) => (count === ready[column - 1] ? '' : `H${column}V${top - count}`))
    .join('');
  const gaps = ready.map((count, column) =>
    count < Math.min(floor, readyBefore) ? `M${column} ${top - floor}h1V${top - count}h-1z` : '',
  );
  const shapes =
    `<path class="ready" d="M0 ${top}${outline}H${ready.length}V${top}z"/><path class="gap" d="${gaps.join('')}"/>` +
    (floor > 0 ? `<path class="floor" d="M0 ${top - floor}H${ready.length}"/>` : '');
  const marks = failures
    .filter((it) => !it.inRollback && (it.object === object || it.related?.includes(object)))
    .flatMap(({ step }) =>
      step === undefined ? [] : [`<span class="fails" style="left:${percent(step, steps)}"></span>`],
    );
  const note = inlineHtml(say(LABELS.fewestOf, { lowestReady, readyBefore, floor }));
  return row(quote(nameOf(object)), plot(ready.length, top, shapes, 'pods') + [...new Set(marks)].join(''), note);
}

export const dips = ({ lowestReady, readyBefore }: WorkloadOutcome): boolean => lowestReady < readyBefore;

/** A row for each workload that loses ready pods. Those that lose none are only named. */
export function workloadChart(workloads: WorkloadOutcome[], failures: Failure[], steps: number): Block[] {
  const dipping = workloads.filter(dips);
  if (dipping.length === 0) return [];
  const draw = (): string => {
    const rows = dipping.slice(0, MAX_FOLDED_ROWS).map((workload) => workloadRow(workload, failures, steps));
    const namesOf = (some: WorkloadOutcome[]): string => inlineHtml(allNames(some.map(({ object }) => nameOf(object))));
    const flat = workloads.filter((workload) => !dips(workload));
    const fold = (template: string, count: number, content: string): string[] =>
      count > 0 ? [`<details><summary>${inlineHtml(say(template, { count }))}</summary>${content}</details>`] : [];
    const more = rows.slice(MAX_WORKLOADS).join('\n') + namesOf(dipping.slice(MAX_FOLDED_ROWS));
    return [
      axis(steps),
      ...rows.slice(0, MAX_WORKLOADS),
      ...fold(LABELS.moreDips, dipping.length - MAX_WORKLOADS, more),
      ...fold(LABELS.flat, flat.length, namesOf(flat)),
    ].join('\n');
  };
  return [{ kind: 'figure', caption: say(LABELS.workloadChart), draw }];
}

type NodeState = keyof typeof NODE_STATES;
type History = { from: number; state: NodeState }[];

/** The state during a step, and after it. */
const STATES_OF: Partial<Record<Step['op'], [NodeState, NodeState]>> = {
  cordon: ['cordoned', 'cordoned'],
  drain: ['draining', 'empty'],
  maintain: ['maintenance', 'empty'],
  uncordon: ['open', 'open'],
};

function nodeHistories(steps: Step[]): Map<string, History> {
  const histories = new Map<string, History>();
  for (const [index, step] of steps.entries()) {
    const states = STATES_OF[step.op];
    if (!states) continue;
    const [during, after] = states;
    for (const node of nodesOf(step)) {
      // The plan does not say how it finds a node, so the time before its first step stays blank.
      const history = histories.get(node) ?? [];
      history.push({ from: index + 1, state: during }, { from: index + 2, state: after });
      histories.set(node, history);
    }
  }
  return histories;
}

function nodePlot(histories: History[], steps: number): string {
  const stride = Math.ceil(histories.length / MAX_NODE_ROWS);
  const least = (steps + 1) / (2 * MAX_COLUMNS);
  const paths = new Map(Object.keys(NODE_STATES).map((state) => [state, '']));
  for (let y = 0; y < histories.length; y += stride) {
    const history = histories[y] ?? [];
    for (const [index, { from, state }] of history.entries()) {
      const to = history[index + 1]?.from ?? steps + 1;
      if (to > from)
        paths.set(state, `${paths.get(state)}M${from} ${y}h${Math.max(to - from, least)}v${stride}H${from}z`);
    }
  }
  const shapes = [...paths].map(([state, path]) => (path ? `<path class="${state}" d="${path}"/>` : ''));
  return plot(steps + 1, histories.length, shapes.join(''), histories.length > 1 ? 'nodes' : 'node');
}

export function nodeChart(steps: Step[]): Block[] {
  if (!steps.some((step) => step.op in STATES_OF)) return [];
  const draw = (): string => {
    const histories = nodeHistories(steps);
    const rows =
      histories.size <= MAX_NAMED_NODES
        ? [...histories].map(([name, history]) => row(quote(name), nodePlot([history], steps.length)))
        : [row(say(LABELS.nodeRange, { count: histories.size }), nodePlot([...histories.values()], steps.length))];
    const keys = Object.entries(NODE_STATES).map(([state, label]) => `<span class="key ${state}">${label}</span>`);
    return [axis(steps.length), ...rows, row([], keys.join(' '))].join('\n');
  };
  return [{ kind: 'figure', caption: say(LABELS.nodeChart), draw }];
}
