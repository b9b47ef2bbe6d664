// Most plans meet few of a cluster's workloads, so the state of each is built when it is first asked for: by its name,
// by a node that it is on, by a mark or by a budget. Until then its pods are pinned, and only take room.
import { addTo, at } from '../collections.js';
import type { GroupFacts, WorkloadFacts } from '../formats/snapshot.js';
import { addCohort, addGroup, addPod, isStaying, resize, takeRoom } from './pods.js';
import { type Budget, type Node, type Occupant, spend, type Workload, type World } from './state.js';

/** Those with a loose pod count in each proof, and DaemonSets on each node, so they are built at once. */
export function fillDirectory(world: World): void {
  const { snapshot, directory, nodes } = world;
  snapshot.budgets.forEach(({ members }, index) => {
    for (const { workload } of members) addTo(directory.budgetsOf, workload, index);
  });
  const atOnce: number[] = [];
  snapshot.workloads.forEach(({ object, kind, groups }, index) => {
    directory.workloads.set(object, index);
    for (const { pods, pending } of groups) {
      if (pending > 0 || kind === 'fixed') atOnce.push(index);
      for (const pod of pods) {
        const [node, shape] = [at(nodes, pod.node), at(snapshot.shapes, pod.shape)];
        if (isStaying(pod.state)) takeRoom(node, shape, 1);
        else atOnce.push(index);
        node.unbuilt.push(index);
        for (const mark of shape.marks) addTo(directory.unbuiltByMark, mark, index);
      }
    }
  });
  build(world, atOnce);
}

export function workloadNamed(world: World, object: string): Workload | undefined {
  const index = world.directory.workloads.get(object);
  return index === undefined ? undefined : workloadAt(world, index);
}

export function nodeNamed(world: World, object: string): Node | undefined {
  const node = world.directory.nodes.get(object);
  build(world, node?.unbuilt);
  return node;
}

export function withMarks(world: World, marks: readonly number[]): Occupant[] {
  for (const mark of marks) build(world, world.directory.unbuiltByMark.get(mark));
  const marked = marks.flatMap((mark) => world.marked.get(mark) ?? []);
  spend(world, marked.length);
  return marks.length > 1 ? [...new Set(marked)] : marked;
}

/** Empties the list. */
export function build(world: World, unbuilt: number[] = []): void {
  for (const index of unbuilt.splice(0)) workloadAt(world, index);
}

function workloadAt(world: World, index: number): Workload {
  const built = world.workloads.get(index);
  if (built) return built;
  const workload = createWorkload(world, at(world.snapshot.workloads, index));
  world.workloads.set(index, workload);
  for (const budget of world.directory.budgetsOf.get(index) ?? []) workload.budgets.push(budgetAt(world, budget));
  return workload;
}

function budgetAt(world: World, index: number): Budget {
  const built = world.budgets.get(index);
  if (built) return built;
  const budget: Budget = { facts: at(world.snapshot.budgets, index), index, members: [], partial: [] };
  world.budgets.set(index, budget);
  budget.members = budget.facts.members.map(({ workload }) => workloadAt(world, workload));
  budget.partial = budget.members.filter((_, position) => !at(budget.facts.members, position).whole);
  return budget;
}

function createWorkload(world: World, facts: WorkloadFacts): Workload {
  const { replicas, images, autoscaler } = facts;
  const workload: Workload = {
    facts,
    groups: [],
    budgets: [],
    unknown: facts.unknown ?? (facts.undo && { trigger: 'overlapping-rollouts' }),
    replicas,
    images,
    revision: 0,
    movers: 0,
    levels: [],
    sick: 0,
    pinnedReady: 0,
    surelyDown: { count: 0, at: 0 },
    failures: 0,
    nextTrialAt: 0,
  };
  for (const group of facts.groups) fillGroup(world, workload, group);
  workload.sick = Math.max(0, replicas - workload.pinnedReady);
  const [least, most] = [autoscaler?.min ?? replicas, autoscaler?.max ?? replicas];
  for (let count = Math.min(least, replicas); count <= Math.max(most, replicas); count++) {
    workload.levels.push({ count, ready: Math.max(0, count - workload.sick), evicted: 0 });
  }
  return workload;
}

function fillGroup(world: World, workload: Workload, facts: GroupFacts): void {
  const group = addGroup(workload, facts.revisions);
  for (const pod of facts.pods) {
    const { name, state } = pod;
    const [shape, node] = [at(world.snapshot.shapes, pod.shape), at(world.nodes, pod.node)];
    addPod(world, { name, group, revision: 0, count: 1, state, pinned: isStaying(state), shape, node });
    if (state === 'stuck') group.unplaced++;
  }
  if (facts.pending > 0) addCohort(world, group, 0, 'pending', facts.pending).since = facts.overQuota ? Infinity : 0;
  group.unplaced += facts.pending;
  group.hasNewClaim = group.cohorts.some(({ shape }) => shape.newClaim);
  resize(world, group, group.pinned + group.unplaced);
}
