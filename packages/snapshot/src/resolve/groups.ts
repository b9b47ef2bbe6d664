import type { PodState } from '@planproof/kernel';
import type { Pod } from '../read/pod.js';
import { type Blueprint, type DraftGroup, type DraftWorkload, likePod, unmodelled } from './drafts.js';
import type { Nodes, Taint } from './nodes.js';
import { tolerates } from './pools.js';

function stateOf(pod: Pod, nodeIsReady: boolean, isFixed: boolean): PodState {
  // A DaemonSet puts its pod back in the same place.
  if (pod.terminating && !isFixed) return nodeIsReady && !pod.finalizer ? 'terminating' : 'stuck';
  if (pod.phase === 'Pending') return 'starting';
  return pod.ready && nodeIsReady && !pod.terminating ? 'ready' : 'sick';
}

/** The first toleration that matches says for how long the pod stays: controller/tainteviction/taint_eviction.go. */
function isThrownOut({ spec }: Pod, taint: Taint): boolean {
  if (taint.effect !== 'NoExecute') return false;
  const toleration = spec.tolerations.find((one) => tolerates([one], taint));
  return !toleration || typeof toleration.tolerationSeconds === 'number';
}

/** In some groups no two pods are alike, so the search is short. A blueprint too many does no harm. */
const LOOK_BACK = 8;

function liveBlueprintOf(group: DraftGroup, pod: Pod): Blueprint {
  for (let back = 1; back <= LOOK_BACK; back++) {
    const known = group.live.at(-back);
    if (known?.labels === pod.labels && known.specs[0] === pod.spec && known.claims === pod.claims) return known;
  }
  const blueprint = likePod(group, pod, []);
  group.live.push(blueprint);
  return blueprint;
}

/** A group of these pods that its controller keeps at `size`. Its revisions are for the caller to add. */
export function createGroup(workload: DraftWorkload, pods: readonly Pod[], size: number, nodes: Nodes): DraftGroup {
  const group: DraftGroup = { workload, live: [], revisions: [], unscheduled: [], pending: 0 };
  const isFixed = workload.facts.kind === 'fixed';
  let placed = 0;
  for (const pod of pods) {
    // A DaemonSet's pod that has no node yet can take room on one node only.
    const node = nodes.named(pod.nodeName || (isFixed ? (pod.spec.nodeAffinity?.[0]?.at(-1)?.values[0] ?? '') : ''));
    if (!node) {
      if (!pod.nodeName) group.unscheduled.push(pod);
      continue;
    }
    const blueprint = liveBlueprintOf(group, pod);
    blueprint.pods?.push({
      source: pod,
      node: node.index,
      state: pod.nodeName ? stateOf(pod, node.ready, isFixed) : 'stuck',
    });
    // Only the finalizer's controller knows when it lets the pod go.
    if (pod.finalizer && !pod.terminating) workload.facts.unknown ??= unmodelled(`finalizer ${pod.finalizer}`);
    if (pod.ready && node.ready && !pod.terminating && node.taints.some((taint) => isThrownOut(pod, taint)))
      workload.facts.unknown ??= unmodelled('tolerations');
    placed++;
  }
  group.pending = isFixed ? 0 : Math.max(0, size - placed);
  if (placed + group.unscheduled.length > size && !pods[0]?.terminating)
    workload.facts.unknown ??= { trigger: 'overlapping-rollouts' };
  return group;
}
