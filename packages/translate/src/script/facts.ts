import { at, type Labels, leastSeconds, type Snapshot } from '@planproof/kernel';

export interface NodeFacts {
  labels: Labels;
  unschedulable: boolean;
  ready: boolean;
  hasDaemonPods: boolean;
}

export interface WorkloadFacts {
  replicas: number;
  allReady: boolean;
  onDelete: boolean;
  isAutoscaled: boolean;
  /** A quota counts its pods, so a replacement may have to wait for the old pod to go. */
  hasQuota: boolean;
  /** By container. */
  images: Map<string, string>;
  labels: Labels | undefined;
  podLabels: Labels | undefined;
  /** The least time that a rollout takes at this count. */
  rolloutSeconds(replicas: number): number;
  /** How many pods it may lack at this count, and still be Available. */
  maxUnavailable(replicas: number): number;
}

interface PlacedPod {
  workload: string;
  node: string;
}

/** What kubectl's behaviour depends on. Workloads are keyed by their id, such as `deployment/shop/cart`. */
export interface ClusterFacts {
  nodes: Map<string, NodeFacts>;
  workloads: Map<string, WorkloadFacts>;
  /** Each thing that has pods, also a Job or a bare pod. */
  podOwners: Pick<Workload, 'object' | 'podLabels'>[];
  unreadyPods: NonNullable<Snapshot['unreadyPods']>;
  /** A pod that has a node and has not finished, by a name such as `shop/cart-0`. */
  podNamed(name: string): PlacedPod | undefined;
}

type Workload = Snapshot['workloads'][number];

/** kubernetes/kubernetes, pkg/controller/deployment/util/deployment_util.go: MaxUnavailable and ResolveFenceposts. */
function maxUnavailableOf({ kind, rollout, autoscaler }: Workload, replicas: number): number {
  // A StatefulSet has no Available condition, and an autoscaler may have changed the count.
  if (kind !== 'deployment' || rollout === undefined || autoscaler) return Infinity;
  if (rollout.recreate) return 0;
  const { maxSurge, maxUnavailable } = rollout;
  const unavailable = maxUnavailable.percent
    ? Math.floor((replicas * maxUnavailable.value) / 100)
    : maxUnavailable.value;
  return unavailable === 0 && maxSurge.value === 0 ? 1 : unavailable;
}

const workloadFactsOf = (workload: Workload, shapes: Snapshot['shapes']): WorkloadFacts => ({
  replicas: workload.replicas,
  // A paused or held rollout stays unfinished.
  allReady:
    !(workload.outdated && workload.rollout?.blockedBy) &&
    workload.groups.every(
      ({ pending, pods }) => pending === 0 && pods.every(({ state }) => state === 'ready' || state === 'terminating'),
    ),
  onDelete: workload.rollout?.blockedBy === 'on-delete',
  isAutoscaled: workload.autoscaler !== undefined,
  hasQuota: workload.groups.some(({ revisions }) => revisions.some((shape) => shapes[shape]?.charges.length !== 0)),
  images: new Map(Object.entries(workload.images)),
  labels: workload.labels,
  podLabels: workload.podLabels,
  rolloutSeconds: (rolled) => leastSeconds(workload, { rolled }),
  maxUnavailable: (replicas) => maxUnavailableOf(workload, replicas),
});

function podsOf({ nodes, workloads }: Snapshot): Map<string, PlacedPod> {
  const placed = new Map<string, PlacedPod>();
  for (const { object, groups } of workloads) {
    const namespace = object.split('/')[1];
    for (const { name, node } of groups.flatMap(({ pods }) => pods)) {
      placed.set(`${namespace}/${name}`, { workload: object, node: at(nodes, node).name });
    }
  }
  return placed;
}

export function factsOf(snapshot: Snapshot): ClusterFacts {
  const { nodes, workloads, shapes, unreadyPods = [] } = snapshot;
  let pods: Map<string, PlacedPod> | undefined;
  const daemonNodes = new Set(
    workloads
      .filter(({ object }) => object.startsWith('daemonset/'))
      .flatMap(({ groups }) => groups.flatMap(({ pods }) => pods.map(({ node }) => node))),
  );
  return {
    nodes: new Map(
      nodes.map(({ name, labels, unschedulable, ready }, index) => [
        name,
        { labels, unschedulable, ready, hasDaemonPods: daemonNodes.has(index) },
      ]),
    ),
    workloads: new Map(
      workloads
        .filter(({ object }) => /^(deployment|statefulset|daemonset)\//.test(object))
        .map((workload) => [workload.object, workloadFactsOf(workload, shapes)]),
    ),
    podOwners: [...workloads],
    unreadyPods,
    podNamed(name) {
      pods ??= podsOf(snapshot);
      return pods.get(name);
    },
  };
}

export const NO_CLUSTER: ClusterFacts = {
  nodes: new Map(),
  workloads: new Map(),
  podOwners: [],
  unreadyPods: [],
  podNamed: () => undefined,
};
