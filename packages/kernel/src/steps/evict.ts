// What evictions do to the count of ready pods. The Eviction API: pkg/registry/core/pod/storage/eviction.go.
import { addTo, sum } from '../collections.js';
import { followsScale, keptByBudget, statusNow } from '../state/budgets.js';
import { floorAt, isHandedOver } from '../state/givens.js';
import { isDeletingPods } from '../state/motion.js';
import type { Budget, Pods, ReadyBound, State, Workload } from '../state/state.js';
import type { BudgetsAsked, DrainOptions, Effects, Eviction } from './effects.js';

/** Whether a bound can count it. Any pod can become Ready by itself, but a bound counts on that only in these cases. */
export function mayBeReady(pods: Pods): boolean {
  const { state, crashing, group } = pods;
  if (pods.node ? pods.wasRanked : group.workload.change === 'rollout') return true;
  return !crashing && (state === 'ready' || state === 'new' || state === 'pending' || group.tiedToNode);
}

/** The API asks the budget for a pod that runs and is not Ready. One that had no node in the snapshot can be such. */
export const mayRunUnready = ({ state }: Pods): boolean => state === 'sick' || state === 'pending';

export const takesReadyPod = ({ pods }: Eviction): boolean => pods.some(mayBeReady);

/** The bounds at which the eviction finds a pod: an autoscaler's extra pods exist only above today's count. */
export function boundsHit({ workload, pods }: Eviction): readonly ReadyBound[] {
  if (pods.some(({ group }) => !group.isExtra)) return workload.bounds;
  return workload.bounds.filter(({ replicas }) => replicas > workload.replicas);
}

/** The budgets that the evictions must ask, and those that the policy leaves to an operator. */
export function askBudgets(
  state: State,
  evictions: readonly Eviction[],
): { asked: BudgetsAsked; handedOver: BudgetsAsked } {
  const asked = new Map<Budget, Eviction[]>();
  const handedOver = new Map<Budget, Eviction[]>();
  for (const eviction of evictions) {
    for (const budget of eviction.workload.budgets) {
      const { alwaysEvictsSick } = budget.facts;
      const asks = (pods: Pods): boolean => mayBeReady(pods) || (mayRunUnready(pods) && !alwaysEvictsSick);
      const pods = eviction.pods.filter((one) => one.shape.budgets.includes(budget.index) && asks(one));
      if (pods.length > 0) addTo(isHandedOver(state, budget.facts) ? handedOver : asked, budget, { ...eviction, pods });
    }
  }
  return { asked, handedOver };
}

/**
 * Takes all the evicted pods as down at once, and then gives back what the pace is sure to keep.
 * Returns the workloads whose new pods the drain may have to wait for.
 */
export function* lowerBounds(
  state: State,
  evictions: readonly Eviction[],
  asked: BudgetsAsked,
  { pace = 'none' }: DrainOptions,
): Effects<Workload[]> {
  const before = new Map(evictions.map(({ workload }) => [workload, workload.bounds]));
  for (const eviction of evictions) subtract(eviction);
  const keep = (workload: Workload, floor: (bound: ReadyBound) => number): void => {
    workload.bounds = workload.bounds.map((bound, index) => {
      const kept = Math.min(before.get(workload)?.[index]?.ready ?? 0, floor(bound));
      return kept > bound.ready ? { ...bound, ready: kept } : bound;
    });
  };

  const awaited = [...asked].flatMap(([budget, own]) =>
    own.some((one) => mayRefuse(budget, one)) ? budget.members : [],
  );
  const heldByFloor = pace === 'floors' ? evictions.filter((one) => goesBelowFloor(state, one)) : [];
  // The executor keeps this floor by its own count, which leaves out pods on leaving nodes. A controller's deletion can undercut it.
  for (const { workload } of heldByFloor)
    if (!isDeletingPods(workload)) keep(workload, ({ replicas }) => floorAt(state, workload.facts, replicas));

  const enforced = pace === 'none' ? [] : [...asked].filter(([budget, own]) => isEnforced(budget, own));
  for (const [budget, own] of enforced) {
    for (const { workload } of own) keep(workload, (bound) => keptByBudget(budget, workload, bound));
  }
  if (pace !== 'none') yield { kind: 'paces', asked, heldByFloor };

  const safe = new Set(enforced.map(([budget]) => budget));
  for (const eviction of evictions.filter(takesReadyPod)) {
    const { workload } = eviction;
    const losesPod = (budget: Budget): boolean =>
      asked.get(budget)?.some((own) => own.workload === workload && takesReadyPod(own)) ?? false;
    const budgets = workload.budgets.filter((budget) => !safe.has(budget) && losesPod(budget));
    yield { kind: 'losesReady', workload, left: boundsHit(eviction), budgets };
  }
  return [...awaited, ...heldByFloor.map(({ workload }) => workload)];
}

function subtract({ workload, pods, ready }: Eviction): void {
  const unready = sum(pods, ({ state, crashing, count }) =>
    crashing || state === 'sick' || state === 'starting' ? count : 0,
  );
  workload.bounds = workload.bounds.map((bound) => {
    // Each pod that an autoscaler has added can be on the node, and each that it has removed can be a pinned one.
    // The ready pods that are still pinned are on other nodes, so they stay.
    const extra = bound.replicas - workload.replicas;
    const lost = ready + Math.max(0, extra);
    const left = Math.max(bound.ready - lost, workload.pinnedReady + Math.min(0, extra), 0);
    const evicted = Math.min(bound.evicted + lost + unready, bound.replicas - left);
    return { replicas: bound.replicas, ready: left, evicted };
  });
}

function goesBelowFloor(state: State, eviction: Eviction): boolean {
  const isBelow = ({ replicas, ready }: ReadyBound): boolean =>
    ready < floorAt(state, eviction.workload.facts, replicas);
  return takesReadyPod(eviction) && boundsHit(eviction).some(isBelow);
}

function mayRefuse(budget: Budget, { workload, pods }: Eviction): boolean {
  // A pod that is not Ready needs a healthy one beside it, even if the budget desires none.
  const least = pods.some(mayRunUnready) ? 1 : 0;
  return workload.bounds.some((bound) => {
    const { currentHealthy, desiredHealthy } = statusNow(budget, workload, bound);
    return currentHealthy < Math.max(desiredHealthy, least);
  });
}

/** The API goes by the budget's status, so it keeps the budget only while that status is true. */
function isEnforced(budget: Budget, evictions: readonly Eviction[]): boolean {
  // The status lags behind a controller at work, and both can spend the same slack. It also counts leaving pods.
  const lags = (member: Workload): boolean =>
    member.leaving > 0 || isDeletingPods(member) || (member.change !== undefined && followsScale(budget));
  // The controller expects pods only of owners that have one now, so a member with none lowers `desiredHealthy`.
  const mayBeForgotten = (member: Workload): boolean =>
    member.facts.kind !== 'bare' &&
    evictions.some(({ workload }) => workload !== member) &&
    member.bounds.some((bound) => bound.replicas > 0 && bound.ready === 0 && keptByBudget(budget, member, bound) <= 0);
  // Those that this drain evicts are no longer in `leaving`, and can be the last to go.
  if (evictions.some(({ pods }) => pods.some(({ node }) => node?.facts.leaving))) return false;
  return !budget.members.some((member) => lags(member) || (followsScale(budget) && mayBeForgotten(member)));
}
