import type { Step } from '../formats/plan.js';
import { podsIn, podsOn } from '../state/lookup.js';
import { addUnawaited, unpin } from '../state/pods.js';
import type { State } from '../state/state.js';

/**
 * A node that is being removed can lose its pods at any time after the plan's opening cordons. They do not count as
 * ready, and their controllers replace them, though nothing waits for that.
 */
export function loosenLeavingNodes(state: State, steps: readonly Step[]): void {
  const since = Math.max(
    0,
    steps.findIndex(({ op }) => op !== 'cordon'),
  );
  for (const node of state.nodes.filter(({ facts }) => facts.leaving)) {
    for (const pod of [...podsOn(state, node), ...podsIn(state, node.fixedPods)].filter(({ pinned }) => pinned)) {
      const { workload } = pod.group;
      unpin(state, pod);
      if (workload.facts.kind !== 'bare' && workload.facts.kind !== 'fixed') addUnawaited(state, pod, since);
      if (pod.state !== 'ready') continue;
      workload.unready++;
      workload.leaving++;
      workload.bounds = workload.bounds.map((bound) => ({ ...bound, ready: Math.max(0, bound.ready - 1) }));
    }
  }
}
