import { at } from '../collections.js';
import { isLosingPods, recordReady, startPods } from '../model/movement.js';
import { addGroup, resize } from '../model/pods.js';
import { type Level, spend, type Workload, type World } from '../model/state.js';
import { checkBudget, readyAtMost } from '../rules/availability.js';
import { mustStayUp } from '../rules/downtime.js';
import { checkOrder, staysSick } from '../rules/evictable.js';
import { beginChange, checkOwners, checkRemoval, release } from './change.js';

export function scale(world: World, workload: Workload, replicas: number): void {
  const { object, autoscaler, kind } = workload.facts;
  const before = workload.replicas;
  if (autoscaler) world.findings.unknown(object, { trigger: 'autoscaler', name: autoscaler.name });
  if (replicas === before) return;
  checkOwners(world, workload);
  if (replicas === 0) checkScaleToZero(world, workload);
  const plain = workload.movingSince === undefined && readyAtMost(world, workload) < Infinity;
  const today = workload.levels.find((level) => level.count === before) ?? at(workload.levels, 0);
  const level = { ...today, count: replicas };
  workload.replicas = replicas;
  // The controller would split the change between its ReplicaSets, ready or not: deployment/sync.go.
  if (workload.change === 'rolling') world.findings.unknown(object, { trigger: 'overlapping-rollouts' });
  workload.levels = [level];
  beginChange(world, workload, workload.change === 'rolling' ? 'rolling' : replicas > before ? 'growing' : 'shrinking');

  if (replicas > before) grow(world, workload, before);
  else if ((kind === 'statefulset' ? dropOrdinals : dropAnyPods)(world, workload, level, before)) {
    const leavesAtMost = (member: Workload): number => (member === workload && plain ? level.ready : Infinity);
    checkRemoval(world, { workload, leaves: ({ ready }) => ready, leavesAtMost });
  }
  if (replicas < before) freeQuota(world);
  recordReady(workload, world.now);
}

/** Pods that a full quota held back can now be made. */
function freeQuota(world: World): void {
  world.scaledDown = true;
  for (const cohort of world.awake) cohort.since = Math.min(cohort.since, world.now);
}

function checkScaleToZero(world: World, workload: Workload): void {
  const { object, webhook } = workload.facts;
  if (mustStayUp(world, workload, 'allowScaleToZero')) world.findings.fail('scale-to-zero', object);
  else if (webhook) world.findings.unknown(object, { trigger: 'admission-webhook', name: webhook.name });
}

function grow(world: World, workload: Workload, before: number): void {
  const { groups, replicas, revision, facts } = workload;
  const [first, last, count] = facts.laterOrdinals ? [before, replicas - 1, 1] : [0, 0, replicas - before];
  spend(world, 500 * (last - first));
  checkOrder(world, workload, before);
  for (let ordinal = first; ordinal <= last; ordinal++) {
    const group = groups[ordinal] ?? addGroup(workload, facts.laterOrdinals ?? []);
    resize(world, group, group.size + count);
    group.unplaced += count;
    startPods(world, group, { revision, count, surely: workload.change === 'growing', replacing: false });
  }
  // The new count can raise a budget's minimum while a member is still losing pods.
  for (const budget of workload.budgets) {
    for (const member of budget.members.filter(isLosingPods))
      checkBudget(world, budget, { workload: member, leaves: ({ ready }) => ready, leavesAtMost: () => Infinity });
  }
}

/** A ReplicaSet deletes pods that are not ready first, then any: replica_set.go. Returns whether a ready one may go. */
function dropAnyPods(world: World, workload: Workload, level: Level, before: number): boolean {
  const dropsReady = level.count < before - workload.sick;
  level.ready = Math.min(level.ready, level.count);
  workload.sick = Math.min(workload.sick, level.count - level.ready);
  const group = at(workload.groups, 0);
  for (const pod of group.pods) {
    if (pod.state === 'ready' && !dropsReady) continue;
    if (pod.state !== 'ready' && workload.sick === 0) pod.state = 'terminating';
    release(world, pod, pod.state === 'terminating');
  }
  resize(world, group, level.count);
  return dropsReady;
}

/** A StatefulSet deletes its highest ordinals, ready or not: stateful_set_control.go. */
function dropOrdinals(world: World, workload: Workload, level: Level, before: number): boolean {
  const dropped = workload.groups.slice(level.count, before);
  const sick = dropped.filter(staysSick).length;
  checkOrder(world, workload, sick > 1 ? before : level.count);
  for (const group of dropped) {
    for (const pod of group.pods) {
      release(world, pod, true);
      pod.state = 'terminating';
    }
    resize(world, group, 0);
  }
  workload.sick = Math.max(0, workload.sick - sick);
  level.ready = Math.max(Math.min(level.ready, level.count - workload.sick - level.evicted), workload.pinnedReady);
  return sick < dropped.length;
}
