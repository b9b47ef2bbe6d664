import { at } from '../collections.js';
import { spend } from '../state/effort.js';
import { recordReady } from '../state/motion.js';
import { addGroup, podsOf, resize } from '../state/pods.js';
import type { Group, ReadyBound, State, Workload } from '../state/state.js';
import { beginChange, deletePods } from './change.js';
import { createPods } from './create.js';
import type { Effects } from './effects.js';

/** Whether the group has a pod that is not Ready and that nothing replaces. */
export const staysUnready = (group: Group): boolean =>
  podsOf(group).some(({ pinned, state }) => (pinned && state !== 'ready') || state === 'pending');

export function* scale(state: State, workload: Workload, to: number, isKept = false): Effects {
  yield { kind: 'scales', workload, to, isKept };
  const from = workload.replicas;
  if (to === from) return;
  const today = workload.bounds.find(({ replicas }) => replicas === from) ?? at(workload.bounds, 0);
  const bound = { ...today, replicas: to };
  workload.replicas = to;
  workload.bounds = [bound];
  beginChange(state, workload, to > from ? 'scale-up' : 'scale-down');

  if (to > from) {
    yield* grow(state, workload, from);
  } else {
    const shrink = workload.facts.kind === 'statefulset' ? shrinkStatefulSet : shrinkReplicaSet;
    const takesReadyPod = yield* shrink(state, workload, bound, from);
    if (takesReadyPod) yield { kind: 'losesReady', workload, left: workload.bounds, budgets: workload.budgets };
    // Pods that a full quota held back can now be made.
    for (const cohort of state.loose.followed) cohort.since = Math.min(cohort.since, state.clock.now);
  }
  recordReady(workload, state.clock.now);
}

function* grow(state: State, workload: Workload, from: number): Effects {
  const { groups, replicas, laterOrdinals } = workload;
  if (laterOrdinals) {
    spend(state, 500 * (replicas - from - 1));
    for (let ordinal = from; ordinal < replicas; ordinal++)
      yield* addPods(state, groups[ordinal] ?? addGroup(workload, laterOrdinals), 1);
  } else {
    yield* addPods(state, at(groups, 0), replicas - from);
  }
  yield { kind: 'grew', workload };
}

function* addPods(state: State, group: Group, count: number): Effects {
  resize(state, group, group.size + count);
  group.unplaced += count;
  yield* createPods(state, group, group.variant, count, 'additions');
}

/** A ReplicaSet deletes pods that are not Ready first, then any: replica_set.go. Returns whether fewer may be ready. */
function* shrinkReplicaSet(state: State, workload: Workload, bound: ReadyBound, from: number): Effects<boolean> {
  const group = at(workload.groups, 0);
  const takesReadyPod = bound.replicas < from - workload.unready + workload.leaving;
  const ready = Math.min(bound.ready, Math.max(0, bound.replicas - workload.leaving));
  workload.bounds = [{ ...bound, ready }];
  // The replacement of a crashing pod need not exist yet, so the scale-down is not sure to take it.
  const mayCrashLater = group.cohorts.some(({ crashing }) => crashing);
  workload.unready = Math.min(workload.unready, mayCrashLater ? bound.replicas : bound.replicas - ready);

  // A pod that was not Ready in the snapshot can be by now, so any of them can be the one that stays.
  yield* deletePods(state, workload, group.pods, 'scale-down');
  resize(state, group, bound.replicas);
  return takesReadyPod;
}

/** A StatefulSet deletes its highest ordinals, Ready or not: stateful_set_control.go. */
function* shrinkStatefulSet(state: State, workload: Workload, bound: ReadyBound, from: number): Effects<boolean> {
  const dropped = workload.groups.slice(bound.replicas, from);
  const unready = dropped.filter(staysUnready).length;
  const pods = dropped.flatMap((group) => group.pods);
  yield* deletePods(state, workload, pods, 'scale-down');
  for (const pod of pods) pod.state = 'terminating';
  for (const group of dropped) {
    resize(state, group, 0);
    if (workload.facts.groups[group.ordinal]?.claimsDeletedOnScale) group.lostClaims = true;
  }

  workload.unready = Math.max(0, workload.unready - unready);
  const left = Math.min(bound.ready, bound.replicas - workload.unready - bound.evicted);
  workload.bounds = [{ ...bound, ready: Math.max(left, workload.pinnedReady) }];
  return unready < dropped.length || workload.leaving > 0;
}
