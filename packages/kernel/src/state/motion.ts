// A workload's way from rest, through motion, back to rest.
import { smallest, sum } from '../collections.js';
import type { Share, WorkloadFacts } from '../formats/snapshot.js';
import { charge, cohortsOf, recount, remove } from './pods.js';
import type { Cohort, CohortClass, Group, ReadyBound, State, Workload } from './state.js';

export const portion = ({ value, percent }: Share, total: number, round: (exact: number) => number): number =>
  percent ? round((value * total) / 100) : value;

/** How many of `replicas` pods a rollout may have down: ResolveFenceposts in deployment/util/deployment_util.go. */
export function maxUnavailable({ rollout }: WorkloadFacts, replicas: number): number {
  if (!rollout || rollout.recreate) return replicas;
  const unavailable = portion(rollout.maxUnavailable, replicas, Math.floor);
  const surge = portion(rollout.maxSurge, replicas, Math.ceil);
  return Math.min(replicas, unavailable === 0 && surge === 0 ? 1 : unavailable);
}

export const maxSurge = ({ rollout }: WorkloadFacts, replicas: number): number =>
  !rollout || rollout.recreate ? 0 : portion(rollout.maxSurge, replicas, Math.ceil);

/**
 * The least time until new pods are available: so many that it `started`, or a rollout of so many replicas.
 * A controller goes on to the next pods only after `minReadySeconds`: rolling.go, stateful_set_control.go.
 */
export function leastSeconds(facts: WorkloadFacts, pods: { started: number } | { rolled: number }): number {
  const each = (facts.startSeconds ?? 0) + (facts.minReadySeconds ?? 0);
  if ('started' in pods) return each * (facts.ordered ? pods.started : Math.min(1, pods.started));
  const atOnce = maxSurge(facts, pods.rolled) + maxUnavailable(facts, pods.rolled);
  return each * Math.ceil(pods.rolled / Math.max(1, atOnce));
}

/** Whether its rollout can go on only if a new pod starts beside all of the old ones. */
export const needsSurge = (workload: Workload): boolean =>
  workload.change === 'rollout' && maxUnavailable(workload.facts, workload.replicas) === 0;

/** Whether its controller may be deleting pods. */
export const isDeletingPods = ({ change }: Workload): boolean => change === 'rollout' || change === 'scale-down';

/** The bound once a wait has seen all of its pods back. */
export function atRest({ unready }: Workload, { replicas }: ReadyBound): ReadyBound {
  return { replicas, ready: Math.max(0, replicas - unready), evicted: 0 };
}

/** The cohorts that the plan started and no wait has seen. */
export const movingCohorts = (workload: Workload): Cohort[] =>
  cohortsOf(workload).filter(({ state, until }) => state === 'new' && until === Infinity);

export const isMoving = ({ until, members }: CohortClass): boolean => until === Infinity && members.size > 0;

export const isAtRest = ({ motion, classes }: State): boolean =>
  motion.workloads.size === 0 && ![...classes.values()].some(isMoving);

/** The number of the step at a time, within the plan or within its rollback. */
export const stepAt = ({ clock }: State, time: number): number => time - (clock.rollbackAfter ?? 0);

export function setMoving(state: State, workload: Workload): void {
  workload.movingSince ??= state.clock.now;
  workload.timeline ??= [];
  state.motion.workloads.add(workload);
}

/** Notes its lowest bound, as of a step. */
export function recordReady({ timeline, bounds }: Workload, step: number): void {
  if (!timeline) return;
  const ready = smallest(bounds, (bound) => bound.ready);
  while ((timeline.at(-1)?.step ?? 0) >= step) timeline.pop();
  if (timeline.at(-1)?.ready !== ready) timeline.push({ step, ready });
}

/** A wait ended at this time: the new pods are ready, and the old ones are gone. */
export function comeToRest(state: State, workload: Workload, time: number): void {
  for (const group of workload.groups) restGroup(state, group, time);
  if (workload.change === 'rollout') Object.assign(workload, { unready: 0, leaving: 0 });
  workload.bounds = workload.bounds.map((bound) => atRest(workload, bound));
  charge(state, workload.oldPods?.held ?? [], -1);
  for (const pod of workload.newDaemons ?? []) pod.state = 'ready';
  workload.pinnedReady += workload.newDaemons?.length ?? 0;
  workload.oldPods = undefined;
  workload.newDaemons = undefined;
  workload.change = undefined;
  workload.movingSince = undefined;
  state.motion.workloads.delete(workload);
  state.motion.returning.delete(workload);
}

function restGroup(state: State, group: Group, time: number): void {
  const loose = group.size - group.pinned;
  // Nothing waits for a pod that was terminating in the snapshot, unless the workload itself was changed.
  const awaited = group.workload.change ? [...group.pods, ...group.cohorts] : group.cohorts;
  for (const pods of awaited) {
    const isSurplus = loose === 0 && !group.isExtra;
    const isGone = isSurplus || pods.variant !== group.variant || pods.state === 'terminating';
    if (isGone && !pods.pinned) remove(state, pods);
  }
  for (const cohort of group.cohorts) {
    recount(state, cohort, Math.min(cohort.count, loose));
    if (cohort.state === 'new') cohort.until = Math.min(cohort.until, time);
  }
  group.unplaced = sum(group.cohorts, (cohort) => (cohort.state === 'pending' ? cohort.count : 0));
}
