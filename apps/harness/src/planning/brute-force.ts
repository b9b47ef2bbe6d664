// Looks for a provable plan by trying orders of steps. It shares no code with the planner, and reads no finding.
import { API_VERSION, check, checkSteps, type GoalEntry, objectOf, type Plan, type Step } from '@planproof/kernel';
import {
  cordon,
  drain,
  isWorkload,
  maintain,
  qualified,
  replicasOf,
  restart,
  scale,
  uncordon,
  wait,
} from '@planproof/testkit';
import type { Puzzle } from './puzzles.js';

/** Runs of steps that keep their order. A plan is any interleaving of its threads. */
type Thread = Step[][];

const MOST_EXTRAS = 2;

/** For each part of the goal, the threads that reach it. */
function threadsForGoal({ goal, snapshot }: Puzzle): Thread[][] {
  return goal.flatMap((entry): Thread[][] => {
    if (entry.field === 'replicas') return [[[[scale(objectOf(entry), entry.to), wait()]]]];
    if (entry.field === 'image') {
      const { field: _, from: __, to: image, ...target } = entry;
      return [[[[{ op: 'set-image', ...target, image }, wait()]]]];
    }
    if (entry.field !== 'drained') return [];
    const { node } = entry;
    const emptied: Step = { ...drain(node, 'floors'), deleteEmptyDirData: true };
    const isOpen = snapshot.nodes.some(({ name, unschedulable }) => name === node && !unschedulable);
    const close = isOpen ? [[cordon(node)]] : [];
    if (!goal.some((other) => other.field === 'maintained' && other.node === node))
      return [[[...close, [emptied, wait()]]]];
    if (!isOpen) return [[[[emptied, wait(), maintain(node)]]]];
    return [
      [
        [...close, [emptied, wait(), maintain(node)], [uncordon(node)]],
        [...close, [emptied, maintain(node), uncordon(node), wait()]],
      ],
    ];
  });
}

/** What a plan may do on the way: restart a workload, add replicas for a time, or cordon another node for a time. */
function extraThreads({ parts, goal, snapshot }: Puzzle): Thread[] {
  const named = new Set(goal.map(objectOf));
  const forWorkloads = parts.filter(isWorkload).flatMap((part): Thread[] => {
    if (part.kind !== 'Deployment' && part.kind !== 'StatefulSet') return [];
    const object = `${part.kind.toLowerCase()}/${qualified(part.name)}`;
    const asked = goal.find((entry) => entry.field === 'replicas' && objectOf(entry) === object)?.to;
    const replicas = Number(asked ?? replicasOf(part));
    // It asks for only one pod. The kernel itself refuses a second pod on a single-writer volume.
    if (replicas < 2 && (part.kind === 'StatefulSet' || part.recreate)) return [];
    const spares = [1, 2].map((added) => [replicas + added, replicas].map((count) => [scale(object, count), wait()]));
    return [[[restart(object), wait()]], ...spares];
  });
  const others = snapshot.nodes.filter(({ name, unschedulable }) => !unschedulable && !named.has(`node/${name}`));
  return [...forWorkloads, ...others.map(({ name }) => [[cordon(name)], [uncordon(name)]])];
}

/** Each choice of `count` threads. One may be chosen twice. */
const choices = (threads: Thread[], count: number): Thread[][] =>
  count === 0
    ? [[]]
    : threads.flatMap((one, index) => choices(threads.slice(index), count - 1).map((rest) => [one, ...rest]));

const oneOfEach = ([first, ...others]: Thread[][]): Thread[][] =>
  first ? oneOfEach(others).flatMap((rest) => first.map((one) => [one, ...rest])) : [[]];

function planOf(goal: GoalEntry[], steps: Step[]): Plan {
  const restarted = steps.flatMap(({ op, ...target }): GoalEntry[] =>
    op === 'rollout-restart' ? [{ ...target, field: 'restarted', to: true } as GoalEntry] : [],
  );
  return {
    apiVersion: API_VERSION,
    kind: 'Plan',
    metadata: { name: 'brute-force' },
    goal: [...goal, ...restarted],
    steps,
  };
}

export type Found = Plan | 'none' | 'gave up';

/** Tries the plans with the fewest extras first, and leaves each at its first step that is not proved. */
export function bruteForce(puzzle: Puzzle, mostChecks: number): Found {
  const { snapshot, goal } = puzzle;
  const proved = new Map<string, boolean>();
  const holdsSoFar = (steps: Step[]): boolean => {
    const key = JSON.stringify(steps);
    if (!proved.has(key)) proved.set(key, checkSteps({ snapshot, plan: planOf(goal, steps) }, 0).result === 'Proved');
    return proved.get(key) === true;
  };
  /** `least` keeps cordons and uncordons in a row to one order, since their order makes no difference. */
  const extend = (steps: Step[], threads: Thread[], least: number): Plan | undefined => {
    if (threads.every((thread) => thread.length === 0)) {
      const plan = planOf(goal, steps.length > 0 ? steps : [wait()]);
      return check({ snapshot, plan }).result === 'Proved' ? plan : undefined;
    }
    for (const [index, [run, ...rest]] of threads.entries()) {
      if (!run || proved.size >= mostChecks) continue;
      const startsNothing = run.length === 1;
      const longer = [...steps, ...run];
      if (startsNothing ? index < least : !holdsSoFar(longer)) continue;
      const plan = extend(longer, threads.with(index, rest), startsNothing ? index + 1 : 0);
      if (plan) return plan;
    }
    return undefined;
  };
  const needed = oneOfEach(threadsForGoal(puzzle));
  for (let count = 0; count <= MOST_EXTRAS; count++) {
    for (const extras of choices(extraThreads(puzzle), count)) {
      for (const threads of needed) {
        const plan = extend([], [...threads, ...extras], 0);
        if (plan) return plan;
      }
    }
  }
  return proved.size >= mostChecks ? 'gave up' : 'none';
}
