// A DaemonSet's rollout, or its first pods: pkg/controller/daemon/update.go. Each new pod has one node to go to, so it is
// pinned there at once. That is true in the end if rules/daemon-placement.ts finds that nothing can take its room first.
import { at } from '../collections.js';
import { isDeletingPods, portion, recordReady } from '../state/motion.js';
import { addPod, charge, resize, setVariant } from '../state/pods.js';
import { takeRoom } from '../state/snapshot-index.js';
import type { Pod, State, Workload } from '../state/state.js';
import { beginChange, deletePods } from './change.js';
import type { Effects } from './effects.js';
import type { NewVariant } from './rollout.js';

export function* rollDaemons(
  state: State,
  workload: Workload,
  newVariant: NewVariant,
  indexes: readonly number[],
): Effects {
  const group = at(workload.groups, 0);
  const old = [...group.pods];
  const { rollout } = workload.facts;
  const start =
    rollout?.blockedBy && old.length > 0
      ? 'is-blocked'
      : isDeletingPods(workload) || workload.newDaemons
        ? 'overlaps'
        : 'begins';
  yield { kind: 'rolls', workload, cause: 'template', start };
  if (start !== 'begins' || !rollout) return;

  const nodes = new Set(indexes.map((index) => at(state.nodes, index)));
  const ready = old.filter((pod) => pod.state === 'ready');
  const kept = ready.filter(({ node }) => nodes.has(node) && !node.facts.leaving).length;
  const variant = newVariant(group.variant, 0);
  setVariant(state, group, variant);
  beginChange(state, workload, 'rollout');
  yield* deletePods(state, workload, old, 'rollout');
  for (const pod of old) pod.state = 'terminating';

  const { shape } = variant;
  workload.newDaemons = [...nodes].map((node): Pod => {
    const pod: Pod = {
      name: `on-${node.facts.name}`,
      group,
      shape,
      variant,
      node,
      count: 1,
      state: 'starting',
      pinned: true,
    };
    addPod(state, pod);
    takeRoom(node.free, shape.requests, 1);
    charge(state, shape.charges, 1);
    return pod;
  });
  resize(state, group, nodes.size);

  // With a surge, an old pod goes only when the new one on its node is ready. Both shares round up.
  const mayBeDown =
    rollout.maxSurge.value > 0 ? 0 : Math.max(1, portion(rollout.maxUnavailable, nodes.size, Math.ceil));
  const left = [
    { replicas: Math.max(1, nodes.size), ready: Math.max(0, Math.min(kept, nodes.size - mayBeDown)), evicted: 0 },
  ];
  workload.replicas = nodes.size;
  workload.bounds = left.map((bound) => ({ ...bound, replicas: nodes.size }));
  recordReady(workload, state.clock.now);
  if (ready.length > 0) yield { kind: 'losesReady', workload, left, budgets: workload.budgets };
}
