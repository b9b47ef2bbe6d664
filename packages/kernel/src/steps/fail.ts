// Nodes stop answering. No budget is asked: the taint-eviction controller deletes their pods, which then stay
// Terminating, since no kubelet says that they are gone: pkg/controller/tainteviction.
import { PER_NODE } from '../formats/snapshot.js';
import { podsOn } from '../state/lookup.js';
import { setMoving } from '../state/motion.js';
import { remove, resize, unpin } from '../state/pods.js';
import type { Node, Pod, State } from '../state/state.js';
import { cordon } from './cordon.js';
import { createPods } from './create.js';
import type { Effects } from './effects.js';
import { awaitPods } from './wait.js';

/** Returns the lost pods for which a controller makes a new one, and those that cannot run again. A pod can be both. */
export function failNodes(state: State, nodes: readonly Node[]): { moving: Pod[]; held: Pod[] } {
  const moving: Pod[] = [];
  const held: Pod[] = [];
  for (const node of nodes) {
    // As with a cordon, a spread constraint still counts its domain, unless it honours taints.
    cordon(state, node);
    for (const pod of podsOn(state, node).filter(({ pinned }) => pinned)) {
      unpin(state, pod);
      if (isReplaced(pod)) moving.push(pod);
      // A ReadWriteOnce volume stays attached. The new pod takes its room on a node, and waits there.
      if (!isReplaced(pod) || pod.variant.shape.singleWriter) held.push(pod);
    }
  }
  return { moving, held };
}

/**
 * A StatefulSet makes a pod only when the one of that name is gone.
 * A pod that tolerates a cordon is taken to tolerate the node's other taints, and so to stay.
 */
function isReplaced({ group, variant: { shape } }: Pod): boolean {
  const { kind } = group.workload.facts;
  return kind !== 'statefulset' && kind !== 'bare' && !shape.toleratesCordon;
}

export function* replaceLostPods(state: State, lost: readonly Pod[]): Effects {
  for (const pod of lost) {
    const { group, variant } = pod;
    setMoving(state, group.workload);
    if (mattersBeyondItsNode(pod)) {
      resize(state, group, group.size + 1);
      group.unplaced++;
    } else {
      remove(state, pod);
    }
    group.unplaced++;
    yield* createPods(state, group, variant, 1, 'additions');
  }
  yield { kind: 'schedules', inDrain: false };
  yield* awaitPods(state, [...state.motion.workloads]);
}

/** Affinity and anti-affinity still count a terminating pod, so it stands beside its replacement. Spread does not. */
function mattersBeyondItsNode({ variant: { shape } }: Pod): boolean {
  return shape.affinity !== undefined || shape.conflicts.some(({ topology }) => topology !== PER_NODE);
}
