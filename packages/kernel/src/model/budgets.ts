// The disruption controller's arithmetic: pkg/controller/disruption/disruption.go.
import { largest, smallest, sum } from '../collections.js';
import type { Share } from '../formats/snapshot.js';
import { occupantsOf } from './pods.js';
import type { Budget, Group, Level, Workload } from './state.js';

export const portion = ({ value, percent }: Share, total: number, round: (exact: number) => number): number =>
  percent ? round((value * total) / 100) : value;

/** Whether the minimum follows the members' replica counts. */
export const followsScale = ({ facts }: Budget): boolean => facts.bound === 'maxUnavailable' || facts.amount.percent;

type Standing = { healthy: number; minimum: number };
type Reading = (workload: Workload, level: Level) => number;
const fewestPods = ({ levels }: Workload): number => smallest(levels, (level) => level.count);
const mostPods = ({ levels }: Workload): number => largest(levels, (level) => level.count);

/** The minimum, if each member has `countOf` pods. Bare pods can be healthy, but are never expected. */
function minimumOf({ facts, members }: Budget, countOf: (member: Workload) => number): number {
  const expected = facts.missingPods + sum(members, (one) => (one.facts.kind === 'bare' ? 0 : countOf(one)));
  const amount = portion(facts.amount, expected, Math.ceil);
  return facts.bound === 'minAvailable' ? amount : Math.max(0, expected - amount);
}

/**
 * The budget when `subject` is at one of its levels, and each member has `readyOf` pods ready. The disruptions
 * that a budget allows never fall as it grows, so the other members are taken at their fewest pods and worst loss.
 */
export function standing(budget: Budget, subject: Workload, level: Level, readyOf: Reading): Standing {
  const healthy = sum(budget.members, (member) => {
    const lost = (): number => largest(member.levels, (other) => other.count - readyOf(member, other));
    const ready = member === subject ? readyOf(member, level) : fewestPods(member) - lost();
    return budget.partial.includes(member) ? selectedOf(budget, member, ready) : ready;
  });
  return { healthy, minimum: minimumOf(budget, (member) => (member === subject ? level.count : fewestPods(member))) };
}

/** The most that the minimum can be when `subject` is at one of its levels. */
export const highestMinimum = (budget: Budget, subject: Workload, level: Level): number =>
  minimumOf(budget, (member) => (member === subject ? level.count : mostPods(member)));

/** What evictions that obey the budget leave to one member: the others may hold all of the rest. */
export function floorOf(budget: Budget, subject: Workload, level: Level): number {
  if (budget.partial.includes(subject)) return 0;
  const others = sum(budget.members, (member) => (member === subject ? 0 : mostPods(member)));
  return highestMinimum(budget, subject, level) - others;
}

/** Whether the budget selects each pod that the group has or is getting. */
export const isCounted = ({ index }: Budget, group: Group): boolean =>
  (group.size > 0 || !!group.isExtra) && occupantsOf(group).every(({ shape }) => shape.budgets.includes(index));

/** The fewest of a workload's `ready` pods that count, where the budget selects only some. */
function selectedOf(budget: Budget, { groups }: Workload, ready: number): number {
  const pinned = groups.flatMap(occupantsOf).filter(({ pinned, state }) => pinned && state === 'ready');
  const uncounted = sum(groups, (group) => (isCounted(budget, group) ? 0 : group.size));
  return Math.max(ready - uncounted, pinned.filter(({ shape }) => shape.budgets.includes(budget.index)).length);
}

export const memberObjects = (budget: Budget): string[] => budget.members.map(({ facts }) => facts.object);
