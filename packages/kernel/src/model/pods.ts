// The only code that adds and removes pods, so that each index and running sum stays true.
import { addTo, amountOf, at, removeFrom } from '../collections.js';
import type { Charge, PodState, Shape } from '../formats/snapshot.js';
import type { Cohort, Group, Node, Occupant, Pod, Workload, World } from './state.js';

/** The pool under which the snapshot's own pods are weighed, since their nodes can be in any. */
export const ANY_POOL = -1;

/** Whether a pod in this state is there to stay, unless the plan moves it. */
export const isStaying = (state: PodState): boolean => state !== 'terminating' && state !== 'stuck';

/** Rounded up, against the proof. Each pod asks for a pod slot, so none weighs 0. */
export const weightOf = (world: World, amounts: readonly number[]): number =>
  amounts.reduce((weight, amount, r) => Math.max(weight, Math.ceil(amount / amountOf(world.weightUnits, r))), 0);

/** The shape in which a group's controller makes pods of a revision. */
export function shapeOfNew(world: World, { revisions }: Group, revision: number): Shape {
  const rolledShapes = revisions.length - 1;
  const position = revision === 0 || rolledShapes === 0 ? 0 : 1 + (revision % rolledShapes);
  return at(world.snapshot.shapes, at(revisions, position));
}

export const occupantsOf = ({ pods, cohorts }: Group): Occupant[] => [...pods, ...cohorts];

export const cohortsOf = ({ groups }: Workload): Cohort[] =>
  groups.length === 1 ? at(groups, 0).cohorts : groups.flatMap((group) => group.cohorts);

export function addGroup(workload: Workload, revisions: readonly number[]): Group {
  const group: Group = { workload, revisions, pods: [], cohorts: [], size: 0, pinned: 0, unplaced: 0, charged: 0 };
  workload.groups.push(group);
  return group;
}

export function addPod(world: World, pod: Pod): void {
  pod.group.pods.push(pod);
  if (pod.group.workload.facts.kind === 'fixed') pod.node.fixedPods.push(pod);
  else pod.node.pods.push(pod);
  for (const mark of pod.shape.marks) addTo(world.marked, mark, pod);
  if (pod.pinned) countPinned(pod, 1);
  else countLoose(world, pod, 1);
}

export function addCohort(world: World, group: Group, revision: number, state: Cohort['state'], count: number): Cohort {
  const shape = shapeOfNew(world, group, revision);
  const span = { since: world.now, until: Infinity };
  const cohort: Cohort = { group, shape, revision, state, count, pinned: false, reported: false, ...span };
  group.cohorts.push(cohort);
  world.awake.add(cohort);
  for (const mark of shape.marks) addTo(world.marked, mark, cohort);
  countLoose(world, cohort, count);
  return cohort;
}

export function recount(world: World, cohort: Cohort, count: number): void {
  countLoose(world, cohort, count - cohort.count);
  cohort.count = count;
}

/** From now on the pod may be gone. Quotas are charged for what takes its place. */
export function unpin(world: World, pod: Pod): void {
  if (!pod.pinned) return;
  pod.pinned = false;
  takeRoom(pod.node, pod.shape, -1);
  countPinned(pod, -1);
  countLoose(world, pod, 1);
  charge(world, pod.shape.charges, -1);
  resize(world, pod.group, pod.group.size);
}

export function remove(world: World, occupant: Occupant): void {
  const { group } = occupant;
  if (occupant.node) {
    unpin(world, occupant);
    removeFrom(group.pods, occupant);
    removeFrom(occupant.node.pods, occupant);
  } else {
    group.cohorts = group.cohorts.filter((cohort) => cohort !== occupant);
    world.awake.delete(occupant);
  }
  for (const mark of occupant.shape.marks) removeFrom(world.marked.get(mark) ?? [], occupant);
  countLoose(world, occupant, -occupant.count);
  world.loose.delete(occupant);
}

export function resize(world: World, group: Group, size: number): void {
  const added = size - group.pinned - group.charged;
  group.size = size;
  group.charged += added;
  if (added !== 0) charge(world, shapeOfNew(world, group, group.workload.revision).charges, added);
}

export function charge(world: World, charges: readonly Charge[], times: number): void {
  for (const { quota, amount } of charges) {
    const used = at(world.quotaUsed, quota) + amount * times;
    world.quotaUsed[quota] = used;
    if (world.now > 0 && times > 0 && used > at(world.snapshot.quotas, quota).hard) world.quotaOverdrawn = true;
  }
}

export function takeRoom({ free }: Node, { requests }: Shape, times: 1 | -1): void {
  for (let r = 0; r < free.length; r++) free[r] = amountOf(free, r) - times * amountOf(requests, r);
}

function countPinned({ group, state }: Pod, change: 1 | -1): void {
  group.pinned += change;
  if (state === 'ready') group.workload.pinnedReady += change;
}

function countLoose(world: World, occupant: Occupant, added: number): void {
  const weight = added * weightOf(world, occupant.shape.requests);
  const pool = occupant.node ? ANY_POOL : occupant.shape.pool;
  world.loose.add(occupant);
  world.looseWeight.set(pool, (world.looseWeight.get(pool) ?? 0) + weight);
  world.roomSpent += Math.max(0, weight);
}
