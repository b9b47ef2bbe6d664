// Gives each pod its workload.
import { addTo, compareText, groupBy, type WorkloadFacts } from '@planproof/kernel';
import { SnapshotError } from '../error.js';
import { type Kept, knownKind } from '../read/kinds.js';
import type { Owner } from '../read/parts.js';
import type { Pod } from '../read/pod.js';
import type { Store } from '../read/store.js';
import { draftDeployment, draftJob, draftReplicaSet, podsWantedBy, type Scope } from './controllers.js';
import { type DraftWorkload, likePod } from './drafts.js';
import { createGroup } from './groups.js';
import { isMadeFor } from './operators.js';
import { draftStatefulSet } from './stateful-set.js';

type OwnerKind = 'Deployment' | 'ReplicaSet' | 'StatefulSet' | 'DaemonSet' | 'Job';

export const isFinished = ({ phase }: Pod): boolean => phase === 'Succeeded' || phase === 'Failed';

/** The owner, if it is of this kind and in the dump. One that was made anew under the same name is another. */
function findOwner<K extends OwnerKind>(
  store: Store,
  kind: K,
  owner: Owner | undefined,
  of: { name: string; namespace: string },
): Kept<K> | undefined {
  if (!owner || knownKind(owner) !== kind) return undefined;
  if (!store.has(kind) && !store.isWhole)
    throw new SnapshotError(`the dump holds no ${kind}s, though ${of.namespace}/${of.name} belongs to one`);
  const found = store.get(kind, owner.name, of.namespace) as Kept<K> | undefined;
  const { uid = '', deletionTimestamp = true } = found?.metadata ?? {};
  return !deletionTimestamp && (uid === owner.uid || !uid || !owner.uid) ? found : undefined;
}

function controllerOf(store: Store, pod: Pod): object | undefined {
  const kind = pod.owner && knownKind(pod.owner);
  const isController = kind === 'ReplicaSet' || kind === 'StatefulSet' || kind === 'DaemonSet' || kind === 'Job';
  return isController ? findOwner(store, kind, pod.owner, pod) : undefined;
}

export function draftWorkloads(scope: Scope): DraftWorkload[] {
  const { store } = scope;
  const podsOf = new Map<object, Pod[]>();
  const others: Pod[] = [];
  const singles: DraftWorkload[] = [];
  const mirrors = new Map<string, Pod[]>();
  // Siblings stand side by side.
  let last: { pod: Pod; owner: object | undefined } | undefined;
  for (const pod of store.all('Pod')) {
    if (isFinished(pod) || (pod.terminating && !pod.nodeName)) continue;
    if (!last || pod.owner !== last.pod.owner || pod.namespace !== last.pod.namespace)
      last = { pod, owner: controllerOf(store, pod) };
    const { owner } = last;
    if (owner) addTo(podsOf, owner, pod);
    if (pod.mirror && pod.name.endsWith(`-${pod.nodeName}`)) addTo(mirrors, staticPodOf(pod), pod);
    else if (pod.mirror) singles.push(draftAlone(scope, pod, 'fixed'));
    else if (owner && pod.owner?.kind === 'DaemonSet') continue;
    else if (pod.terminating || !pod.owner) singles.push(draftAlone(scope, pod, 'bare'));
    else if (!owner) others.push(pod);
  }
  const owned = (owner: object): Pod[] => podsOf.get(owner) ?? [];
  const setsOf = groupBy(store.all('ReplicaSet'), ({ metadata }) =>
    findOwner(store, 'Deployment', metadata.ownerReferences, metadata),
  );
  const isInUse = (owner: object): boolean => owned(owner).length > 0;

  const workloads = [
    ...store.all('Deployment').map((one) =>
      draftDeployment(
        scope,
        one,
        (setsOf.get(one) ?? []).map((set) => ({ set, pods: owned(set) })),
      ),
    ),
    ...(setsOf.get(undefined) ?? [])
      .filter((set) => set.spec.replicas > 0 || isInUse(set))
      .map((set) => draftReplicaSet(scope, set, owned(set))),
    ...store.all('StatefulSet').map((one) => draftStatefulSet(scope, one, owned(one))),
    ...store
      .all('Job')
      .filter((job) => isInUse(job) || podsWantedBy(job) > 0)
      .map((job) => draftJob(scope, job, owned(job))),
    ...store
      .all('DaemonSet')
      .filter(isInUse)
      .map((set) => draftOwned(scope, 'DaemonSet', 'fixed', owned(set))),
    ...[...groupBy(others, ({ namespace, owner }) => `${owner?.kind}/${namespace}/${owner?.name}`).values()].map(
      (pods) => draftOwned(scope, pods[0]?.owner?.kind ?? '', 'other', pods),
    ),
    ...[...mirrors].map(([object, pods]) => draftStatic(scope, object, pods)),
    ...singles,
  ];
  return withDistinctNames(workloads).sort((a, b) => compareText(a.facts.object, b.facts.object));
}

/** The kubelet adds the node's name to a static pod's. Those of one name, such as etcd's, make one workload. */
const staticPodOf = ({ namespace, name, nodeName }: Pod): string =>
  `staticpod/${namespace}/${name.slice(0, -nodeName.length - 1)}`;

function draftStatic({ nodes }: Scope, object: string, pods: Pod[]): DraftWorkload {
  const facts = { object, kind: 'fixed' as const, replicas: pods.length, images: {} };
  const workload: DraftWorkload = { facts, namespace: pods[0]?.namespace ?? '', groups: [] };
  workload.groups.push(createGroup(workload, pods, pods.length, nodes));
  return workload;
}

function draftAlone({ nodes }: Scope, pod: Pod, kind: WorkloadFacts['kind']): DraftWorkload {
  const replicas = pod.terminating && kind === 'bare' ? 0 : 1;
  const facts = { object: `pod/${pod.namespace}/${pod.name}`, kind, replicas, images: {} };
  const workload: DraftWorkload = { facts, namespace: pod.namespace, groups: [] };
  const group = createGroup(workload, [pod], replicas, nodes);
  if (group.pending > 0) group.revisions = [likePod(group, pod)];
  workload.groups.push(group);
  return workload;
}

/** Pods whose owner has no template that we read. Each that an operator would replace is taken to come back as it is. */
function draftOwned({ nodes }: Scope, ownerKind: string, kind: 'fixed' | 'other', pods: Pod[]): DraftWorkload {
  const { namespace = '', owner } = pods[0] ?? {};
  const facts = {
    object: `${ownerKind.toLowerCase()}/${namespace}/${owner?.name}`,
    kind,
    ownerKind,
    replicas: pods.length,
    images: {},
  };
  const workload: DraftWorkload = { facts, namespace, groups: [] };
  if (kind === 'fixed') workload.groups.push(createGroup(workload, pods, pods.length, nodes));
  for (const pod of kind === 'fixed' ? [] : pods) {
    const group = createGroup(workload, [pod], 1, nodes);
    const next = likePod(group, pod);
    const node = nodes.named(pod.nodeName);
    if (node && isMadeFor(pod, node)) next.home = pod.nodeName;
    group.revisions = [next];
    workload.groups.push(group);
  }
  return workload;
}

/** An owner from another API group, or one that is gone, must not pass for the Deployment or StatefulSet of its name. */
function withDistinctNames(workloads: DraftWorkload[]): DraftWorkload[] {
  for (const { facts } of workloads) {
    if (facts.kind === 'other' && /^(deployment|statefulset|replicaset|daemonset|job|pod)\//.test(facts.object)) {
      facts.object = `other-${facts.object}`;
    }
  }
  return workloads;
}
