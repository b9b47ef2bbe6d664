// Lookups in a snapshot. They are built once, since a survey or an upgrade plans many times on the same one.
import {
  addTo,
  at,
  getOrAdd,
  indexSnapshot,
  type NodeFacts,
  type Shape,
  type Snapshot,
  type SnapshotIndex,
  type WorkloadFacts,
} from '@planproof/kernel';

export type Pod = WorkloadFacts['groups'][number]['pods'][number];

export interface Inventory {
  /** The kernel's own. */
  index: SnapshotIndex;
  workloads: Map<string, WorkloadFacts>;
  /** Each node's place in the snapshot, by its name. */
  nodes: Map<string, number>;
  /** For each node, the workloads that have a pod on it which a drain evicts. */
  residents: Set<WorkloadFacts>[];
  poolMembers: (pool: number) => Set<number>;
  /** The same text for nodes that can stand in for each other: of one zone, and open to the same pods. */
  peerKeys: () => string[];
  /** Nodes, workloads and pods together. */
  size: number;
}

export const podsOf = ({ groups }: WorkloadFacts): Pod[] =>
  groups.length === 1 ? at(groups, 0).pods : groups.flatMap(({ pods }) => pods);

/** The shapes in which its controller makes pods. */
export const shapesOf = ({ shapes }: Snapshot, { groups }: WorkloadFacts): Shape[] =>
  groups.flatMap(({ revisions }) => revisions.map((index) => at(shapes, index)));

export const namespaceOf = (object: string): string => object.split('/')[1] ?? '';

export const zoneOf = ({ labels }: NodeFacts): string | undefined =>
  labels['topology.kubernetes.io/zone'] ?? labels['failure-domain.beta.kubernetes.io/zone'];

const inventories = new WeakMap<Snapshot, Inventory>();

export function inventoryOf(snapshot: Snapshot): Inventory {
  const inventory = inventories.get(snapshot) ?? takeInventory(snapshot);
  inventories.set(snapshot, inventory);
  return inventory;
}

function takeInventory(snapshot: Snapshot): Inventory {
  const { nodes, workloads, pools } = snapshot;
  const residents = nodes.map(() => new Set<WorkloadFacts>());
  for (const workload of workloads.filter(({ kind }) => kind !== 'fixed')) {
    for (const { node, state } of podsOf(workload)) if (state !== 'terminating') at(residents, node).add(workload);
  }
  const members = new Map<number, Set<number>>();
  let peerKeys: string[] | undefined;
  return {
    peerKeys: () => (peerKeys ??= peerKeysOf(snapshot)),
    index: indexSnapshot(snapshot),
    workloads: new Map(workloads.map((workload) => [workload.object, workload])),
    nodes: new Map(nodes.map(({ name }, index) => [name, index])),
    residents,
    poolMembers: (pool) => getOrAdd(members, pool, () => new Set(at(pools, pool).nodes)),
    size: workloads.reduce((total, { replicas }) => total + 1 + replicas, nodes.length),
  };
}

function peerKeysOf(snapshot: Snapshot): string[] {
  const movable = snapshot.workloads.filter(({ kind }) => kind !== 'fixed');
  const pools = new Set(movable.flatMap((workload) => shapesOf(snapshot, workload).map(({ pool }) => pool)));
  const poolsOf = new Map<number, number[]>();
  for (const pool of pools) {
    const { nodes } = at(snapshot.pools, pool);
    // A pool of one node, such as a local volume's, has no other node to offer.
    for (const node of nodes.length > 1 ? nodes : []) addTo(poolsOf, node, pool);
  }
  return snapshot.nodes.map((node, index) => `${zoneOf(node) ?? ''} ${poolsOf.get(index)}`);
}
