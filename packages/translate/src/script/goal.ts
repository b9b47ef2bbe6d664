import { type GoalEntry, nodesOf, objectOf, type Step } from '@planproof/kernel';
import type { ClusterFacts } from './facts.js';
import { targetOf } from './targets.js';

function entriesOf(step: Step, cluster: ClusterFacts): GoalEntry | GoalEntry[] {
  if (step.op === 'wait' || step.op === 'maintain') return [];
  if (step.op === 'drain') return nodesOf(step).map((node) => ({ node, field: 'drained', to: true }));
  if (step.op === 'cordon' || step.op === 'uncordon') {
    const { node } = step;
    return { node, field: 'unschedulable', from: cluster.nodes.get(node)?.unschedulable, to: step.op === 'cordon' };
  }
  const target = targetOf(objectOf(step));
  const workload = cluster.workloads.get(objectOf(step));
  if (step.op === 'rollout-restart') return { ...target, field: 'restarted', to: true };
  if (step.op === 'scale') return { ...target, field: 'replicas', from: workload?.replicas, to: step.replicas };
  return {
    ...target,
    field: 'image',
    container: step.container,
    from: workload?.images.get(step.container),
    to: step.image,
  };
}

/** What the steps leave changed. It never accepts harm: only a person can. */
export function goalOfSteps(steps: Step[], cluster: ClusterFacts): GoalEntry[] {
  const lastEntries = new Map<string, GoalEntry>();
  for (const entry of steps.flatMap((step) => entriesOf(step, cluster))) {
    lastEntries.set(JSON.stringify({ ...entry, to: undefined }), entry);
  }
  return [...lastEntries.values()].filter(({ from, to }) => from !== to);
}
