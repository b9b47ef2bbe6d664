// A workload's way from rest, through moving, back to rest.
import { smallest, sum } from '../collections.js';
import { portion } from './budgets.js';
import { addCohort, charge, cohortsOf, recount, remove } from './pods.js';
import type { Cohort, Family, Group, Level, Workload, World } from './state.js';

export const readyAtRest = (workload: Workload, level: Level): number => Math.max(0, level.count - workload.sick);

/** How many of `count` pods a rollout may have down: ResolveFenceposts in deployment/util/deployment_util.go. */
export function maxUnavailable({ facts: { rollout } }: Workload, count: number): number {
  if (!rollout || rollout.recreate) return count;
  const unavailable = portion(rollout.maxUnavailable, count, Math.floor);
  return Math.min(count, unavailable === 0 && portion(rollout.maxSurge, count, Math.ceil) === 0 ? 1 : unavailable);
}

/** Whether the rollout can go on only if a new pod starts beside all of the old ones. */
export const needsSurge = (workload: Workload): boolean =>
  workload.change === 'rolling' && maxUnavailable(workload, workload.replicas) === 0;

export const isLosingPods = ({ change }: Workload): boolean => change === 'rolling' || change === 'shrinking';

export const readyInSnapshot = ({ facts }: Workload): number =>
  facts.groups.flatMap((group) => group.pods).filter((pod) => pod.state === 'ready').length;

export const isMoving = (family: Family): boolean => family.until === Infinity && family.sleepers.size > 0;

export const movingCohorts = (workload: Workload): Cohort[] =>
  cohortsOf(workload).filter(({ state, until }) => state === 'new' && until === Infinity);

/** How many workloads and sleeping families have pods that no wait has seen. */
export const inMotion = (world: World): number =>
  world.moving.size + [...world.families.values()].filter(isMoving).length;

export const isAtRest = (world: World): boolean => inMotion(world) === 0;

export function setMoving(world: World, workload: Workload): void {
  const { object, autoscaler } = workload.facts;
  workload.movingSince ??= world.now;
  world.moving.add(workload);
  world.disturbed.add(workload);
  if (workload.unknown) world.findings.unknown(object, workload.unknown);
  if (autoscaler) world.findings.assume('autoscaler-holds', object);
  workload.history ??= { timeline: [], losesData: new Set() };
}

export function recordReady(workload: Workload, step: number): void {
  const timeline = workload.history?.timeline ?? [];
  const ready = smallest(workload.levels, (level) => level.ready);
  while ((timeline.at(-1)?.step ?? 0) >= step) timeline.pop();
  if (timeline.at(-1)?.ready !== ready) timeline.push({ step, ready });
}

/** Up to `count` pods: in each run, if `surely`. With `replacing`, the group does not grow by them. */
type Start = { revision: number; count: number; surely: boolean; replacing: boolean };

export function startPods(world: World, group: Group, { revision, count, surely, replacing }: Start): Cohort {
  const existing = group.cohorts.find((other) => other.revision === revision && other.state === 'new');
  const cohort = existing ?? addCohort(world, group, revision, 'new', 0);
  const most = replacing ? Math.max(cohort.count, group.size - group.pinned) : Infinity;
  recount(world, cohort, Math.min(cohort.count + count, most));
  cohort.until = Infinity;
  if (group.isExtra) return cohort;
  if (surely) cohort.surelyMovingSince ??= world.now;

  const { object } = group.workload.facts;
  const { refused, newClaim } = cohort.shape;
  world.findings.assume('pods-become-ready');
  if (cohort.shape.unknown) world.findings.unknown(object, cohort.shape.unknown);
  if (refused) {
    const { reason, ...facts } = refused;
    world.findings.fail(reason, object, { ...facts, certain: surely });
  }
  // The first pod's node decides where the volume is made: plugins/volumebinding/binder.go.
  if (newClaim && group.hasNewClaim) world.findings.unknown(object, { trigger: 'volume', name: newClaim.claim });
  else if (newClaim) charge(world, newClaim.charges, 1);
  group.hasNewClaim = newClaim !== undefined;
  cohort.reported ||= Boolean(group.workload.unknown ?? cohort.shape.unknown ?? refused);
  return cohort;
}

/** A wait has ended: the new pods are ready, and the old ones are gone. */
export function comeToRest(world: World, workload: Workload, time: number): void {
  if (workload.change === 'rolling') workload.sick = 0;
  for (const group of workload.groups) {
    const loose = group.size - group.pinned;
    const hasPods = loose !== 0 || group.isExtra;
    for (const occupant of [...(workload.change ? group.pods : []), ...group.cohorts]) {
      const gone = !hasPods || occupant.revision < workload.revision || occupant.state === 'terminating';
      if (gone && !occupant.pinned) remove(world, occupant);
    }
    for (const cohort of group.cohorts) {
      recount(world, cohort, Math.min(cohort.count, loose));
      if (cohort.state === 'new') cohort.until = Math.min(cohort.until, time);
      cohort.surelyMovingSince = undefined;
    }
    group.unplaced = sum(group.cohorts, (cohort) => (cohort.state === 'pending' ? cohort.count : 0));
  }
  workload.levels = workload.levels.map((level) => ({ ...level, ready: readyAtRest(workload, level), evicted: 0 }));
  workload.change = undefined;
  workload.movingSince = undefined;
  world.moving.delete(workload);
}
