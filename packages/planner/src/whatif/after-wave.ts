// The cluster as waves are likely to leave it.
import { at, nodesOf, objectOf, type Snapshot, type Step, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf, type Pod, podsOf } from '../inventory.js';
import { Scheduler } from './scheduler.js';
import { supposed } from './supposed.js';

/** A wave cordons all that it will before any pod moves, and ends with each count as it was. */
export function afterWaves(snapshot: Snapshot, steps: readonly Step[]): Snapshot {
  const inventory = inventoryOf(snapshot);
  const named = (op: 'cordon' | 'drain'): Set<number> =>
    new Set(
      steps.flatMap((step) => (step.op === op ? nodesOf(step) : [])).flatMap((n) => inventory.nodes.get(n) ?? []),
    );
  const [closed, drained] = [named('cordon'), named('drain')];
  for (const [index, { unschedulable }] of snapshot.nodes.entries()) if (unschedulable) closed.add(index);
  const restarted = new Set(steps.flatMap((step) => (step.op === 'rollout-restart' ? objectOf(step) : [])));
  const scheduler = new Scheduler(snapshot, closed);

  const move = (workload: WorkloadFacts): WorkloadFacts => {
    const leaves = ({ node }: Pod): boolean => drained.has(node) || restarted.has(workload.object);
    const leaving = workload.kind === 'fixed' ? [] : podsOf(workload).filter(leaves);
    if (leaving.length === 0) return workload;
    for (const { shape, node } of leaving) scheduler.unbind(at(snapshot.shapes, shape), node);
    const siblings = podsOf(workload).flatMap((pod) => (leaves(pod) ? [] : pod.node));
    const replace = (pod: Pod, shape: number): Pod[] => {
      if (workload.kind === 'bare' || pod.state === 'terminating') return [];
      // A pod that fits nowhere else waits for its own node.
      const node = scheduler.choose(at(snapshot.shapes, shape), siblings) ?? pod.node;
      scheduler.bind(at(snapshot.shapes, shape), node);
      siblings.push(node);
      return [{ ...pod, node, shape }];
    };
    const groups = workload.groups.map((group) => ({
      ...group,
      pods: group.pods.flatMap((pod) => (leaves(pod) ? replace(pod, at(group.revisions, 0)) : [pod])),
    }));
    const { retries } = workload;
    return { ...workload, groups, ...(retries !== undefined && { retries: Math.max(0, retries - leaving.length) }) };
  };

  const workloads = snapshot.workloads.map(move);
  const cordons = steps.filter((step) => step.op === 'cordon' || step.op === 'uncordon');
  const endsCordoned = new Map(cordons.map(({ node, op }) => [node, op === 'cordon']));
  const nodes = snapshot.nodes.map((node) => ({
    ...node,
    unschedulable: endsCordoned.get(node.name) ?? node.unschedulable,
  }));
  return supposed(snapshot, { nodes, workloads });
}
