// How long a wave takes, if each pod and each maintenance takes as long as the pace says.
import {
  at,
  largest,
  nodesOf,
  objectOf,
  type Plan,
  type Snapshot,
  type Step,
  type WorkloadFacts,
} from '@planproof/kernel';
import { inventoryOf, podsOf } from '../inventory.js';
import type { Pace } from './format.js';

export function secondsOf(snapshot: Snapshot, { steps }: Plan, { startSeconds, maintainSeconds }: Pace): number {
  const { nodes, residents, workloads } = inventoryOf(snapshot);
  const start = ({ startSeconds: probes = 0, minReadySeconds = 0 }: WorkloadFacts): number =>
    Math.max(startSeconds, probes) + minReadySeconds;
  const drains = steps.filter(({ op }) => op === 'drain');
  const drained = new Set(drains.flatMap(nodesOf).flatMap((name) => nodes.get(name) ?? []));
  const firstDrain = steps.findIndex(({ op }) => op === 'drain');
  const workloadOf = (step: Step): WorkloadFacts[] =>
    step.op === 'scale' || step.op === 'rollout-restart' ? [workloads.get(objectOf(step)) ?? []].flat() : [];
  const ahead = steps.slice(0, firstDrain).flatMap(workloadOf);
  const waitsAhead = steps.slice(0, firstDrain).filter(({ op }) => op === 'wait').length;

  /** Under a budget, and in an ordered StatefulSet, pods move one after another. Else only the last pod waits. */
  const eviction = (workload: WorkloadFacts): number => {
    const pods = podsOf(workload);
    const evicted = pods.filter(({ node }) => drained.has(node));
    const goesOneByOne = workload.ordered || evicted.some(({ shape }) => at(snapshot.shapes, shape).budgets.length > 0);
    return (
      start(workload) * (goesOneByOne ? evicted.length : evicted.length === pods.length && pods.length > 1 ? 2 : 1)
    );
  };
  const evicted = [...drained].flatMap((node) => [...at(residents, node)]);
  return waitsAhead * Math.max(0, largest(ahead, start)) + Math.max(0, largest(evicted, eviction)) + maintainSeconds;
}
