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
  for (const [workload, pods] of groupBy([...stopped], ({ group }) => group.workload)) {
    const left = workload.bounds.map((bound) => {
      const lost = sum(pods, ({ count }) => count) + Math.max(0, bound.replicas - workload.replicas);
      return { ...bound, ready: Math.max(0, bound.ready - lost) };
    });
    // A budget with no replica count to go by has no minimum either.
    yield { kind: 'losesReady', workload, left, budgets: workload.budgets.filter(({ facts }) => !facts.broken) };
    recordReady({ ...workload, bounds: left }, state.clock.now);
    recordReady(workload, state.clock.now + 1);
  }
}
