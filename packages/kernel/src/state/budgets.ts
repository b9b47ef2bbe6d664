// The arithmetic of a PodDisruptionBudget: pkg/controller/disruption/disruption.go.
import { at, largest, sum } from '../collections.js';
import { atRest, portion } from './motion.js';
import { podsOf } from './pods.js';
import type { Budget, Group, ReadyBound, Workload } from './state.js';

/** `currentHealthy` is a lower bound. */
export interface BudgetStatus {
  currentHealthy: number;
  desiredHealthy: number;
}

/** Whether `desiredHealthy` follows the members' replica counts. */
export const followsScale = ({ facts }: Budget): boolean => facts.bound === 'maxUnavailable' || facts.amount.percent;

export const memberObjects = (budget: Budget): string[] => budget.members.map(({ facts }) => facts.object);

/** The status if `subject` is at this bound, and the other members are as they are now. */
export function statusNow(budget: Budget, subject: Workload, bound: ReadyBound): BudgetStatus {
  const mostDown = ({ bounds }: Workload): number => largest(bounds, ({ replicas, ready }) => replicas - ready);
  return statusOf(budget, subject, bound, mostDown);
}

/** The status at this count of `subject`, once all that moves is back. */
export function statusAtRest(budget: Budget, subject: Workload, bound: ReadyBound): BudgetStatus {
  const mostDown = (member: Workload): number => Math.min(member.unready, mostReplicas(member));
  return statusOf(budget, subject, atRest(subject, bound), mostDown);
}

/** The most that `desiredHealthy` can be at this count of `subject`. */
export function mostDesired(budget: Budget, subject: Workload, { replicas }: ReadyBound): number {
  return desiredHealthy(budget, (member) => (member === subject ? replicas : mostReplicas(member)));
}

/** The ready pods that the Eviction API leaves to one member: the others may hold all of the rest. */
export function keptByBudget(budget: Budget, subject: Workload, bound: ReadyBound): number {
  if (budget.partial.includes(subject)) return 0;
  const others = sum(budget.members, (member) => (member === subject ? 0 : mostReplicas(member)));
  return mostDesired(budget, subject, bound) - others;
}

/** Whether the budget selects each pod that the group has or is getting. */
export function selectsGroup({ index }: Budget, group: Group): boolean {
  return (group.size > 0 || group.isExtra) && podsOf(group).every(({ shape }) => shape.budgets.includes(index));
}

const fewestReplicas = ({ bounds }: Workload): number => at(bounds, 0).replicas;
export const mostReplicas = ({ bounds }: Workload): number => at(bounds, bounds.length - 1).replicas;

/** The disruptions that a budget allows never fall as it grows, so the others are taken at their fewest replicas. */
function statusOf(
  budget: Budget,
  subject: Workload,
  bound: ReadyBound,
  mostDown: (member: Workload) => number,
): BudgetStatus {
  const healthy = (member: Workload): number => {
    const ready = member === subject ? bound.ready : fewestReplicas(member) - mostDown(member);
    return budget.partial.includes(member) ? fewestSelected(budget, member, ready) : ready;
  };
  const replicas = (member: Workload): number => (member === subject ? bound.replicas : fewestReplicas(member));
  return { currentHealthy: sum(budget.members, healthy), desiredHealthy: desiredHealthy(budget, replicas) };
}

/** Bare pods can be healthy, but are never expected. */
function desiredHealthy({ facts, members }: Budget, replicasOf: (member: Workload) => number): number {
  const expected = facts.missingPods + sum(members, (one) => (one.facts.kind === 'bare' ? 0 : replicasOf(one)));
  const amount = portion(facts.amount, expected, Math.ceil);
  return facts.bound === 'minAvailable' ? amount : Math.max(0, expected - amount);
}

/** The fewest of a workload's `ready` pods that count, where the budget selects only some. */
function fewestSelected(budget: Budget, { groups }: Workload, ready: number): number {
  const unselected = sum(groups, (group) => (selectsGroup(budget, group) ? 0 : group.size));
  const pinned = groups
    .flatMap((group) => group.pods)
    .filter(({ pinned, state, shape }) => pinned && state === 'ready' && shape.budgets.includes(budget.index));
  return Math.max(ready - unselected, pinned.length);
}
