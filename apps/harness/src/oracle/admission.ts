/** What the API server lets through: evictions under disruption budgets, and new pods under quotas. */
import { controllerOf, healthyCount, isHealthy, type Pod, podsOf, type State } from './state.js';
import { type Budget, share, type Workload } from './world.js';

export function healthyUnder(budget: Budget, state: State): number {
  let healthy = 0;
  for (const member of budget.members) healthy += healthyCount(state, member);
  return healthy;
}

const expectedOf = (state: State, members: Workload[]): number =>
  members.reduce((sum, member) => sum + (member.isService ? controllerOf(state, member).replicas : 0), 0);

/** pkg/controller/disruption: percentages round up. */
export function minimumOf({ part, members }: Budget, state: State, counted = members): number {
  if (typeof part.minAvailable === 'number') return part.minAvailable;
  const expected = expectedOf(state, counted);
  if (part.maxUnavailable === undefined) return share(part.minAvailable ?? 0, expected, Math.ceil);
  return Math.max(0, expected - share(part.maxUnavailable, expected, Math.ceil));
}

/** pkg/registry/core/pod/storage/eviction.go */
export function allowsEviction(state: State, pod: Pod): boolean {
  const [budget, second] = pod.workload.budgets;
  // A pod that is starting may still be in the Pending phase, which skips the budget.
  if (!budget || pod.phase === 'starting') return true;
  if (second) return false;
  if (!isHealthy(pod) && budget.part.alwaysAllow) return true;

  // The disruption controller finds owners through the pods that exist now, and needs each owner's scale.
  const present = budget.members.filter((member) => podsOf(state, member).length > 0);
  if (typeof budget.part.minAvailable !== 'number') {
    const unscalable = budget.members.some(
      ({ part, isService }) => !isService && part.on.length > 0 && (part.kind !== 'Pod' || part.owner),
    );
    if (unscalable || expectedOf(state, present) === 0) return false;
  }
  const minimum = minimumOf(budget, state, present);
  const healthy = healthyUnder(budget, state);
  return healthy > minimum || (!isHealthy(pod) && healthy === minimum && minimum > 0);
}

/** pkg/quota/v1/evaluator/core/pods.go: terminating pods are charged, and a limited resource must be requested. */
export function admits(state: State, workload: Workload): boolean {
  if (workload.quotas.length === 0) return true;
  const charged = [
    workload,
    ...state.pods.map((pod) => pod.workload).filter((each) => each.namespace === workload.namespace),
  ];
  const within = (resource: 'cpu' | 'memory', hard: number | undefined): boolean =>
    hard === undefined ||
    (workload.part[resource] !== 0 && charged.reduce((sum, each) => sum + each[resource], 0) <= hard);
  return workload.quotas.every(
    ({ pods = Infinity, cpu, memory }) => charged.length <= pods && within('cpu', cpu) && within('memory', memory),
  );
}
