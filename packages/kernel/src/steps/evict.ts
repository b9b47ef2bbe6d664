// What a drain's evictions do to availability. The Eviction API: pkg/registry/core/pod/storage/eviction.go.
import { addTo } from '../collections.js';
import { nameOf } from '../formats/names.js';
import type { Pace } from '../formats/plan.js';
import { matchesAny } from '../globs.js';
import { floorOf, followsScale, isCounted, memberObjects, standing } from '../model/budgets.js';
import { isLosingPods, readyAtRest } from '../model/movement.js';
import type { Budget, Level, Occupant, Workload, World } from '../model/state.js';
import { checkBudget, checkNeverZero, type Removal, readyAtMost, surelyDown } from '../rules/availability.js';
import { hasScale, mustStayUp } from '../rules/downtime.js';
import { checkOrder, isGivenUp } from '../rules/evictable.js';

/** The pods of one workload that a drain can find on its node. */
export interface Hit {
  workload: Workload;
  occupants: Occupant[];
  /** At most this many of them are ready; at least `pinnedReady`. */
  ready: number;
  pinnedReady: number;
}

/** A rollout may take the replacement of a sick pod. */
const mayBeReady = ({ state, group }: Occupant): boolean =>
  state === 'ready' || state === 'new' || state === 'pending' || group.workload.change === 'rolling';
const takesReadyPod = ({ occupants }: Hit): boolean => occupants.some(mayBeReady);
/** An autoscaler's extra pods exist only at the counts above today's. */
const happensAt = ({ workload, occupants }: Hit, level: Level): boolean =>
  level.count > workload.replicas || occupants.some(({ group }) => !group.isExtra);
const levelsOf = (hit: Hit): Level[] => hit.workload.levels.filter((level) => happensAt(hit, level));
const isSick = ({ state }: Occupant): boolean => state === 'sick' || state === 'pending';

/**
 * The hits under each budget that the evictions must ask, cut down to the pods that it selects.
 * Call it before the sick pods are replaced: the budget must let them go as it stands.
 */
export function askBudgets(world: World, hits: readonly Hit[]): Map<Budget, Hit[]> {
  const byBudget = new Map<Budget, Hit[]>();
  for (const hit of hits) {
    for (const budget of hit.workload.budgets) {
      const { broken, alwaysEvictsSick, object } = budget.facts;
      const asks = (one: Occupant): boolean => mayBeReady(one) || (one.state === 'sick' && !alwaysEvictsSick);
      const occupants = hit.occupants.filter((one) => asks(one) && one.shape.budgets.includes(budget.index));
      if (occupants.length === 0) continue;
      if (matchesAny(world.policy.assume.handover, nameOf(object))) {
        world.findings.assume('handover', object);
        continue;
      }
      addTo(byBudget, budget, { ...hit, occupants });
      const certain = occupants.some((one) => one.pinned);
      if (broken) world.findings.fail('budget-has-no-scale', object, { related: memberObjects(budget), certain });
      if (!occupants.some(isSick)) continue;
      requireHealthy(world, budget, hit, 'sick', certain);
      // If the budget keeps no pod, the healthy one that it needs can go first, and then waits for it.
      const keepsNone = levelsOf(hit).some((level) => floorOf(budget, hit.workload, level) < 1);
      if (keepsNone && hit.occupants.length > 1) checkOrder(world, hit.workload, hit.workload.replicas);
      const isLost = (one: Occupant): boolean => isGivenUp(world, one) && one.shape.budgets.includes(budget.index);
      if (keepsNone && hits.some((other) => other.occupants.some((one) => mayBeReady(one) && isLost(one))))
        world.findings.fail('budget-blocks', object, { needed: 1, found: 0, certain: false });
    }
  }
  return byBudget;
}

/** An evicted pod is not ready, or is ready and counts again later, or is ready and does not. */
type Fate = 'sick' | 'returns' | 'leaves';

/** Whether the budget ever lets such a pod go, once all that moves is back. */
function requireHealthy(world: World, budget: Budget, hit: Hit, pod: Fate, surely: boolean): void {
  for (const level of levelsOf(hit)) {
    const { healthy, minimum } = standing(budget, hit.workload, level, readyAtRest);
    if (healthy >= { sick: Math.max(minimum, 1), returns: minimum + 1, leaves: minimum }[pod]) continue;
    const isExact = (member: Workload): boolean => hasScale(member) && readyAtMost(world, member) < Infinity;
    const certain = surely && budget.partial.length === 0 && budget.members.every(isExact);
    const facts = { needed: minimum, found: Math.max(0, healthy), related: memberObjects(budget), certain };
    world.findings.fail('budget-blocks', budget.facts.object, facts);
  }
}

/**
 * Lowers each workload's ready count, and checks the rules on it.
 * Returns the workloads whose new pods the drain may have to wait for.
 */
export function evict(world: World, hits: Hit[], byBudget: Map<Budget, Hit[]>, pace: Pace = 'none'): Workload[] {
  const before = new Map(hits.flatMap(({ workload }) => workload.levels.map((level) => [level, level.ready])));
  const raise = ({ workload }: Hit, floor: (level: Level) => number): void => {
    for (const one of workload.levels) one.ready = Math.max(one.ready, Math.min(before.get(one) ?? 0, floor(one)));
  };
  for (const hit of hits) subtract(world, hit);

  const awaited = new Set<Workload>();
  for (const [budget, own] of byBudget) {
    if (own.some((hit) => mayBeRefused(budget, hit))) for (const member of budget.members) awaited.add(member);
  }
  for (const hit of pace === 'floors' ? hits.filter(takesLastPod) : []) {
    const { workload } = hit;
    if (!mustStayUp(world, workload)) continue;
    awaited.add(workload);
    if (!isLosingPods(workload)) raise(hit, () => 1);
    if (levelsOf(hit).some((level) => level.count > 0 && readyAtRest(workload, level) < 2)) {
      const certain = workload.replicas === 1 && readyAtMost(world, workload) <= 0;
      world.findings.fail('floor-blocks', workload.facts.object, { certain });
    }
  }

  const held = new Set<Workload>(pace === 'none' ? [] : awaited);
  const removal = (hit: Hit): Removal => ({
    workload: hit.workload,
    leaves: (level) => (happensAt(hit, level) ? level.ready : Infinity),
    leavesAtMost: (member) => (held.has(member) || hit.pinnedReady === 0 ? Infinity : readyAtMost(world, member)),
  });
  const isObeyed = ([budget, own]: [Budget, Hit[]]): boolean => isUpToDate(budget) && !mayForgetMember(budget, own);
  const obeyed = new Map(pace === 'none' ? [] : [...byBudget].filter(isObeyed));
  for (const [budget, own] of obeyed) for (const hit of own) raise(hit, (one) => floorOf(budget, hit.workload, one));
  for (const [budget, own] of byBudget) {
    for (const hit of own.filter(takesReadyPod)) {
      const pod = hit.occupants.some(({ group }) => isCounted(budget, group)) ? 'returns' : 'leaves';
      if (pace !== 'none') requireHealthy(world, budget, hit, pod, hit.pinnedReady > 0);
      if (!obeyed.has(budget)) checkBudget(world, budget, removal(hit));
    }
  }
  for (const hit of hits.filter(takesReadyPod)) checkNeverZero(world, removal(hit));
  if (held.size > 0) world.pausedAt = world.now;
  return [...awaited];
}

/** As if all of the pods went at once. */
function subtract(world: World, { workload, occupants, ready, pinnedReady }: Hit): void {
  const unready = occupants.filter(({ state }) => state === 'sick' || state === 'starting').length;
  for (const level of workload.levels) {
    const extra = level.count - workload.replicas;
    const lost = ready + Math.max(0, extra);
    level.ready = Math.max(level.ready - lost, workload.pinnedReady + Math.min(0, extra), 0);
    level.evicted = Math.min(level.evicted + lost + unready, level.count - level.ready);
  }
  workload.surelyDown = { count: surelyDown(world, workload) + pinnedReady, at: world.now };
}

const takesLastPod = (hit: Hit): boolean => takesReadyPod(hit) && levelsOf(hit).some((one) => one.ready < 1);

function mayBeRefused(budget: Budget, { workload, occupants }: Hit): boolean {
  // A sick pod needs a healthy one beside it, even under a minimum of 0.
  const least = occupants.some(isSick) ? 1 : 0;
  return workload.levels.some((level) => {
    const { healthy, minimum } = standing(budget, workload, level, (_, { ready }) => ready);
    return healthy < Math.max(minimum, least);
  });
}

/** The API reads a budget's status, which lags behind a controller at work: both can spend the same slack. */
const isUpToDate = (budget: Budget): boolean =>
  budget.members.every((one) => !isLosingPods(one) && !(one.change && followsScale(budget)));

/** The controller expects pods only of owners that have one now, so a member with none lowers the minimum. */
function mayForgetMember(budget: Budget, hits: readonly Hit[]): boolean {
  const mayVanish = (member: Workload): boolean =>
    member.facts.kind !== 'bare' &&
    hits.some((hit) => hit.workload !== member) &&
    member.levels.some((level) => level.count > 0 && level.ready === 0 && floorOf(budget, member, level) <= 0);
  return followsScale(budget) && budget.members.some(mayVanish);
}
