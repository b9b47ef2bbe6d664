import { at } from '../collections.js';
import { isDeletingPods, maxUnavailable, recordReady } from '../state/motion.js';
import { charge, podsOf, resize, setVariant } from '../state/pods.js';
import type { ReadyBound, State, Variant, Workload } from '../state/state.js';
import { nextRevision } from '../state/variants.js';
import { beginChange, deletePods } from './change.js';
import { createPods } from './create.js';
import type { EffectData, Effects } from './effects.js';

type Cause = EffectData['rolls']['cause'];

/** The variant that a rollout gives to an ordinal, or to a Deployment's one group. */
export type NewVariant = (old: Variant, ordinal: number) => Variant;

export function* restart(state: State, workload: Workload): Effects {
  yield* rollOut(state, workload, 'restart', nextRevision);
}

export function* setImage(state: State, workload: Workload, container: string, image: string): Effects {
  if (workload.images[container] === image) return;
  workload.images = { ...workload.images, [container]: image };
  const joined = containersJustSet(state, workload, container);
  if (joined.length > 0) {
    yield { kind: 'rolls', workload, cause: 'image', start: 'joins' };
    chargeReplicaSet(state, workload);
  } else {
    if (isUndo(workload)) yield* abandonRollout(state, workload);
    yield* rollOut(state, workload, 'image', nextRevision);
  }
  workload.lastRollout = { at: state.clock.now, containers: [...joined, container] };
}

/** Steps in a row that set other containers make one rollout. Only a Parallel StatefulSet could lose more by it. */
function containersJustSet({ clock }: State, { lastRollout, facts }: Workload, container: string): readonly string[] {
  if (lastRollout?.at !== clock.now - 1 || facts.ordered === false) return [];
  return lastRollout.containers.includes(container) ? [] : lastRollout.containers;
}

/** Whether its images are those from before the failed rollout in the snapshot, and nothing has disturbed it since. */
function isUndo({ facts: { undo }, images, timeline }: Workload): boolean {
  return !timeline && undo !== undefined && Object.keys(images).every((name) => images[name] === undo[name]);
}

/** The controller treats all other ReplicaSets as old, so going back from a failed rollout is one more rollout. */
export function* abandonRollout(state: State, workload: Workload): Effects {
  const group = at(workload.groups, 0);
  workload.unknown = workload.facts.unknown;
  yield* deletePods(state, workload, group.pods, 'rollout');
  resize(state, group, workload.replicas);
  // The failed rollout can have made more pods since the snapshot.
  const cohort = yield* createPods(state, group, group.variant, group.size, 'replacements');
  cohort.since = 0;
}

/** The write that begins it has `added` so many replicas. */
export function* rollOut(state: State, workload: Workload, cause: Cause, newVariant: NewVariant, added = 0): Effects {
  const start = startOf(workload);
  yield { kind: 'rolls', workload, cause, start };
  if (start !== 'begins') return;

  beginChange(state, workload, 'rollout');
  workload.lastRollout = { at: state.clock.now, containers: [] };
  chargeReplicaSet(state, workload);
  const { groups, laterOrdinals } = workload;
  for (const group of groups) setVariant(state, group, newVariant(group.variant, group.ordinal));
  workload.laterOrdinals = laterOrdinals && newVariant(laterOrdinals, groups.length);

  const replaced = groups.filter(({ size, isExtra }) => size > 0 || isExtra);
  yield* deletePods(state, workload, replaced.flatMap(podsOf), 'rollout');
  for (const group of replaced) {
    group.unplaced += maxUnavailable(workload.facts, group.size);
    yield* createPods(state, group, group.variant, group.size, 'additions');
  }
  yield* lowerBounds(state, workload, added);
}

function startOf(workload: Workload): EffectData['rolls']['start'] {
  const blockedBy = workload.facts.rollout?.blockedBy;
  // With no pod to replace, only these two keep `kubectl rollout status` from ending.
  const blocksAlways = blockedBy === 'paused' || blockedBy === 'partition';
  if (blockedBy && (workload.replicas > 0 || blocksAlways)) return 'is-blocked';
  return isDeletingPods(workload) ? 'overlaps' : 'begins';
}

function chargeReplicaSet(state: State, { facts }: Workload): void {
  charge(state, facts.rollout?.charges ?? [], 1);
}

/**
 * A Deployment deletes a ready pod only while `replicas - maxUnavailable` stay available, by a status that can still
 * count evicted and leaving ones: rolling.go. A Parallel StatefulSet takes a ready pod even while a lower one is down:
 * kubernetes/kubernetes#96218. It does wait for each higher one, and so for those that were added.
 */
function* lowerBounds(state: State, workload: Workload, added: number): Effects {
  const afterDeletion = (bound: ReadyBound): ReadyBound => {
    const available =
      workload.facts.ordered === false ? bound.ready + added : bound.replicas - bound.evicted - workload.leaving;
    return { ...bound, ready: Math.max(0, available - maxUnavailable(workload.facts, bound.replicas)) };
  };
  const left = workload.bounds.map(afterDeletion);
  workload.bounds = workload.bounds.map((bound, index) =>
    bound.ready < at(left, index).ready ? bound : at(left, index),
  );
  recordReady(workload, state.clock.now);
  const hasReadyPod = left.some(({ replicas }) => replicas > workload.unready - workload.leaving);
  // A budget that selects only the new pods loses none.
  const old = workload.groups.flatMap((group) => podsOf(group).filter(({ variant }) => variant !== group.variant));
  const budgets = workload.budgets.filter(({ index }) => old.some(({ shape }) => shape.budgets.includes(index)));
  if (hasReadyPod) yield { kind: 'losesReady', workload, left, budgets };
}
