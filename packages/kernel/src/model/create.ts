import { at, getOrAdd, sum } from '../collections.js';
import { Findings } from '../findings.js';
import { objectOf } from '../formats/names.js';
import type { Plan, Step } from '../formats/plan.js';
import type { NodeFacts } from '../formats/snapshot.js';
import { fillDirectory, nodeNamed, workloadNamed } from './directory.js';
import { addCohort, addGroup } from './pods.js';
import type { Node, Pool, Workload, World } from './state.js';

/** The weight of a node of average size. */
const NODE_WEIGHT = 1_000_000;

export type Setting = Pick<World, 'snapshot' | 'policy' | 'worstDrains' | 'awakeLimit' | 'planObject'>;

export function createWorld(setting: Setting, { goal, steps }: Plan): World {
  const { snapshot } = setting;
  const nodes = snapshot.nodes.map(createNode);
  const byName = new Map(nodes.map((node) => [`node/${node.facts.name}`, node]));
  const pools = new Map<number, Pool>();
  const createPool = (index: number): Pool => {
    const members = at(snapshot.pools, index).nodes.map((node) => at(nodes, node));
    return { nodes: members, members: new Set(members) };
  };
  const harms = goal.filter(({ field }) => field === 'downtime' || field === 'deleted');
  const world: World = {
    ...setting,
    accepted: new Set(harms.map((entry) => `${entry.field} ${objectOf(entry)}` as const)),
    findings: new Findings(),
    nodes,
    directory: { nodes: byName, workloads: new Map(), budgetsOf: new Map(), unbuiltByMark: new Map() },
    workloads: new Map(),
    budgets: new Map(),
    poolAt: (index) => getOrAdd(pools, index, () => createPool(index)),
    weightUnits: snapshot.resources.map((_, resource) => weightUnit(snapshot.nodes, resource)),
    quotaUsed: snapshot.quotas.map((quota) => quota.used),
    marked: new Map(),
    now: 0,
    work: 0,
    loose: new Set(),
    looseWeight: new Map(),
    awake: new Set(),
    moving: new Set(),
    disturbed: new Set(),
    families: new Map(),
    roomSpent: 0,
    unevenMarks: new Set(),
    quotaOverdrawn: false,
    scaledDown: false,
    holes: new Set(),
    restedAt: 0,
    pausedAt: 0,
    drainTimes: [],
    events: new Set(),
  };
  fillDirectory(world);
  for (const step of steps) {
    for (const workload of movedBy(world, step)) if (workload.movers++ === 0) addExtraPods(world, workload);
  }
  return world;
}

function movedBy(world: World, step: Step): Workload[] {
  if (step.op === 'drain') return nodeNamed(world, objectOf(step))?.pods.map(({ group }) => group.workload) ?? [];
  return step.op === 'wait' ? [] : [workloadNamed(world, objectOf(step)) ?? []].flat();
}

/** An autoscaler places them before the first step, on any node that is open in the snapshot. */
function addExtraPods(world: World, workload: Workload): void {
  const { autoscaler, replicas, laterOrdinals, groups } = workload.facts;
  if (!autoscaler || autoscaler.max <= replicas) return;
  const group = addGroup(workload, laterOrdinals ?? at(groups, 0).revisions);
  group.isExtra = true;
  addCohort(world, group, 0, 'new', 0).until = 1;
}

function createNode(facts: NodeFacts, index: number): Node {
  const cordoned = facts.unschedulable;
  const [openSince, closedAt] = cordoned ? [Infinity, 0] : [0, Infinity];
  const free = [...facts.allocatable];
  return { facts, index, cordoned, openSince, closedAt, drainedAt: 0, free, pods: [], fixedPods: [], unbuilt: [] };
}

function weightUnit(nodes: NodeFacts[], resource: number): number {
  const amounts = nodes.map((node) => at(node.allocatable, resource)).filter((amount) => amount > 0);
  return amounts.length === 0 ? 1 : sum(amounts, (amount) => amount) / amounts.length / NODE_WEIGHT;
}
