// `certain` picks "does" over "can" in a report. It comes after the result and cannot change it. A failure is certain
// if the plan's text has it, or if it follows from the snapshot's own pods alone. When in doubt it is false.
import { at, sum } from '../collections.js';
import type { WorkloadFacts } from '../formats/snapshot.js';
import { type Failure, type Reason, RULE_OF, type Unknown } from '../formats/verdict.js';
import type { Breach } from '../rules/record.js';
import type { PlacedStep } from '../rules/rule.js';
import { hasScale } from '../state/givens.js';
import { type SnapshotIndex, workloadFacts } from '../state/snapshot-index.js';
import { History, isPaced, podsOfWorkload, type SnapshotPod } from './history.js';
import { hasNoNode, sureStartOf } from './new-pod.js';

interface Evidence {
  index: SnapshotIndex;
  steps: readonly PlacedStep[];
  unknowns: readonly Unknown[];
}

export function explain(breaches: readonly Breach[], { index, steps, unknowns }: Evidence): Failure[] {
  if (breaches.length === 0) return [];
  const history = new History(index, steps);
  // What the model does not follow can avert a failure.
  const unfollowed = new Set(unknowns.map(({ object }) => object));
  return breaches.map((breach) => {
    const { object, related = [], inRollback, step = Infinity } = breach;
    // Where a pod can go depends on all the rest of the cluster.
    const isAverted = breach.refusals ? unfollowed.size > 0 : [object, ...related].some((one) => unfollowed.has(one));
    const isFollowed = !inRollback && !isAverted;
    const certain = isInText(breach) || (isFollowed && (TESTS[breach.reason]?.(history, { ...breach, step }) ?? false));
    return { ...breach, certain };
  });
}

function isInText({ reason, field }: Breach): boolean {
  const rule = RULE_OF[reason];
  if (rule === 'frame') return reason !== 'goal-not-reached' || field !== 'drained';
  if (rule === 'assertions') return field === 'image' || field === 'unschedulable';
  if (reason === 'not-cordoned' || reason === 'scale-to-zero' || reason === 'claim-deleted') return true;
  return ['input', 'scope', 'protected', 'limits', 'rollback', 'request'].includes(rule);
}

type AtStep = Breach & { step: number };
type Test = (history: History, breach: AtStep) => boolean;

const TESTS: Partial<Record<Reason, Test>> = {
  'pre-fails': missesCount,
  'post-fails': missesCount,
  'not-empty': holdsPod,
  'goal-not-reached': holdsPod,
  'node-not-ready': (history, breach) => history.steps.get(breach.step)?.op === 'drain' && holdsPod(history, breach),
  'bare-pod': evictsPod,
  'empty-dir': evictsPod,
  'budgets-overlap': evictsPod,
  'job-out-of-retries': (history, { related = [], step }) => {
    const job = workloadFacts(history.index, related[0] ?? '');
    return job !== undefined && history.podsEvicted(job, step).length > (job.retries ?? Infinity);
  },
  'budget-has-no-scale': (history, breach) =>
    membersOf(history, breach).some((one) => losesReadyPod(history, one, breach)),
  'budget-blocks': isSpent,
  'floor-blocks': (history, breach) => {
    const workload = history.steady(breach.object);
    return workload?.replicas === 1 && losesReadyPod(history, workload, breach);
  },
  'no-ready-pod': (history, breach) => {
    const workload = history.steady(breach.object);
    return workload !== undefined && mostReady(history, workload, breach.step) <= 0;
  },
  'below-minimum': (history, breach) => {
    const members = membersOf(history, breach);
    const healthy = sum(members, (member) => mostReady(history, member, breach.step));
    // A rollout outlasts its step, and meanwhile a later step can give another member a ready pod.
    const isRolled = ({ object }: WorkloadFacts): boolean => history.changesOf(object)[0] === breach.step;
    const mayGain = (member: WorkloadFacts): boolean =>
      history.changesOf(member.object).length > 0 || podsOfWorkload(member).some(({ state }) => state !== 'ready');
    if (members.some(isRolled) && members.some((member) => !isRolled(member) && mayGain(member))) return false;
    return members.some((member) => losesReadyPod(history, member, breach)) && healthy < Number(breach.needed);
  },
  paused: isOnlyChange,
  'on-delete': isOnlyChange,
  partition: isOnlyChange,
  'not-awaited': (history, { object, step }) =>
    (sureStartOf(history, object, step)?.step ?? 0) > history.lastPauseBefore(step + 1),
  'not-admitted': startsPod,
  'limit-range': startsPod,
  'quota-needs-value': startsPod,
  'quota-exceeded': findsQuotaFull,
  'no-node': hasNoNode,
  'no-room': hasNoNode,
};

function missesCount(history: History, { object, field }: AtStep): boolean {
  const movesPods = [...history.steps.values()].some(({ op }) => op !== 'cordon' && op !== 'uncordon' && op !== 'wait');
  const { unsettled, snapshot } = history.index;
  if (field === 'podsOnNode') return !movesPods && unsettled.length === 0 && !snapshot.nodes.some((one) => one.leaving);
  return !workloadFacts(history.index, object)?.autoscaler;
}

function holdsPod(history: History, { object, step }: AtStep): boolean {
  const { snapshot, nodes, contents } = history.index;
  const node = nodes.get(object) ?? -1;
  const isHere = (pod: SnapshotPod): boolean => pod.node === node;
  return at(contents, node).workloads.some((one) => history.podsBefore(at(snapshot.workloads, one), step).some(isHere));
}

function evictsPod(history: History, { object, step }: AtStep): boolean {
  const workload = workloadFacts(history.index, object);
  return workload !== undefined && history.podsEvicted(workload, step).some(({ state }) => state !== 'starting');
}

function isOnlyChange(history: History, { object }: AtStep): boolean {
  const workload = history.steady(object);
  const staysPut = (pod: SnapshotPod): boolean => pod.state === 'ready' && history.evictedAt(pod) === Infinity;
  const pods = workload ? podsOfWorkload(workload) : [];
  return history.changesOf(object).length === 1 && pods.length > 0 && pods.every(staysPut);
}

/** A scale-down can drop the need for a pod that admission refuses. */
function startsPod(history: History, { object, step }: AtStep): boolean {
  return sureStartOf(history, object, step)?.step === step && history.changesOf(object).every((one) => one === step);
}

/** The successor of a pod that the step does not wait for can come later, and leave its share free until then. */
function findsQuotaFull(history: History, { object, step }: AtStep): boolean {
  if (!sureStartOf(history, object, step)?.isAlone || !history.isWaitFor(object, step)) return false;
  const isEvicted = (workload: WorkloadFacts): boolean =>
    workload.kind !== 'fixed' && podsOfWorkload(workload).some((pod) => history.evictedAt(pod) <= step);
  return history.index.snapshot.workloads.filter(isEvicted).every((one) => history.isWaitFor(one.object, step));
}

/** The budget's members, if each is steady and wholly selected. Otherwise none. */
function membersOf(history: History, { object, related = [] }: AtStep): WorkloadFacts[] {
  const budget = history.index.snapshot.budgets.find((one) => one.object === object);
  const members = related.flatMap((member) => history.steady(member) ?? []);
  return budget?.members.every(({ whole }) => whole) && members.length === related.length ? members : [];
}

function losesReadyPod(history: History, workload: WorkloadFacts, { step }: AtStep): boolean {
  const pods =
    history.changesOf(workload.object)[0] === step ? podsOfWorkload(workload) : history.podsEvicted(workload, step);
  return pods.some(({ state }) => state === 'ready');
}

/** The budget has no more healthy pods than the failure says, and no step before it can have added one. */
function isSpent(history: History, breach: AtStep): boolean {
  const members = membersOf(history, breach);
  const mayBeReady = (pod: SnapshotPod): boolean => pod.state === 'ready' || history.evictedAt(pod) <= breach.step;
  const isPlain = (member: WorkloadFacts): boolean =>
    hasScale(member) && history.isUnchanged(member.object, breach.step);
  const healthy = members.flatMap(podsOfWorkload).filter(mayBeReady).length;
  return (
    members.every(isPlain) && members.some((one) => losesReadyPod(history, one, breach)) && healthy === breach.found
  );
}

/** The most ready pods that any run has at the worst moment of a step. A pod that moves is down until a pause. */
function mostReady(history: History, workload: WorkloadFacts, step: number): number {
  const { object, kind, replicas, rollout } = workload;
  if (!hasScale(workload) || !history.isUnchanged(object, step)) return Infinity;
  const pods = podsOfWorkload(workload);
  const written = history.steps.get(step);
  const pause = history.lastDelayBefore(step);

  const [change, nextChange = Infinity] = history.changesOf(object);
  if (change === step) {
    const isDisturbed = pods.some((pod) => pod.state !== 'ready' || history.evictedAt(pod) < Infinity);
    // Another change before a wait can overtake this one.
    if (isDisturbed || (nextChange < Infinity && history.lastPauseBefore(nextChange) < step)) return Infinity;
    if (written?.op === 'scale') return written.replicas;
    return rollout?.recreate ? 0 : kind === 'statefulset' ? replicas - 1 : Infinity;
  }

  const hasBudget = pods.some(({ shape }) => at(history.index.snapshot.shapes, shape).budgets.length > 0);
  const isHeld = isPaced(written) && (hasBudget || (written?.op === 'drain' && written.pace === 'floors'));
  if (isHeld) return Infinity;
  const mayBeUp = (pod: SnapshotPod): boolean => {
    const evictedAt = history.evictedAt(pod);
    return evictedAt > step ? pod.state === 'ready' : evictedAt <= pause || pod.state !== 'ready';
  };
  return pods.filter(mayBeUp).length + Math.max(0, replicas - pods.length);
}
