// A part of a cluster must not pass as the whole of it.
import { SnapshotError } from '../error.js';
import type { Kind } from '../read/kinds.js';
import type { Store } from '../read/store.js';

export function refusePartialDump(store: Store): void {
  if (store.isWhole) return;
  const gap = missingKind(store) ?? missingNamespaces(store) ?? missingPods(store) ?? missingNodes(store);
  if (gap) throw new SnapshotError(gap);
}

function missingKind(store: Store): string | undefined {
  if (!store.has('Node')) return 'the dump holds no nodes';
  if (!store.has('Pod')) return 'the dump holds no pods';
  // Each API server has namespaces. Objects that were written by hand have no version, and need none.
  if (!store.has('Namespace') && store.all('Node').some(({ metadata }) => metadata.resourceVersion))
    return 'the dump holds no namespaces, so it is of some kinds only (`kubectl get all` leaves out disruption budgets too)';
  return undefined;
}

const NAMESPACED: Kind[] = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'Service', 'PodDisruptionBudget'];

/** `-n` in place of `-A` still lists each Namespace. The API server keeps its own Service in `default`. */
function missingNamespaces(store: Store): string | undefined {
  const listed = store.all('Namespace').map(({ metadata }) => metadata.name);
  if (!listed.includes('default') || !listed.includes('kube-public')) return undefined;
  const held = new Set(store.all('Pod').map(({ namespace }) => namespace));
  for (const kind of NAMESPACED) for (const { metadata } of store.all(kind)) held.add(metadata.namespace);
  const [only] = held;
  const hasOthers = only !== 'default' || listed.some((name) => name !== 'default' && !name.startsWith('kube-'));
  if (held.size === 1 && hasOthers) return `the dump holds the objects of namespace ${only} alone`;
  if (store.has('Service') && !store.get('Service', 'kubernetes', 'default'))
    return 'the dump is of some namespaces or labels only: it has Services, but not default/kubernetes';
  return undefined;
}

/** The kinds are listed one after the other, so a status can be a little ahead of the pods. */
function missingPods(store: Store): string | undefined {
  const pods = store.all('Pod');
  const namespaces = new Set(pods.map(({ namespace }) => namespace));
  let ready = 0;
  for (const kind of ['ReplicaSet', 'StatefulSet'] as const) {
    for (const { metadata, status } of store.all(kind)) {
      const { namespace, name } = metadata;
      if (status.readyReplicas && !namespaces.has(namespace))
        return `the dump holds no pod of ${namespace}, though ${kind} ${name} has ready pods there`;
      ready += status.readyReplicas ?? 0;
    }
  }
  const held = pods.filter(({ owner }) => owner?.kind === 'ReplicaSet' || owner?.kind === 'StatefulSet').length;
  return ready - held > Math.max(1, ready / 4)
    ? `the dump holds ${held} pods of ReplicaSets and StatefulSets, though ${ready} are ready`
    : undefined;
}

/** Pods outlive a deleted node by about a minute, so a few of those are no fault. */
function missingNodes(store: Store): string | undefined {
  const names = new Set<string>();
  for (const { nodeName, ready } of store.all('Pod')) if (nodeName && ready) names.add(nodeName);
  const missing = [...names].filter((name) => !store.get('Node', name));
  return missing.length > Math.max(1, names.size / 4)
    ? `the dump lacks ${missing.length} nodes that have ready pods, such as ${missing[0]}`
    : undefined;
}
