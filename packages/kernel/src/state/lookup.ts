// Most plans meet few of a cluster's workloads, so each is loaded from the snapshot when it is first asked for.
import { at, getOrAdd } from '../collections.js';
import type { GroupFacts, WorkloadFacts } from '../formats/snapshot.js';
import { spend } from './effort.js';
import { addCohort, addGroup, addPod, markList, resize } from './pods.js';
import { isStaying } from './snapshot-index.js';
import type { Budget, Node, Pod, PodList, Pods, Pool, ReadyBound, State, Workload } from './state.js';
import { variantOf } from './variants.js';

export function nodeNamed({ index, nodes }: State, object: string): Node | undefined {
  return nodes[index.nodes.get(object) ?? -1];
}

export function workloadNamed(state: State, object: string): Workload | undefined {
  const index = state.index.workloads.get(object);
  return index === undefined ? undefined : workloadAt(state, index);
}

export function podsIn<T extends Pods>(state: State, list: PodList<T>): readonly T[] {
  if (list.unloaded.length > 0) {
    for (const workload of list.unloaded) workloadAt(state, workload);
    list.unloaded = [];
  }
  return list.loaded;
}

/** The pods that are, or may be, on the node by name, and that a drain evicts. */
export const podsOn = (state: State, node: Node): readonly Pod[] => podsIn(state, node.pods);

export function podsWithMarks(state: State, marks: readonly number[]): readonly Pods[] {
  const lists = marks.map((mark) => podsIn(state, markList(state, mark)));
  const pods = lists.length === 1 ? at(lists, 0) : [...new Set(lists.flat())];
  spend(state, pods.length);
  return pods;
}

export function poolAt({ snapshot, loaded, nodes }: State, index: number): Pool {
  return getOrAdd(loaded.pools, index, () => {
    const members = at(snapshot.pools, index).nodes.map((node) => at(nodes, node));
    return { nodes: members, members: new Set(members) };
  });
}

export function workloadAt(state: State, index: number): Workload {
  const loaded = state.loaded.workloads.get(index);
  if (loaded) return loaded;
  const workload = loadWorkload(state, at(state.snapshot.workloads, index));
  state.loaded.workloads.set(index, workload);
  for (const budget of state.index.budgetsOfWorkload.get(index) ?? [])
    if (!state.absentBudgets.has(budget)) workload.budgets.push(budgetAt(state, budget));
  return workload;
}

export function budgetAt(state: State, index: number): Budget {
  const loaded = state.loaded.budgets.get(index);
  if (loaded) return loaded;
  const facts = at(state.snapshot.budgets, index);
  // It is listed before its members are loaded, since they point back to it.
  const budget: Budget = { facts, index, members: [], partial: [] };
  state.loaded.budgets.set(index, budget);
  budget.members = facts.members.map(({ workload }) => workloadAt(state, workload));
  budget.partial = budget.members.filter((_, position) => !at(facts.members, position).whole);
  return budget;
}

function loadWorkload(state: State, facts: WorkloadFacts): Workload {
  const workload: Workload = {
    facts,
    groups: [],
    budgets: [],
    replicas: facts.replicas,
    images: facts.images,
    laterOrdinals: facts.laterOrdinals && variantOf(state.snapshot, facts.laterOrdinals),
    unknown: facts.unknown ?? (facts.undo && { trigger: 'overlapping-rollouts' }),
    bounds: [],
    unready: 0,
    pinnedReady: 0,
    leaving: 0,
    evictions: 0,
  };
  for (const group of facts.groups) loadGroup(state, workload, group);
  workload.unready = Math.max(0, facts.replicas - workload.pinnedReady);
  workload.bounds = firstBounds(facts, workload.unready);
  return workload;
}

function loadGroup(state: State, workload: Workload, facts: GroupFacts): void {
  const variant = variantOf(state.snapshot, facts.revisions);
  const group = addGroup(workload, variant, { tiedToNode: facts.tiedToNode });
  for (const pod of facts.pods) {
    const shape = at(state.snapshot.shapes, pod.shape);
    const node = at(state.nodes, pod.node);
    const pinned = isStaying(pod.state);
    const { name, crashing } = pod;
    addPod(state, { name, group, shape, variant, node, count: 1, state: pod.state, pinned, crashing });
    if (pod.state === 'stuck') group.unplaced++;
  }
  if (facts.pending > 0) {
    const cohort = addCohort(state, group, variant, 'pending', facts.pending);
    cohort.since = facts.overQuota ? Infinity : 0;
    group.unplaced += facts.pending;
    group.hasNewClaim = variant.shape.newClaim !== undefined;
  }
  resize(state, group, group.pinned + group.unplaced);
}

function firstBounds({ replicas, autoscaler }: WorkloadFacts, unready: number): ReadyBound[] {
  const fewest = Math.min(replicas, autoscaler?.min ?? replicas);
  const most = Math.max(replicas, autoscaler?.max ?? replicas);
  const bounds: ReadyBound[] = [];
  for (let count = fewest; count <= most; count++)
    bounds.push({ replicas: count, ready: Math.max(0, count - unready), evicted: 0 });
  return bounds;
}
