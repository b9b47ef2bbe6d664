// No step removes a ready pod and leaves its PodDisruptionBudget short. Rollouts and scale-downs count,
// though Kubernetes does not ask the budget for them.
import { memberObjects, mostDesired, statusNow } from '../state/budgets.js';
import { isDeletingPods } from '../state/motion.js';
import type { Budget, ReadyBound, State, Workload } from '../state/state.js';
import { whyFewer } from './caused-by.js';
import { type Findings, fail, type Rule } from './rule.js';

export const budget: Rule = {
  *losesReady({ workload, left, budgets }, state) {
    for (const one of budgets) yield* check(state, one, workload, left);
  },

  // The new count can raise `desiredHealthy` while a member is still losing pods.
  *grew({ workload, withRollout }, state) {
    const isUnjudged = (member: Workload): boolean =>
      isDeletingPods(member) && !member.facts.absent && !(withRollout && member === workload);
    for (const one of workload.budgets)
      for (const member of one.members.filter(isUnjudged)) yield* check(state, one, member, member.bounds);
  },
};

function* check(state: State, budget: Budget, workload: Workload, left: readonly ReadyBound[]): Findings {
  for (const bound of left) {
    const { currentHealthy, desiredHealthy } = statusNow(budget, workload, bound);
    // `currentHealthy` is a bound, and can be below 0. That is no shortage if no pod is desired at any count.
    if (currentHealthy >= desiredHealthy || mostDesired(budget, workload, bound) === 0) continue;
    yield fail('below-minimum', budget.facts.object, {
      needed: Math.max(1, desiredHealthy),
      found: Math.max(0, currentHealthy),
      related: memberObjects(budget),
      ...whyFewer(state, budget.members),
    });
  }
}
