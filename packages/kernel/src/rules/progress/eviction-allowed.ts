// Each eviction is allowed in the end, once all that moves is back: pkg/registry/core/pod/storage/eviction.go.
import { at } from '../../collections.js';
import { keptByBudget, memberObjects, selectsGroup, statusAtRest } from '../../state/budgets.js';
import { floorAt, mayBeDeleted } from '../../state/givens.js';
import { atRest } from '../../state/motion.js';
import { podObject } from '../../state/pods.js';
import type { Budget, Pods, ReadyBound, State } from '../../state/state.js';
import type { Eviction } from '../../steps/effects.js';
import { boundsHit, mayBeReady, mayRunUnready, takesReadyPod } from '../../steps/evict.js';
import { type Findings, fail, type Rule } from '../rule.js';

export const evictionAllowed: Rule = {
  *evicts({ evictions, asked }, state) {
    for (const [budget, own] of asked) {
      if (budget.facts.broken)
        yield fail('budget-has-no-scale', budget.facts.object, { related: memberObjects(budget) });
      for (const eviction of own.filter(({ pods }) => pods.some(mayRunUnready))) {
        // A pod that is not Ready may go if the budget is met and has a healthy pod.
        yield* requireHealthy(budget, eviction, (desired) => Math.max(desired, 1));
        if (keepsNoPod(budget, eviction) && own.some(({ pods }) => pods.some((one) => goesForGood(state, one))))
          yield fail('budget-blocks', budget.facts.object, { needed: 1, found: 0 });
      }
    }
    for (const { workload, pods } of evictions) {
      const inForce = ({ shape }: Pods): number[] => shape.budgets.filter((index) => !state.absentBudgets.has(index));
      const shared = pods.find((one) => inForce(one).length > 1 && one.state !== 'starting');
      const related = shared && inForce(shared).map((index) => at(state.snapshot.budgets, index).object);
      if (related) yield fail('budgets-overlap', workload.facts.object, { related });
    }
  },

  *paces({ asked, heldByFloor }, state) {
    for (const eviction of heldByFloor) {
      const { workload } = eviction;
      const hasNoSpare = (bound: ReadyBound): boolean =>
        bound.replicas > 0 && atRest(workload, bound).ready <= floorAt(state, workload.facts, bound.replicas);
      if (boundsHit(eviction).some(hasNoSpare)) yield fail('floor-blocks', workload.facts.object);
    }
    for (const [budget, own] of asked) {
      for (const eviction of own.filter(takesReadyPod)) {
        // At rest, the status counts the evicted pod's replacement only if the budget selects that too.
        const isCounted = eviction.pods.some(({ group }) => selectsGroup(budget, group));
        yield* requireHealthy(
          budget,
          eviction,
          (desired) => (isCounted ? desired + 1 : desired),
          isCounted ? 0 : eviction.pods.length,
        );
      }
    }
  },
};

/** The status lacks the `uncounted` pods, though they are healthy until their eviction. */
function* requireHealthy(
  budget: Budget,
  eviction: Eviction,
  needed: (desiredHealthy: number) => number,
  uncounted = 0,
): Findings {
  for (const bound of boundsHit(eviction)) {
    const { currentHealthy, desiredHealthy } = statusAtRest(budget, eviction.workload, bound);
    if (currentHealthy >= needed(desiredHealthy)) continue;
    const facts = {
      needed: desiredHealthy,
      found: Math.max(0, currentHealthy) + uncounted,
      related: memberObjects(budget),
    };
    yield fail('budget-blocks', budget.facts.object, facts);
  }
}

/** Then the healthy pod that an unready one needs for its eviction can be evicted first. */
export function keepsNoPod(budget: Budget, eviction: Eviction): boolean {
  return boundsHit(eviction).some((bound) => keptByBudget(budget, eviction.workload, bound) < 1);
}

function goesForGood(state: State, pods: Pods): boolean {
  return mayBeReady(pods) && mayBeDeleted(state, pods.group.workload.facts, podObject(pods));
}
