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
