// Nodes that fail, join and leave. No kubelet sends heartbeats here, so the lab writes what their end leads to.
import { type Cluster, type ObjectOf, type Pod, type PodIndex, pathOf } from '@planproof/cluster';
import { must } from './api.js';

interface Access {
  cluster: Cluster;
  pods: PodIndex;
}

const UNREACHABLE = 'node.kubernetes.io/unreachable';

/** A toleration with a time, as admission gives each pod for 300 s, only delays the eviction. */
const outlastsFailure = ({ spec }: Pod): boolean =>
  !!spec?.tolerations?.some(
    ({ key, effect, tolerationSeconds }) =>
      (key ?? UNREACHABLE) === UNREACHABLE &&
      (effect ?? 'NoExecute') === 'NoExecute' &&
      tolerationSeconds === undefined,
  );

/**
 * What pkg/controller/nodelifecycle and pkg/controller/tainteviction do, without their delays and rate limits.
 * The evicted pods stay Terminating, because no kubelet confirms their end.
 */
export async function failNodes({ cluster, pods }: Access, names: string[]): Promise<void> {
  const patch = (path: string, body: object): Promise<unknown> => must(cluster, { method: 'PATCH', path, body });
  for (const name of names) {
    const path = pathOf('Node', { name });
    const others = pods.mirror.get('Node', name)?.spec?.taints?.filter(({ key }) => key !== UNREACHABLE) ?? [];
    const taints = ['NoSchedule', 'NoExecute'].map((effect) => ({ key: UNREACHABLE, effect }));
    await patch(`${path}/status`, { status: { conditions: [{ type: 'Ready', status: 'Unknown' }] } });
    await patch(path, { spec: { taints: [...others, ...taints] } });
  }
  const lost = names.flatMap((name) => pods.onNode(name));
  for (const { metadata } of lost) {
    await patch(`${pathOf('Pod', metadata)}/status`, { status: { conditions: [{ type: 'Ready', status: 'False' }] } });
  }
  for (const { metadata } of lost.filter((pod) => !outlastsFailure(pod))) {
    await cluster.send({ method: 'DELETE', path: pathOf('Pod', metadata) });
  }
}

export async function addNode({ cluster }: Access, name: string, like: ObjectOf<'Node'>): Promise<void> {
  const { capacity, allocatable, nodeInfo } = like.status ?? {};
  const body = {
    metadata: { name, labels: { ...like.metadata.labels, 'kubernetes.io/hostname': name } },
    spec: { taints: like.spec?.taints?.filter(({ key }) => !key.startsWith('node.kubernetes.io/')) },
    status: { capacity, allocatable, nodeInfo, conditions: [{ type: 'Ready', status: 'True' }] },
  };
  await must(cluster, { method: 'POST', path: pathOf('Node'), body });
}

/** The pods go as pkg/controller/podgc removes those of a node that is gone. */
export async function removeNode({ cluster, pods }: Access, name: string): Promise<void> {
  await must(cluster, { method: 'DELETE', path: pathOf('Node', { name }) });
  for (const { metadata } of pods.onNode(name)) {
    await cluster.send({ method: 'DELETE', path: pathOf('Pod', metadata), body: { gracePeriodSeconds: 0 } });
  }
}
