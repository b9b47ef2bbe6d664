import { podsIn, poolAt } from '../state/lookup.js';
import { bringBack, weightOf } from '../state/pods.js';
import type { Cohort, Node, State } from '../state/state.js';
import { isCordoned, isEmpty, pendingCohorts, timesFitting } from '../state/whereabouts.js';

export function cordon(state: State, node: Node): void {
  if (isCordoned(node)) return;
  node.closedAt = state.clock.now;
  state.motion.emptyNodes.delete(node);
  const weight = weightOf(state, node.facts.allocatable);
  state.roomTaken.byCordons += weight;
  state.roomTaken.stillCordoned += weight;
}

export function uncordon(state: State, node: Node): void {
  if (!isCordoned(node)) return;
  if (isEmpty(state, node) && !isWanted(state, node)) state.motion.emptyNodes.add(node);
  if (node.closedAt > 0) state.roomTaken.stillCordoned -= weightOf(state, node.facts.allocatable);
  node.openSince = Math.min(node.openSince, state.clock.now);
  node.closedAt = Infinity;
  bringBack(state, node);
}

/** Whether a pod that was Pending or terminating in the snapshot can take room on the node. */
function isWanted(state: State, node: Node): boolean {
  const fits = ({ shape }: Cohort): boolean =>
    poolAt(state, shape.pool).members.has(node) && timesFitting(shape.leastRequests, node.free) > 0;
  return pendingCohorts(state).some(fits) || podsIn(state, node.fixedPods).some((pod) => !pod.pinned);
}
