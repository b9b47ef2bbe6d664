// The cluster with nodes that do not exist yet.
import { at, PER_NODE, type Shape, type Snapshot, type WorkloadFacts } from '@planproof/kernel';
import { inventoryOf, podsOf } from '../inventory.js';
import type { NewNodes } from '../proposal.js';
import { supposed } from './supposed.js';

const HOSTNAME = 'kubernetes.io/hostname';

/** Each new node has the size, zone, labels, taints and DaemonSet pods of the node that it is like, and is not cordoned. */
export function withNewNodes(snapshot: Snapshot, additions: readonly NewNodes[]): Snapshot {
  const { nodes: indexes } = inventoryOf(snapshot);
  const models = additions.flatMap(({ count, like }) => {
    const model = indexes.get(like);
    if (model === undefined) throw new RangeError(`the cluster has no node "${like}"`);
    return Array.from({ length: count }, () => model);
  });
  if (models.length === 0) return snapshot;
  const first = snapshot.nodes.length;
  const copiesOf = (isModel: (node: number) => boolean): number[] =>
    models.flatMap((model, offset) => (isModel(model) ? first + offset : []));

  const nodes = models.map((model, offset) => {
    const node = at(snapshot.nodes, model);
    const name = `${node.name}+${first + offset}`;
    return { ...node, name, labels: { ...node.labels, [HOSTNAME]: name }, unschedulable: false };
  });
  const topologies = snapshot.topologies.map((domains, topology) => [
    ...domains,
    ...models.map((model, offset) => (topology === PER_NODE ? first + offset : at(domains, model))),
  ]);
  const pools = snapshot.pools.map((pool) =>
    pool.byName ? pool : { ...pool, nodes: [...pool.nodes, ...copiesOf((model) => pool.nodes.includes(model))] },
  );
  const withDaemonPods = (workload: WorkloadFacts): WorkloadFacts => {
    if (!workload.object.startsWith('daemonset/')) return workload;
    const added = podsOf(workload).flatMap((pod) =>
      copiesOf((model) => model === pod.node).map((node) => ({ ...pod, name: `${pod.name}+${node}`, node })),
    );
    const groups = workload.groups.map((group, index) =>
      index ? group : { ...group, pods: [...group.pods, ...added] },
    );
    return { ...workload, replicas: workload.replicas + added.length, groups };
  };
  return supposed(snapshot, {
    nodes: [...snapshot.nodes, ...nodes],
    topologies,
    pools,
    shapes: snapshot.shapes.map(withoutNodeCeilings),
    workloads: snapshot.workloads.map(withDaemonPods),
  });
}

/** Pods that were spread evenly over the nodes are not so once a node is empty. */
function withoutNodeCeilings(shape: Shape): Shape {
  if (!shape.spreads.some(({ topology }) => topology === PER_NODE)) return shape;
  const spreads = shape.spreads.map((one) => (one.topology === PER_NODE ? { ...one, ceiling: undefined } : one));
  return { ...shape, spreads };
}
