// Maintenance stops what a drain leaves on a node: DaemonSet and static pods, and those that ignore the cordon.
// They are back when the step ends, so the state stays as it is.
import { groupBy, sum } from '../collections.js';
import { podsIn, podsOn } from '../state/lookup.js';
import { recordReady } from '../state/motion.js';
import type { Node, Pods, State } from '../state/state.js';
import { cohortsOn } from '../state/whereabouts.js';
import type { Effects } from './effects.js';
import { mayBeReady } from './evict.js';

export function* maintain(state: State, nodes: readonly Node[]): Effects {
  const stopped = new Set<Pods>(
    nodes.flatMap((node) => [
      ...podsIn(state, node.fixedPods).filter(({ state }) => state === 'ready'),
      ...[...podsOn(state, node), ...cohortsOn(state, node)].filter(
        (pods) => pods.variant.shape.toleratesCordon && mayBeReady(pods),
      ),
    ]),
  );
  const byWorkload = groupBy(stopped, ({ group }) => group.workload);
  const before = new Map([...byWorkload.keys()].map((workload) => [workload, workload.bounds]));
  // They stop together, and can share a budget.
  for (const [workload, pods] of byWorkload) {
    workload.bounds = workload.bounds.map((bound) => {
      const lost = sum(pods, ({ count }) => count) + Math.max(0, bound.replicas - workload.replicas);
      return { ...bound, ready: Math.max(0, bound.ready - lost) };
    });
    recordReady(workload, state.clock.now);
  }
  for (const workload of byWorkload.keys()) {
    // A DaemonSet has no replica count to go by, so a budget that needs one sets it no minimum.
    const budgets = workload.budgets.filter(({ facts }) => !facts.broken || workload.facts.kind !== 'fixed');
    yield { kind: 'losesReady', workload, left: workload.bounds, budgets };
  }
  for (const [workload, bounds] of before) {
    workload.bounds = bounds;
    recordReady(workload, state.clock.now + 1);
  }
}
