// The only code that adds and removes pods, so that each list and running sum stays true.
import { at, getOrAdd, removeFrom } from '../collections.js';
import type { Charge } from '../formats/snapshot.js';
import { takeRoom } from './snapshot-index.js';
import type { Cohort, Group, Node, Pod, PodList, Pods, State, Variant, Workload } from './state.js';

/** The size of a pod or a node as one whole number: its largest share of an average node, rounded up. */
export function weightOf({ index }: State, amounts: readonly number[]): number {
  return amounts.reduce((most, amount, resource) => {
    return Math.max(most, Math.ceil(amount / at(index.weightUnits, resource)));
  }, 0);
}

export const podsOf = ({ pods, cohorts }: Group): Pods[] => [...pods, ...cohorts];

export function cohortsOf({ groups }: Workload): readonly Cohort[] {
  return groups.length === 1 ? at(groups, 0).cohorts : groups.flatMap((group) => group.cohorts);
}

/** What a finding names: the pod, or the workload of a cohort. */
export function podObject(pods: Pods): string {
  const { object } = pods.group.workload.facts;
  return pods.node ? `pod/${object.split('/')[1]}/${pods.name}` : object;
}

export function markList({ loaded, index }: State, mark: number): PodList<Pods> {
  return getOrAdd(loaded.marks, mark, () => ({ unloaded: index.workloadsWithMark.get(mark) ?? [], loaded: [] }));
}

export function addGroup(workload: Workload, variant: Variant, { isExtra = false, tiedToNode = false } = {}): Group {
  const group: Group = {
    workload,
    ordinal: workload.groups.length,
    variant,
    pods: [],
    cohorts: [],
    size: 0,
    pinned: 0,
    unplaced: 0,
    charged: 0,
    hasNewClaim: false,
    isExtra,
    tiedToNode,
  };
  workload.groups.push(group);
  return group;
}

export function addPod(state: State, pod: Pod): void {
  pod.group.pods.push(pod);
  listOnNode(pod).push(pod);
  for (const mark of pod.shape.marks) markList(state, mark).loaded.push(pod);
  if (pod.pinned) countPinned(pod, 1);
  else countLoose(state, pod, pod.count);
}

export function addCohort(
  state: State,
  group: Group,
  variant: Variant,
  phase: Cohort['state'],
  count: number,
  crashing?: boolean,
): Cohort {
  const { shape } = variant;
  const since = state.clock.now;
  const cohort: Cohort = {
    group,
    shape,
    variant,
    state: phase,
    count,
    crashing,
    pinned: false,
    since,
    until: Infinity,
  };
  group.cohorts.push(cohort);
  state.loose.followed.add(cohort);
  for (const mark of shape.marks) markList(state, mark).loaded.push(cohort);
  countLoose(state, cohort, count);
  return cohort;
}

/** Its controller replaces the pod, at some time from `since` on, and no wait is for the new one. */
export function addUnawaited(state: State, { group, variant, crashing }: Pod, since: number): void {
  addCohort(state, group, variant, 'pending', 1, crashing).since = since;
  group.unplaced++;
}

/** A tied pod is evicted. It stays pinned, so that it keeps its room, but never again counts as surely Ready. */
export function sendAway(pod: Pod): void {
  countPinned(pod, -1);
  pod.state = 'starting';
  countPinned(pod, 1);
  removeFrom(pod.node.pods.loaded, pod);
  pod.node.awayPods.push(pod);
  pod.group.workload.unready++;
}

/** The node's tied pods are made again. */
export function bringBack({ motion }: State, node: Node): void {
  for (const pod of node.awayPods.splice(0)) {
    node.pods.loaded.push(pod);
    pod.group.workload.unready--;
    motion.returning.add(pod.group.workload);
  }
}

export function recount(state: State, cohort: Cohort, count: number): void {
  if (count === cohort.count) return;
  countLoose(state, cohort, count - cohort.count);
  cohort.count = count;
}

/** From now on the pod may be gone. Quotas are charged for what takes its place. */
export function unpin(state: State, pod: Pod): void {
  if (!pod.pinned) return;
  pod.pinned = false;
  takeRoom(pod.node.free, pod.shape.requests, -1);
  countPinned(pod, -1);
  countLoose(state, pod, 1);
  charge(state, pod.shape.charges, -1);
  resize(state, pod.group, pod.group.size);
}

/** The pods are gone in every run. */
export function remove(state: State, pods: Pods): void {
  const { group } = pods;
  if (pods.node) {
    unpin(state, pods);
    removeFrom(group.pods, pods);
    removeFrom(listOnNode(pods), pods);
  } else {
    group.cohorts = group.cohorts.filter((cohort) => cohort !== pods);
    state.loose.followed.delete(pods);
  }
  for (const mark of pods.shape.marks) removeFrom(markList(state, mark).loaded, pods);
  countLoose(state, pods, -pods.count);
  state.loose.all.delete(pods);
}

export function resize(state: State, group: Group, size: number): void {
  const added = size - group.pinned - group.charged;
  group.size = size;
  group.charged += added;
  charge(state, group.variant.shape.charges, added);
}

/** Its pods that are not pinned will be of this variant, so the quotas follow. */
export function setVariant(state: State, group: Group, variant: Variant): void {
  charge(state, group.variant.shape.charges, -group.charged);
  group.variant = variant;
  charge(state, variant.shape.charges, group.charged);
}

export function charge({ quotas, clock, motion }: State, charges: readonly Charge[], times: number): void {
  for (const { quota: index, amount } of charges) {
    const quota = at(quotas, index);
    quota.used += amount * times;
    if (clock.now > 0 && times > 0 && quota.used > quota.hard) motion.hasOverdrawnQuota = true;
  }
}

const listOnNode = ({ group, node }: Pod): Pod[] =>
  group.workload.facts.kind === 'fixed' ? node.fixedPods.loaded : node.pods.loaded;

function countPinned({ group, state }: Pod, added: 1 | -1): void {
  group.pinned += added;
  if (state === 'ready') group.workload.pinnedReady += added;
}

function countLoose(state: State, pods: Pods, added: number): void {
  const { loose } = state;
  const { node, shape } = pods;
  const weight = added * weightOf(state, shape.requests);
  loose.all.add(pods);
  if (node) {
    node.looseWeight += weight;
  } else {
    loose.cohortWeightByPool.set(shape.pool, (loose.cohortWeightByPool.get(shape.pool) ?? 0) + weight);
    state.roomTaken.byNewPods += Math.max(0, weight);
  }
}
