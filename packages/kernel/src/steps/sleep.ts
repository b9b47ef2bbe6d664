// In a long plan, each drain can hit each pod that moved before. To keep that linear, a workload is tried once
// against the worst that the plan's drains can do to it. If it passes, it sleeps: drains only count its pods as
// loose, and its cohorts find their nodes as part of a family. It wakes when a step names it, or that proof fails.
import { groupBy, sum } from '../collections.js';
import { Findings } from '../findings.js';
import { type Pace, type Step, waitsForAll } from '../formats/plan.js';
import { matchesAny } from '../globs.js';
import { comeToRest, isMoving, movingCohorts, recordReady, setMoving, startPods } from '../model/movement.js';
import { cohortsOf, occupantsOf, shapeOfNew, unpin } from '../model/pods.js';
import { type Cohort, type Occupant, type Pod, spend, type Workload, type World } from '../model/state.js';
import { mostTogether } from '../model/whereabouts.js';
import { familyHasPlace, hasFamily, joinFamily } from '../placement/family.js';
import { checkAwaited } from '../placement/judge.js';
import { hasScale } from '../rules/downtime.js';
import { checkEvictable, noteDataLoss } from '../rules/evictable.js';
import { askBudgets, evict } from './evict.js';

const HARSHEST_FIRST: Pace[] = ['none', 'budgets', 'floors'];

export function worstDrainsOf(steps: readonly Step[]): World['worstDrains'] {
  const drains = steps.filter((step) => step.op === 'drain');
  const pace = HARSHEST_FIRST.find((one) => drains.some((step) => (step.pace ?? 'none') === one));
  let [streak, run] = [0, 0];
  for (const step of steps) {
    run = waitsForAll(step) ? 0 : run + Number(step.op === 'drain');
    streak = Math.max(streak, run);
  }
  const options = { pace, deleteEmptyDirData: drains.every((step) => step.deleteEmptyDirData) };
  return { options, streak, nodes: new Set(drains.map((step) => step.node)) };
}

/** The members of a budget stand or fall together, so they sleep and wake together. */
const matesOf = (workload: Workload): Workload[] => workload.budgets[0]?.members ?? [workload];

export function sleepWherePossible(world: World): void {
  const trial = { ...world };
  const isExposed = (one: Occupant): boolean =>
    !one.node || (isAtEase(one) && world.worstDrains.nodes.has(one.node.facts.name));
  for (const workload of world.disturbed) {
    if (workload.nextTrialAt > world.now || cohortsOf(workload).length === 0) continue;
    const mates = matesOf(workload);
    const exposed = mates.flatMap(({ groups }) => groups.flatMap(occupantsOf)).filter(isExposed);
    // The larger it is, the less often a failed trial is worth another.
    for (const mate of mates) mate.nextTrialAt = world.now + exposed.length;
    if (!mates.every((mate) => isSelfContained(world, mate)) || !exposed.every((one) => isPlain(world, one))) continue;

    const saved = mates.map(({ levels, surelyDown, pinnedReady }) => ({ levels, surelyDown, pinnedReady }));
    for (const mate of mates) mate.levels = mate.levels.map((level) => ({ ...level }));
    for (const { group, pinned } of exposed) group.workload.pinnedReady -= Number(pinned);
    trial.findings = new Findings(world.findings.assumptions);
    drainBlindly(trial, exposed, world.worstDrains.streak);
    // With no pinned pod in the way of a drain, it is not yet known that any drain reaches it.
    const isUnfair = !exposed.some(({ pinned }) => pinned) && mates.some(goesDownAnew);
    if (!isUnfair && world.findings.covers(trial.findings)) fallAsleep(world, mates, exposed);
    for (const [index, mate] of mates.entries()) Object.assign(mate, saved[index]);
  }
  world.disturbed.clear();
}

/** A drain can evict such a pod without waking its workload. */
export const isAtEase = ({ pinned, state }: Occupant): boolean => pinned && state === 'ready';

const goesDownAnew = ({ levels, history }: Workload): boolean =>
  levels.some(({ ready }) => ready === 0) && !history?.timeline.some(({ ready }) => ready === 0);

/** Its verdict depends on no workload but its mates, and not on how often it is hit. */
function isSelfContained(world: World, workload: Workload): boolean {
  const { asleepSince, change, budgets, facts, sick } = workload;
  if (asleepSince !== undefined || change || world.quotaOverdrawn || (facts.ordered && sick > 0)) return false;
  const hasOneBudget = budgets.length <= 1 && budgets.every(({ partial }) => !partial.includes(workload));
  const isRecreated = facts.kind === 'other' && matchesAny(world.policy.assume.recreated, facts.ownerKind ?? '');
  const comesBack = hasScale(workload) || isRecreated || (facts.kind === 'job' && facts.retries === undefined);
  return hasOneBudget && comesBack && !facts.webhook;
}

/** It comes back as a pod that a family can place. */
function isPlain(world: World, { group, revision, state }: Occupant): boolean {
  const shape = shapeOfNew(world, group, revision);
  const sharesVolume = shape.singleWriter && (shape.singleWriter.shared || group.workload.replicas > 1);
  return state !== 'pending' && !shape.newClaim && !sharesVolume && hasFamily(world, shape);
}

/** So many drains with no wait between them, each of a node that holds as many of these pods as it can. */
function drainBlindly(world: World, exposed: Occupant[], drains: number): Workload[] {
  const { options } = world.worstDrains;
  const heirOf = (pod: Occupant): Occupant => ({ ...pod, shape: shapeOfNew(world, pod.group, pod.revision) });
  const hits = [...groupBy(exposed, ({ group }) => group.workload)].map(([workload, own]) => {
    const all = sum(own, ({ count }) => count);
    const ready = Math.min(all, drains * mostTogether(world, own));
    return { workload, occupants: [...own, ...own.filter(({ pinned }) => pinned).map(heirOf)], ready, pinnedReady: 0 };
  });
  for (const hit of hits) checkEvictable(world, hit, options);
  return evict(world, hits, askBudgets(world, hits), options.pace);
}

function fallAsleep(world: World, mates: Workload[], exposed: Occupant[]): void {
  for (const { group } of exposed) setMoving(world, group.workload);
  noteDataLoss(world, exposed);
  for (const mate of mates) {
    for (const cohort of cohortsOf(mate)) enlist(world, cohort);
    mate.asleepSince = world.now;
    world.moving.delete(mate);
    recordReady(mate, world.now);
  }
}

function enlist(world: World, cohort: Cohort): void {
  const family = cohort.family ?? joinFamily(world, cohort);
  cohort.family = family;
  world.awake.delete(cohort);
  family.sleepers.add(cohort.group.workload);
  family.since = Math.min(family.since, cohort.since);
  family.until = Math.max(family.until, cohort.until);
}

/** All that a drain does to a pinned pod of a sleeping workload. */
export function evictSleeper(world: World, pod: Pod): void {
  unpin(world, pod);
  enlist(world, startPods(world, pod.group, { revision: pod.revision, count: 1, surely: false, replacing: true }));
}

/** Catches up on the steps that it slept through. Returns the workloads that their drains may have waited for. */
export function wake(world: World, workload: Workload): Workload[] {
  const { asleepSince } = workload;
  if (asleepSince === undefined) return [];
  const mates = matesOf(workload);
  spend(world, 20 * mates.length ** 2);
  for (const mate of mates) {
    mate.asleepSince = undefined;
    mate.nextTrialAt = 0;
    world.disturbed.add(mate);
    for (const cohort of cohortsOf(mate)) cohort.family?.sleepers.delete(mate);
    if (world.restedAt >= asleepSince) comeToRest(world, mate, world.restedAt);
  }
  for (const cohort of mates.flatMap(cohortsOf)) {
    cohort.until = Math.max(cohort.until, cohort.family?.until ?? 0);
    cohort.family = undefined;
    world.awake.add(cohort);
    if (cohort.until === Infinity) cohort.group.unplaced += cohort.count;
  }
  const moving = mates.flatMap(movingCohorts);
  for (const { group } of moving) setMoving(world, group.workload);
  const firstUnseen = Math.max(asleepSince, world.restedAt);
  const drains = world.drainTimes.length - 1 - world.drainTimes.findLastIndex((time) => time < firstUnseen);
  return drains > 0 ? drainBlindly(world, moving, drains) : [];
}

export function wakeAll(world: World): void {
  for (const family of world.families.values()) for (const workload of family.sleepers) wake(world, workload);
}

/** Wakes each moving family that no shared proof covers, so that its members are judged one by one. */
export function reviewSleepers(world: World): void {
  const draining = world.drainTimes.at(-1) === world.now;
  for (const family of world.families.values()) {
    if (!isMoving(family) || (!world.quotaOverdrawn && (family.reported || familyHasPlace(world, family)))) continue;
    const awaited = [...family.sleepers].flatMap((workload) => wake(world, workload));
    if (draining) checkAwaited(world, awaited);
  }
}
