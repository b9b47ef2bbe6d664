// The ways to get one workload's pods off a node, or through a rollout.
import { at, matchesAny, mayHaveDowntime, nameOf, type WorkloadFacts } from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { namespaceOf, podsOf, shapesOf } from '../inventory.js';
import type { Obstacle } from '../proposal.js';
import { dataVolumesIn, mayLoseData } from './data-loss.js';
import { mayAdd, rollsOut, type Task } from './task.js';

/**
 * `evict` leaves the pods to the drain. `restart` rolls them off the cordoned nodes before it, each new pod first.
 * A number is that many temporary replicas. `shrink` takes one replica away for a rollout, to make room for the new pod.
 */
export type Move = 'evict' | 'restart' | 'shrink' | number;

/** A budget in percent, or one that sick pods have spent, can need more than one. */
const SPARE_COUNTS = [1, 2, 3];

export interface Options {
  /** The moves that start a new pod first, those that keep the goal as it is first. */
  live: Move[];
  /** Why there are no others. */
  obstacles: Obstacle[];
}

const causesOf = (tests: Partial<Record<Obstacle, unknown>>): Obstacle[] =>
  (Object.keys(tests) as Obstacle[]).filter((obstacle) => tests[obstacle]);

const fewestReplicas = ({ replicas, autoscaler }: WorkloadFacts): number =>
  Math.min(replicas, autoscaler?.min ?? replicas);

export const mostReplicas = (task: Task, workload: WorkloadFacts): number =>
  Math.max(workload.replicas, task.changes.get(workload)?.replicas ?? 0);

/** Whether one eviction can take its last ready pod. */
export function isLone(workload: WorkloadFacts): boolean {
  const ready = podsOf(workload).filter(({ state }) => state === 'ready').length;
  return ready > 0 && Math.min(ready, fewestReplicas(workload)) < 2;
}

export const mustStayUp = ({ policy, goal }: Task, { kind, object }: WorkloadFacts): boolean =>
  (kind === 'deployment' || kind === 'statefulset' || kind === 'replicaset') && !mayHaveDowntime(policy, goal, object);

/** The goal asks for a rollout that stops all of its pods first, however many there are. */
export const isRecreated = (task: Task, workload: WorkloadFacts): boolean =>
  workload.rollout?.recreate === true && rollsOut(task, workload);

/** What rules out every live move. A workload that asks for only one pod never gets a second. */
function firmObstacles(task: Task, workload: WorkloadFacts): Obstacle[] {
  const { kind, object, rollout } = workload;
  const staysPut = !task.residents.has(workload) && !rollsOut(task, workload);
  const hasOnePod = mostReplicas(task, workload) < 2;
  return causesOf({
    'no-controller': kind !== 'deployment' && kind !== 'statefulset',
    recreate: hasOnePod && rollout?.recreate,
    'one-pod-statefulset': hasOnePod && kind === 'statefulset',
    'single-writer': shapesOf(task.snapshot, workload).some(({ singleWriter }) => singleWriter),
    protected: matchesAny(task.policy.protectedWorkloads, nameOf(object)),
    'not-managed': !matchesAny(task.policy.managedNamespaces, namespaceOf(object)),
    'loses-data':
      staysPut && dataVolumesIn(task, workload.object, podsOf(workload)).length > 0 && !mayLoseData(task, workload),
  });
}

function restartObstacles(task: Task, workload: WorkloadFacts): Obstacle[] {
  const { object, rollout } = workload;
  if (!rollout) return ['no-controller'];
  const { value, percent } = rollout.maxUnavailable;
  const stopsLonePod = rollout.maxSurge.value === 0 || value >= (percent ? 100 : 1);
  const isAsked = task.changes.get(workload)?.rollout.some(({ op }) => op === 'rollout-restart');
  return causesOf({
    'no-surge': rollout.recreate || (fewestReplicas(workload) < 2 && stopsLonePod),
    'rollout-blocked': rollout.blockedBy,
    'restart-not-allowed': !isAsked && !mayAdd(task, { ...targetOf(object), field: 'restarted', to: true }),
  });
}

function spareObstacles(task: Task, workload: WorkloadFacts, count: number): Obstacle[] {
  const { policy, snapshot } = task;
  const { object, autoscaler, gitops, operator, laterOrdinals = [] } = workload;
  return causesOf({
    autoscaler,
    gitops: gitops && !matchesAny(policy.assume.gitopsPaused, nameOf(object)),
    operator,
    'max-replicas': mostReplicas(task, workload) + count > (policy.limits.maxReplicas ?? Infinity),
    'leaves-volume': laterOrdinals.some((shape) => at(snapshot.shapes, shape).newClaim),
  });
}

export function optionsOf(task: Task, workload: WorkloadFacts): Options {
  const firm = firmObstacles(task, workload);
  if (firm.length > 0) return { live: [], obstacles: firm };
  if (isRecreated(task, workload)) return { live: [], obstacles: ['no-surge'] };
  const againstRestart = task.sites.length > 0 ? restartObstacles(task, workload) : [];
  const restart: Move[] = task.sites.length > 0 && againstRestart.length === 0 ? ['restart'] : [];
  const spares = SPARE_COUNTS.filter((count) => spareObstacles(task, workload, count).length === 0);
  const canShrink =
    rollsOut(task, workload) && workload.replicas > 1 && spareObstacles(task, workload, -1).length === 0;
  const shrink: Move[] = canShrink && workload.kind === 'deployment' ? ['shrink'] : [];
  return {
    live: [...spares, ...restart, ...shrink],
    obstacles: [...againstRestart, ...spareObstacles(task, workload, 1)],
  };
}
