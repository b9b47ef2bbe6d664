import { smallest } from '../collections.js';
import type { Facts } from '../formats/verdict.js';
import { stepAt } from '../state/motion.js';
import type { State, Workload } from '../state/state.js';

/** The first step whose pods of these workloads are not back yet, if it is before the time given. */
export function causedBy(state: State, workloads: readonly Workload[], before = state.clock.now): Facts {
  const since = smallest(workloads, ({ movingSince }) => movingSince ?? Infinity);
  const step = stepAt(state, since);
  // A failure in the rollback cannot name a step of the plan.
  return since < before && step > 0 ? { causedBy: step } : {};
}

/** Why these workloads have fewer ready pods than the cluster shows: an earlier step, or a node that is being removed. */
export function whyFewer(state: State, workloads: readonly Workload[]): Facts {
  const pods = workloads
    .filter(({ leaving }) => leaving > 0)
    .flatMap(({ groups }) => groups.flatMap((group) => group.pods));
  const name = pods.find(({ node }) => node.facts.leaving)?.node.facts.name;
  return { ...causedBy(state, workloads), ...(name && { name }) };
}
