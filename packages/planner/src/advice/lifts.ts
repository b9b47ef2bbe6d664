// The smallest changes that may remove a blocker. check-lifts.ts keeps those that do.
import {
  type Failure,
  matchesAny,
  nameOf,
  objectOf,
  type Plan,
  scratchEntryOf,
  type Unknown,
  type WorkloadFacts,
} from '@planproof/kernel';
import type { Lift, Obstacle } from '../proposal.js';
import { isRecreated, mostReplicas } from '../propose/moves.js';
import type { Task } from '../propose/task.js';

const policy = (line: string): Lift => ({ change: 'policy', line });
const harmByPolicy = (line: string): Lift => ({ change: 'policy', line, harms: true });
const listed = (key: string, name: string): string => `${key}: [${name}]`;
const assumed = (key: string, name: string): Lift => policy(`assume: {${listed(key, name)}}`);

/** With a request, only the person can widen the goal. */
function goalLift({ request }: Task, object: string, field: string): Lift {
  const [kind] = object.split('/');
  const isNamedByKind = field !== 'dataLoss' || kind === 'deployment' || kind === 'statefulset';
  const target = isNamedByKind ? `${kind}: ${nameOf(object)}` : `workload: ${object}`;
  const harm = ['downtime', 'dataLoss', 'deleted'].includes(field) && { harms: true as const };
  return request
    ? { change: 'request', line: `mayAlso: [{${target}, field: ${field}}]`, ...harm }
    : { change: 'goal', line: `{${target}, field: ${field}, to: true}`, ...harm };
}

/** One more replica, for good. It cannot help where the goal sets the count, or where no further pod can run. */
function replicaLifts(task: Task, workload: WorkloadFacts, obstacles: Obstacle[], added: number): Lift[] {
  const { object, replicas, autoscaler, kind } = workload;
  const cannotRun = obstacles.some((one) => one === 'single-writer' || one === 'no-place' || one === 'no-quota');
  const isSetByGoal = task.goal.some((entry) => entry.field === 'replicas' && objectOf(entry) === object);
  if (cannotRun || isSetByGoal || isRecreated(task, workload) || kind === 'bare' || kind === 'fixed') return [];
  return [{ change: 'replicas', object, to: Math.min(replicas, autoscaler?.min ?? replicas) + added }];
}

/** What would let the planner start a new pod first. */
function liveLifts(task: Task, workload: WorkloadFacts, obstacles: Obstacle[]): Lift[] {
  const { object } = workload;
  const has = (obstacle: Obstacle): boolean => obstacles.includes(obstacle);
  const lifts: [boolean, Lift][] = [
    [has('restart-not-allowed') && !has('no-surge') && !has('rollout-blocked'), goalLift(task, object, 'restarted')],
    [workload.rollout?.recreate === true && !has('single-writer'), { change: 'strategy', object }],
    [has('not-managed'), policy(listed('managedNamespaces', object.split('/')[1] ?? ''))],
    [has('gitops'), assumed('gitopsPaused', nameOf(object))],
    [has('max-replicas'), policy(`limits: {maxReplicas: ${mostReplicas(task, workload) + 1}}`)],
    [has('no-place'), { change: 'node', object, add: [] }],
  ];
  return lifts.filter(([applies]) => applies).map(([, lift]) => lift);
}

function outageLifts(task: Task, workload: WorkloadFacts, obstacles: Obstacle[]): Lift[] {
  const { object, kind } = workload;
  const name = nameOf(object);
  const isCritical = matchesAny(task.policy.criticalWorkloads, name);
  const goalCanAccept = !isCritical && kind !== 'replicaset' && !matchesAny(task.policy.protectedWorkloads, name);
  const byGoal: Lift =
    task.request || task.keepsGoal ? goalLift(task, object, 'downtime') : { change: 'accept-downtime', harms: true };
  return [
    ...liveLifts(task, workload, obstacles),
    ...replicaLifts(task, workload, obstacles, 1),
    ...(goalCanAccept ? [byGoal] : []),
    ...(isCritical ? [] : [harmByPolicy(listed('allowDowntime', name))]),
  ];
}

function dataLifts(task: Task, { object, reason, related = [] }: Failure): Lift[] {
  const volumes = related.map((name) => scratchEntryOf(object, name));
  const needsEntry = task.request || (task.keepsGoal && reason !== 'empty-dir');
  return [
    ...(reason === 'claim-deleted' ? [] : [harmByPolicy(listed('scratchVolumes', volumes.join(', ')))]),
    needsEntry ? goalLift(task, object, 'dataLoss') : { change: 'accept-data-loss', harms: true },
    harmByPolicy(listed('allowDataLoss', nameOf(object))),
  ];
}

function budgetLifts(task: Task, failure: Failure, obstacles: Obstacle[]): Lift[] {
  const { object, related = [], reason } = failure;
  const budget = task.snapshot.budgets.find((one) => one.object === object);
  const workload = task.workloads.get(related[0] ?? '');
  if (!budget || !workload) return [];
  // A blocked drain found the budget before its eviction; a breach, after the removal.
  const short = Number(failure.needed) - Number(failure.found) + Number(reason === 'budget-blocks');
  const minimum = Math.max(0, Number(failure.needed) - short);
  const line =
    budget.bound === 'maxUnavailable' && !budget.amount.percent
      ? `maxUnavailable: ${budget.amount.value + short}`
      : `minAvailable: ${minimum}`;
  const isFixedMinimum = budget.bound === 'minAvailable' && !budget.amount.percent;
  const isOperated = workload.kind === 'other' || workload.operator !== undefined;
  // Such a budget is all that keeps the pod up: a primary's, or the leader's. Nobody is advised to empty it.
  const guardsRole = isOperated || budget.members.some(({ whole }) => !whole);
  const guardsLastPod = minimum === 0 && guardsRole;
  return [
    ...liveLifts(task, workload, obstacles),
    ...(isFixedMinimum ? replicaLifts(task, workload, obstacles, short) : []),
    ...(guardsRole ? [assumed('handover', nameOf(object))] : []),
    ...(guardsLastPod ? [] : [{ change: 'budget', object, line } as const]),
  ];
}

/** The most nodes that are cordoned at once, and the fewest that take ordinary pods. */
function extremesOf({ snapshot: { nodes } }: Task, { steps }: Plan): { mostCordoned: number; fewestOpen: number } {
  const cordoned = new Set(nodes.filter((node) => node.unschedulable).map(({ name }) => name));
  const ordinary = new Set(nodes.filter(({ ready, tainted }) => ready && !tainted).map(({ name }) => name));
  const open = new Set([...ordinary].filter((name) => !cordoned.has(name)));
  let [mostCordoned, fewestOpen] = [cordoned.size, open.size];
  for (const step of steps.filter((one) => one.op === 'cordon' || one.op === 'uncordon')) {
    const [from, to] = step.op === 'cordon' ? [open, cordoned] : [cordoned, open];
    from.delete(step.node);
    if (to === cordoned || ordinary.has(step.node)) to.add(step.node);
    [mostCordoned, fewestOpen] = [Math.max(mostCordoned, cordoned.size), Math.min(fewestOpen, open.size)];
  }
  return { mostCordoned, fewestOpen };
}

export function failureLifts(task: Task, plan: Plan, failure: Failure, obstacles: Obstacle[]): Lift[] {
  const { object, needed, found, name = '', related = [] } = failure;
  const workload = task.workloads.get(object);
  switch (failure.reason) {
    case 'no-ready-pod':
    case 'floor-blocks':
      return workload ? outageLifts(task, workload, obstacles) : [];
    case 'below-min-ready':
      return workload ? [...liveLifts(task, workload, obstacles), ...replicaLifts(task, workload, obstacles, 1)] : [];
    case 'empty-dir':
    case 'node-data':
    case 'claim-deleted':
      return dataLifts(task, failure);
    case 'wait-too-short':
      return [policy(`limits: {maxWaitSeconds: ${2 * Number(needed)}}`)];
    case 'below-minimum':
    case 'budget-blocks':
      return budgetLifts(task, failure, obstacles);
    case 'no-node':
    case 'no-room':
    case 'preempts':
      return [{ change: 'node', object, add: [] }];
    case 'quota-exceeded':
      return [{ change: 'quota', object: related[0] ?? '', resource: name, to: Number(needed) }];
    case 'bare-pod':
    case 'job-out-of-retries':
      return [
        ...related.map((job): Lift => ({ change: 'job-ends', object: job })),
        ...(object.startsWith('pod/') ? [goalLift(task, object, 'deleted')] : []),
      ];
    case 'not-requested':
    case 'change-not-in-goal':
      return failure.field === 'drained' ? [goalLift(task, object, 'drained')] : [];
    case 'scale-to-zero':
      return matchesAny(task.policy.criticalWorkloads, nameOf(object))
        ? []
        : [harmByPolicy(listed('allowScaleToZero', nameOf(object)))];
    case 'node-not-managed':
      return [policy(listed('managedNodes', nameOf(object)))];
    case 'namespace-not-managed':
      return [policy(listed('managedNamespaces', object.split('/')[1] ?? ''))];
    case 'max-replicas':
      return [policy(`limits: {maxReplicas: ${found}}`)];
    case 'max-unschedulable':
      return [policy(`limits: {maxUnschedulableNodes: ${extremesOf(task, plan).mostCordoned}}`)];
    case 'min-schedulable':
      return [policy(`limits: {minSchedulableNodes: ${extremesOf(task, plan).fewestOpen}}`)];
    default:
      return [];
  }
}

export function unknownLifts({ trigger, object, name = '' }: Unknown): Lift[] {
  if (trigger === 'gitops') return [assumed('gitopsPaused', nameOf(object))];
  return trigger === 'unknown-owner' ? [assumed('recreated', name)] : [];
}
