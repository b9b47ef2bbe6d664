// What a wave moves, and how long it takes if each pod and each maintenance takes as long as the pace says.
import { at, largest, nodesOf, objectOf, type Plan, type Snapshot, sum, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf, type Pod, podsOf } from '../inventory.js';
import type { Forecast, Pace } from './format.js';

type Cost = Omit<Forecast['waves'][number], 'nodes'>;

export function costOf(snapshot: Snapshot, { steps }: Plan, { startSeconds, maintainSeconds }: Pace): Cost {
  const { nodes, residents, workloads } = inventoryOf(snapshot);
  const drain = steps.findIndex(({ op }) => op === 'drain');
  const drained = new Set(nodesOf(at(steps, drain)).flatMap((name) => nodes.get(name) ?? []));
  const before = steps.slice(0, drain);
  const movedBy = (op: 'scale' | 'rollout-restart'): WorkloadFacts[] =>
    before.flatMap((step) => (step.op === op && workloads.get(objectOf(step))) || []);
  const [restarted, padded] = [new Set(movedBy('rollout-restart')), movedBy('scale')];
  const evicted = [...new Set([...drained].flatMap((node) => [...at(residents, node)]))].filter(
    (one) => !restarted.has(one),
  );
  const leaving = (workload: WorkloadFacts): Pod[] => podsOf(workload).filter(({ node }) => drained.has(node));

  const start = ({ startSeconds: probes = 0, minReadySeconds = 0 }: WorkloadFacts): number =>
    Math.max(startSeconds, probes) + minReadySeconds;
  // Under a budget, and in an ordered StatefulSet, pods move one after another. Else only the last one waits.
  const rounds = (workload: WorkloadFacts): number => {
    const pods = leaving(workload);
    if (workload.ordered || pods.some(({ shape }) => at(snapshot.shapes, shape).budgets.length > 0)) return pods.length;
    return pods.length > 1 && pods.length === podsOf(workload).length ? 2 : 1;
  };
  const ahead =
    before.filter(({ op }) => op === 'wait').length * Math.max(0, largest([...restarted, ...padded], start));
  const eviction = Math.max(
    0,
    largest(evicted, (workload) => start(workload) * rounds(workload)),
  );
  return {
    podsMoved: sum(evicted, (one) => leaving(one).length) + sum([...restarted], (one) => podsOf(one).length),
    restarts: restarted.size,
    temporaryReplicas: padded.length,
    seconds: ahead + eviction + maintainSeconds,
  };
}
