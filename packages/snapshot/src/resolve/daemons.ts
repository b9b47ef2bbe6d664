// A DaemonSet's pod that waits for room on its one node. The kernel counts the room, but does not let it preempt.
import { addTo } from '@planproof/kernel';
import { type Blueprint, type DraftPod, isLeaving, unmodelled } from './drafts.js';

const priorityOf = ({ source }: DraftPod): number => source.spec.priority ?? 0;

/**
 * All lower pods together leave it too little, or it would have preempted them: plugins/defaultpreemption.
 * That can change when any other pod leaves the node, so the workloads of those pods are marked.
 */
export function markPendingDaemons(blueprints: readonly Blueprint[]): void {
  const waiting = new Map<number, number[]>();
  for (const { pods = [], group } of blueprints) {
    if (group.workload.facts.kind !== 'fixed') continue;
    for (const pod of pods) {
      if (!pod.source.nodeName && pod.source.spec.preemptionPolicy !== 'Never')
        addTo(waiting, pod.node, priorityOf(pod));
    }
  }
  if (waiting.size === 0) return;

  const neighbours = blueprints.flatMap((one) =>
    isLeaving(one)
      ? []
      : (one.pods ?? []).filter(({ node }) => waiting.has(node)).map((pod) => ({ pod, ...one.group.workload })),
  );
  const lowest = new Map<number, number>();
  for (const { pod } of neighbours) lowest.set(pod.node, Math.min(lowest.get(pod.node) ?? Infinity, priorityOf(pod)));
  for (const { pod, facts } of neighbours) {
    const holdsBack = (priority: number): boolean =>
      (lowest.get(pod.node) ?? 0) < priority && priority <= priorityOf(pod);
    if (waiting.get(pod.node)?.some(holdsBack)) facts.unknown ??= unmodelled('priority');
  }
}
