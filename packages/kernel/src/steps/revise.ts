// What one write of a sync does to a workload: a new template, count and strategy at once, or its deletion.
import { at } from '../collections.js';
import type { WorkloadFacts } from '../formats/snapshot.js';
import type { SyncStep, WorkloadChange } from '../formats/sync.js';
import { atRest, recordReady } from '../state/motion.js';
import { addCohort, addGroup, charge, podsOf, resize, setVariant } from '../state/pods.js';
import { holdQuotaOfOldPods, largestChargesOf } from '../state/quotas.js';
import type { ReadyBound, State, Variant, Workload } from '../state/state.js';
import { variantOf } from '../state/variants.js';
import { beginChange, deletePods } from './change.js';
import { rollDaemons } from './daemons.js';
import type { Effects } from './effects.js';
import { abandonRollout, type NewVariant, rollOut } from './rollout.js';
import { scale } from './scale.js';

export function* removeWorkload(state: State, workload: Workload, { deletedWith = [] }: WorkloadChange): Effects {
  yield { kind: 'removes', workload, deletedWith };
  const pods = workload.groups.flatMap((group) => group.pods);
  beginChange(state, workload, 'scale-down');
  yield* deletePods(state, workload, pods, 'deletion');
  for (const pod of pods) pod.state = 'terminating';
  for (const group of workload.groups) resize(state, group, 0);
  workload.facts = { ...workload.facts, absent: true };
  workload.replicas = 0;
  workload.unready = 0;
  workload.bounds = [{ replicas: 0, ready: 0, evicted: 0 }];
  recordReady(workload, state.clock.now);
}

export function* revise(state: State, workload: Workload, change: WorkloadChange, step: SyncStep): Effects {
  const { to, rolls, nodes } = change;
  const before = workload.facts;
  // Nothing makes a pod in the place of a bare or a static one.
  const makesPods = to.groups.length > 0 || to.laterOrdinals !== undefined;
  if (!makesPods || (before.absent && !change.setsCount)) return;
  yield { kind: 'revises', workload, change };
  // A rollout that has failed is given up for the new one, as it is for the old images.
  if (rolls && before.undo && !workload.timeline) yield* abandonRollout(state, workload);
  workload.facts = factsAfter(before, to, step);
  workload.images = { ...(rolls || before.absent ? to.images : workload.images) };
  workload.unknown ??= to.unknown;
  if (before.absent) charge(state, to.rollout?.charges ?? [], 1);

  const newVariant: NewVariant = (_, ordinal) =>
    variantOf(state.snapshot, to.groups[ordinal]?.revisions ?? to.laterOrdinals ?? at(to.groups, 0).revisions);
  for (const [ordinal, { revisions }] of to.groups.entries())
    if (!workload.groups[ordinal]) addGroup(workload, variantOf(state.snapshot, revisions));
  if (!rolls) keepPods(state, workload, newVariant, to);

  const oldCharges = largestChargesOf(workload);
  if (nodes && (rolls || before.absent)) yield* rollDaemons(state, workload, newVariant, nodes);
  else if (to.kind !== 'fixed') yield* setCountAndRoll(state, workload, change, before, newVariant);
  if (rolls && workload.change === 'rollout') holdQuotaOfOldPods(state, workload, oldCharges);
}

/** The pods, count and images stay those of the snapshot. A GitOps controller that makes the sync will not undo it. */
function factsAfter(before: WorkloadFacts, to: WorkloadFacts, { isDelivery }: SyncStep): WorkloadFacts {
  const groups = to.groups.map((group, ordinal) => ({ ...group, pods: before.groups[ordinal]?.pods ?? [] }));
  return {
    ...to,
    replicas: before.replicas,
    images: before.images,
    groups: [...groups, ...before.groups.slice(groups.length)],
    gitops: isDelivery ? undefined : to.gitops,
  };
}

/** No pod is replaced, but one that is made from now on meets the new surroundings. */
function keepPods(state: State, workload: Workload, newVariant: NewVariant, to: WorkloadFacts): void {
  for (const group of workload.groups) {
    const [old, variant] = [group.variant, newVariant(group.variant, group.ordinal)];
    for (const pods of podsOf(group)) if (pods.variant === old) pods.variant = variant;
    setVariant(state, group, variant);
  }
  workload.laterOrdinals = to.laterOrdinals && variantOf(state.snapshot, to.laterOrdinals);
}

/** The count that it comes to, and whether that is one that its autoscaler will not take back. */
function countAfter(
  { replicas }: Workload,
  { to, setsCount }: WorkloadChange,
  before: WorkloadFacts,
): { count: number; isKept: boolean } {
  const written = setsCount ? to.replicas : replicas;
  const { autoscaler: range } = to;
  const isNewRange = range?.min !== before.autoscaler?.min || range?.max !== before.autoscaler?.max;
  // An autoscaler leaves a count of 0 alone.
  if (!range || written === 0 || !(setsCount || isNewRange)) return { count: written, isKept: written === replicas };
  if (setsCount && (written < replicas || written > range.max)) return { count: written, isKept: false };
  return { count: Math.min(range.max, Math.max(range.min, written)), isKept: true };
}

function* setCountAndRoll(
  state: State,
  workload: Workload,
  change: WorkloadChange,
  before: WorkloadFacts,
  newVariant: NewVariant,
): Effects {
  const { replicas: from, bounds, change: underWay } = workload;
  const { count, isKept } = countAfter(workload, change, before);
  const oldVariant = workload.groups[0]?.variant;
  if (change.rolls && count > from) yield* raiseCount(state, workload, count, isKept);
  else if (count !== from) yield* scale(state, workload, count, isKept);
  workload.bounds = boundsForEachCount(workload, before.autoscaler || workload.facts.autoscaler ? bounds : []);
  if (!change.rolls) return;

  // A controller that gets both in one write removes the surplus pods first: sync.go, stateful_set_control.go.
  // An autoscaler acts at any time, and so its scale-down overlaps the rollout.
  if (change.setsCount) workload.change = underWay;
  // With no pod before, the rollout has no ready one to take.
  if (from === 0 && underWay === undefined) workload.unready = count;
  const withRollout = change.setsCount && count > from && underWay === undefined && !workload.facts.autoscaler;
  yield* rollOut(state, workload, 'template', newVariant, withRollout ? count - from : 0);
  if (count <= from) return;
  // A Deployment first scales its old ReplicaSet. It gives those pods up if they do not get ready, so nothing waits for them.
  if (workload.facts.kind === 'deployment' && oldVariant && from > 0)
    addCohort(state, at(workload.groups, 0), oldVariant, 'pending', count - from);
  yield { kind: 'grew', workload, withRollout };
}

/** The rollout that follows makes the pods. */
function* raiseCount(state: State, workload: Workload, count: number, isKept: boolean): Effects {
  yield { kind: 'scales', workload, to: count, isKept };
  const { replicas: from, groups, bounds, laterOrdinals } = workload;
  const grown = laterOrdinals
    ? Array.from(
        { length: count - from },
        (_, added) => groups[from + added] ?? addGroup(workload, laterOrdinals as Variant),
      )
    : [at(groups, 0)];
  for (const group of grown) {
    const added = laterOrdinals ? 1 : count - from;
    resize(state, group, group.size + added);
    group.unplaced += added;
  }
  workload.replicas = count;
  workload.bounds = [{ ...(bounds.find(({ replicas }) => replicas === from) ?? at(bounds, 0)), replicas: count }];
}

/** While the sync runs, an autoscaler can hold any count of its old range, or of its new one. */
function boundsForEachCount(workload: Workload, earlier: readonly ReadyBound[]): ReadyBound[] {
  const byCount = new Map<number, ReadyBound>();
  const { min = 1, max = 0 } = workload.replicas > 0 ? (workload.facts.autoscaler ?? {}) : {};
  const evicted = Math.max(...workload.bounds.map((bound) => bound.evicted));
  for (let replicas = min; replicas <= max; replicas++) {
    const { ready } = atRest(workload, { replicas, ready: 0, evicted });
    byCount.set(replicas, { replicas, ready: Math.max(0, ready - evicted), evicted });
  }
  for (const bound of [...earlier.filter(({ replicas }) => replicas > 0), ...workload.bounds])
    byCount.set(bound.replicas, bound);
  return [...byCount.values()].sort((a, b) => a.replicas - b.replicas);
}
