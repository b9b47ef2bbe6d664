// The worst that a plan's drains can do to some pods, between two waits for all.
import { groupBy, smallest, sum } from '../collections.js';
import { DEFAULT_WAIT_SECONDS, nodesOf, type Pace, type Step, waitsForAll } from '../formats/plan.js';
import type { Pods, State, Workload } from '../state/state.js';
import { mostTogether } from '../state/whereabouts.js';
import type { DrainOptions, Effects, Eviction } from '../steps/effects.js';
import { askBudgets, lowerBounds } from '../steps/evict.js';

/** The plan drains only `nodes`, none more harshly than `options`, and at most `inARow` between two waits for all. */
export interface WorstDrain {
  readonly nodes: ReadonlySet<string>;
  readonly options: DrainOptions;
  readonly inARow: number;
  /** It uncordons only these nodes, and no wait is shorter than this. */
  readonly opened: ReadonlySet<string>;
  readonly shortestWait: number;
}

const HARSHEST_FIRST: readonly Pace[] = ['none', 'budgets', 'floors'];

export function worstDrainOf(steps: readonly Step[]): WorstDrain {
  const drains = steps.filter((step) => step.op === 'drain');
  const pace = HARSHEST_FIRST.find((one) => drains.some((step) => (step.pace ?? 'none') === one));
  const deleteEmptyDirData = drains.every((step) => step.deleteEmptyDirData);
  let inARow = 0;
  let sinceWait = 0;
  for (const step of steps) {
    if (waitsForAll(step)) sinceWait = 0;
    if (step.op === 'drain') sinceWait += nodesOf(step).length;
    inARow = Math.max(inARow, sinceWait);
  }
  const opened = new Set(steps.filter(({ op }) => op === 'uncordon').flatMap(nodesOf));
  const waits = steps.filter((step) => step.op === 'wait');
  const shortestWait = smallest(waits, ({ timeoutSeconds = DEFAULT_WAIT_SECONDS }) => timeoutSeconds);
  return {
    nodes: new Set(drains.flatMap(nodesOf)),
    options: { pace, deleteEmptyDirData },
    inARow,
    opened,
    shortestWait,
  };
}

/** Lowers the ready counts as if each node held as many of the pods as one can. Returns whom the drains may wait for. */
export function* sufferWorstDrain(state: State, worst: WorstDrain, exposed: readonly Pods[]): Effects<Workload[]> {
  const evictions = [...groupBy(exposed, ({ group }) => group.workload)].map(([workload, own]): Eviction => {
    const count = sum(own, (pods) => pods.count);
    const ready = Math.min(count, worst.inARow * mostTogether(state, own));
    // A later drain meets a pod's replacement, which can differ from it.
    const replacements = own.filter(({ shape, variant }) => shape !== variant.shape);
    const pods = [...own, ...replacements.map((pod) => ({ ...pod, shape: pod.variant.shape }))];
    return { workload, pods, count, ready, isReplaced: true };
  });
  const { asked, handedOver } = askBudgets(state, evictions);
  yield { kind: 'evicts', evictions, options: worst.options, asked, handedOver };
  return yield* lowerBounds(state, evictions, asked, worst.options);
}
