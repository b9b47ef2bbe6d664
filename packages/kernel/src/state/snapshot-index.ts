// What a check looks up in a snapshot. It depends on the snapshot alone, so many checks can share one.
import { addTo, at, sum } from '../collections.js';
import type { NodeFacts, PodState, Snapshot, WorkloadFacts } from '../formats/snapshot.js';

/** Each number that stands for a node, a workload or a budget is its place in the snapshot's list. */
export interface SnapshotIndex {
  readonly snapshot: Snapshot;
  /** By id, such as `node/n1` or `deployment/shop/cart`. */
  readonly nodes: ReadonlyMap<string, number>;
  readonly workloads: ReadonlyMap<string, number>;
  readonly contents: readonly NodeContents[];
  readonly workloadsWithMark: ReadonlyMap<number, readonly number[]>;
  readonly budgetsOfWorkload: ReadonlyMap<number, readonly number[]>;
  /** The workloads of each `peerGroup`. */
  readonly peers: ReadonlyMap<string, readonly number[]>;
  /** The workloads that have a Pending or a terminating pod. */
  readonly unsettled: readonly number[];
  readonly hasPreemptor: boolean;
  /** The amount of each resource that weighs 1. */
  readonly weightUnits: readonly number[];
}

export interface NodeContents {
  /** The room that its staying pods leave. */
  readonly free: number[];
  /** The owners of the pods that a drain evicts, and of those that it leaves. */
  readonly workloads: number[];
  readonly fixedWorkloads: number[];
  /** An autoscaler may have removed one of its pods. */
  mayLackPods: boolean;
}

/** The weight of a node of average size. */
const NODE_WEIGHT = 1_000_000;

/** Whether a pod in this state is there to stay, unless the plan moves it. */
export const isStaying = (state: PodState): boolean => state !== 'terminating' && state !== 'stuck';

export function indexSnapshot(snapshot: Snapshot): SnapshotIndex {
  const contents = snapshot.nodes.map(emptyContents);
  const workloadsWithMark = new Map<number, number[]>();
  const unsettled: number[] = [];
  const peers = new Map<string, number[]>();
  snapshot.workloads.forEach((workload, index) => {
    if (workload.peerGroup) addTo(peers, workload.peerGroup, index);
    for (const { pods, pending } of workload.groups) {
      if (pending > 0) unsettled.push(index);
      for (const pod of pods) {
        const node = at(contents, pod.node);
        const shape = at(snapshot.shapes, pod.shape);
        if (isStaying(pod.state)) takeRoom(node.free, shape.requests, 1);
        else unsettled.push(index);
        (workload.kind === 'fixed' ? node.fixedWorkloads : node.workloads).push(index);
        if (mayScaleDown(workload)) node.mayLackPods = true;
        for (const mark of shape.marks) addTo(workloadsWithMark, mark, index);
      }
    }
  });

  const budgetsOfWorkload = new Map<number, number[]>();
  snapshot.budgets.forEach(({ members }, index) => {
    for (const { workload } of members) addTo(budgetsOfWorkload, workload, index);
  });
  return {
    snapshot,
    nodes: new Map(snapshot.nodes.map(({ name }, index) => [`node/${name}`, index])),
    workloads: new Map(snapshot.workloads.map(({ object }, index) => [object, index])),
    contents,
    workloadsWithMark,
    budgetsOfWorkload,
    peers,
    unsettled,
    hasPreemptor: snapshot.shapes.some(({ preempts }) => preempts),
    weightUnits: snapshot.resources.map((_, resource) => weightUnit(snapshot.nodes, resource)),
  };
}

export function nodeFacts({ snapshot, nodes }: SnapshotIndex, object: string): NodeFacts | undefined {
  return snapshot.nodes[nodes.get(object) ?? -1];
}

export function workloadFacts({ snapshot, workloads }: SnapshotIndex, object: string): WorkloadFacts | undefined {
  return snapshot.workloads[workloads.get(object) ?? -1];
}

export const readyInSnapshot = ({ groups }: WorkloadFacts): number =>
  sum(groups, ({ pods }) => pods.filter(({ state }) => state === 'ready').length);

export function takeRoom(free: number[], requests: readonly number[], times: 1 | -1): void {
  for (let resource = 0; resource < free.length; resource++)
    free[resource] = at(free, resource) - times * at(requests, resource);
}

function emptyContents({ allocatable }: NodeFacts): NodeContents {
  return { free: [...allocatable], workloads: [], fixedWorkloads: [], mayLackPods: false };
}

const mayScaleDown = ({ autoscaler, replicas }: WorkloadFacts): boolean => (autoscaler?.min ?? replicas) < replicas;

function weightUnit(nodes: NodeFacts[], resource: number): number {
  const amounts = nodes.map((node) => at(node.allocatable, resource)).filter((amount) => amount > 0);
  return amounts.length === 0 ? 1 : sum(amounts, (amount) => amount) / amounts.length / NODE_WEIGHT;
}
