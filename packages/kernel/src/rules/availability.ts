// The `budget` and `never-zero` rules.
import { smallest } from '../collections.js';
import type { Facts } from '../formats/verdict.js';
import { highestMinimum, memberObjects, standing } from '../model/budgets.js';
import type { Budget, Group, Level, Workload, World } from '../model/state.js';
import { hasScale, mustStayUp } from './downtime.js';

/** A step removes ready pods of a workload. */
export interface Removal {
  workload: Workload;
  /** The fewest ready pods just after one of them goes. */
  leaves: (level: Level) => number;
  /** The most that a member of a budget, this one too, has ready at that moment. */
  leavesAtMost: (member: Workload) => number;
}

function causeOf(world: World, workloads: Workload[]): Facts {
  const causedBy = smallest(workloads, (workload) => workload.movingSince ?? Infinity);
  // In the rollback, time no longer counts the plan's steps.
  const step = causedBy - world.now + (world.findings.place.step ?? 0);
  return causedBy < world.now && step > 0 ? { causedBy: step } : {};
}

export function checkNeverZero(world: World, { workload, leaves, leavesAtMost }: Removal): void {
  if (!workload.levels.some((level) => level.count > 0 && leaves(level) <= 0)) return;
  const { object, webhook } = workload.facts;
  // Two webhooks that are down at once can each refuse the other's new pods.
  const servesAnother = (other: Workload): boolean => other !== workload && other.facts.webhook !== undefined;
  if (mustStayUp(world, workload)) {
    const certain = leavesAtMost(workload) <= 0;
    world.findings.fail('no-ready-pod', object, { certain, ...causeOf(world, [workload]) });
  } else if (webhook && (webhook.admitsItself || !hasScale(workload) || [...world.moving].some(servesAnother))) {
    world.findings.unknown(object, { trigger: 'admission-webhook', name: webhook.name });
  }
}

export function checkBudget(world: World, budget: Budget, { workload, leaves, leavesAtMost }: Removal): void {
  for (const level of workload.levels) {
    const ready = (member: Workload, at: Level): number => (member === workload ? leaves(at) : at.ready);
    const { healthy, minimum } = standing(budget, workload, level, ready);
    // A minimum of 0 can be higher at another member's other counts.
    if (healthy >= minimum || highestMinimum(budget, workload, level) === 0) continue;
    const isPlain = (one: Workload): boolean => hasScale(one) && (one === workload || one.sick === 0);
    const isExact = budget.partial.length === 0 && !budget.facts.broken && budget.members.every(isPlain);
    const certain = isExact && standing(budget, workload, level, leavesAtMost).healthy < minimum;
    const facts = { needed: minimum || 1, found: Math.max(0, healthy), related: memberObjects(budget), certain };
    world.findings.fail('below-minimum', budget.facts.object, { ...facts, ...causeOf(world, budget.members) });
  }
}

export const surelyDown = (world: World, { surelyDown }: Workload): number =>
  surelyDown.at > world.pausedAt ? surelyDown.count : 0;

/** Only the plain case is bounded from above: a workload that nothing but evictions has touched. */
export function readyAtMost(world: World, workload: Workload): number {
  const { replicas, sick, change, levels, unknown, groups } = workload;
  // A scale-down can have taken a sick pod, and a Pending one can have found a node.
  const isSickKnown = sick === 0 || !(world.scaledDown || groups.some(isUnsure));
  const plain = !change && levels.length === 1 && !unknown && isSickKnown;
  return plain ? replicas - sick - surelyDown(world, workload) : Infinity;
}

const isUnsure = (group: Group): boolean => group.cohorts.some((cohort) => cohort.state === 'pending');
