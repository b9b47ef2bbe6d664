import { type Cluster, KINDS, type Kind, pathOf, REFERENCED_KINDS } from '@planproof/cluster';
import type { Json, KubeObject } from '../index.js';
import { must } from './api.js';
import { standInsFor } from './referenced.js';
import { NOT_COUNTED } from './rest.js';
import { REVISIONS, revisionsOf } from './revisions.js';

/** Owners come before what they own, and the kinds that can refuse or alter a pod or a claim come after those. */
const ORDER: Kind[][] = [
  ['Namespace', 'Node', 'PriorityClass', 'RuntimeClass'],
  REFERENCED_KINDS,
  ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'PersistentVolumeClaim', 'CSINode', 'Service'],
  ['ReplicaSet', 'PersistentVolume'],
  ['Pod'],
  ['StorageClass', 'LimitRange', 'PodDisruptionBudget', 'HorizontalPodAutoscaler'],
  ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration', 'ResourceQuota'],
];
const CALLS_AT_ONCE = 16;

const SYSTEM_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease'];

export const isBuiltIn = ({ kind, metadata }: { kind: string; metadata: Json }): boolean =>
  (kind === 'Namespace' && SYSTEM_NAMESPACES.includes(metadata.name)) ||
  (kind === 'PriorityClass' && metadata.name.startsWith('system-')) ||
  (kind === 'Service' && metadata.namespace === 'default' && metadata.name === 'kubernetes');

/** Creates a dump's objects, with each pod on its node and in its state. No controller may run meanwhile. */
export async function loadObjects(cluster: Cluster, dump: KubeObject[]): Promise<void> {
  const objects = [...dump, ...standInsFor(dump)];
  const foreign = objects.find(({ kind }) => !(kind in KINDS));
  if (foreign) throw new Error(`the lab cannot load a ${foreign.kind}: create it with kubectl afterwards`);
  const uids = new Map<string, string>();
  const pods = objects.filter(({ kind }) => kind === 'Pod');

  const create = async (object: KubeObject): Promise<void> => {
    const kind = object.kind as Kind;
    const { namespace, name, deletionTimestamp } = object.metadata;
    const path = pathOf(kind, { namespace, name });
    // A reset leaves these.
    if (REFERENCED_KINDS.includes(kind)) await cluster.send({ method: 'DELETE', path });
    const created = await must(cluster, {
      method: 'POST',
      path: pathOf(kind, { namespace }),
      body: creatable(object, uids),
    });
    uids.set(idOf(kind, namespace, name), created.metadata.uid);
    const status = keptStatus(object);
    if (status) await must(cluster, { method: 'PATCH', path: `${path}/status`, body: { status } });
    if (kind === 'Pod' && deletionTimestamp) await must(cluster, { method: 'DELETE', path });
    for (const body of revisionsOf(created, object, pods)) {
      await must(cluster, { method: 'POST', path: pathOf(REVISIONS, { namespace }), body });
    }
  };
  for (const kinds of ORDER) {
    const queue = objects.filter((object) => kinds.includes(object.kind as Kind) && !isBuiltIn(object)).values();
    const work = async (): Promise<void> => {
      for (const object of queue) await create(object);
    };
    await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
  }
  // Last, because a Pod Security label can refuse a pod that was there before it.
  for (const { metadata } of objects.filter(({ kind }) => kind === 'Namespace')) {
    const body = { metadata: { labels: metadata.labels } };
    await must(cluster, { method: 'PATCH', path: pathOf('Namespace', metadata), body });
  }
}

const idOf = (kind: string, namespace: string | undefined, name: string): string =>
  `${kind}/${kind === 'Node' ? '' : namespace}/${name}`;

/** The object without what the API server assigns, and with references to the new UIDs. */
function creatable(original: KubeObject, uids: Map<string, string>): KubeObject {
  const object = structuredClone(original);
  const { namespace, name, labels, annotations, finalizers, ownerReferences } = object.metadata;
  const { kind, spec } = object;
  object.metadata = { namespace, name, labels, annotations, finalizers };
  object.metadata.ownerReferences = ownerReferences?.map((owner: Json) => ({
    ...owner,
    uid: uids.get(idOf(owner.kind, namespace, owner.name)) ?? owner.uid,
  }));
  if (kind === 'Namespace') object.metadata.labels = undefined;
  if (kind === 'Job' && spec.selector) spec.manualSelector = true;
  if (kind === 'Pod') preparePod(object);
  if (kind === 'PersistentVolume' && spec.claimRef) {
    const { claimRef } = spec;
    claimRef.uid = uids.get(idOf('PersistentVolumeClaim', claimRef.namespace, claimRef.name)) ?? claimRef.uid;
  }
  if (kind === 'Service') {
    // The lab has its own ranges of addresses and ports.
    if (spec.clusterIP !== 'None') Object.assign(spec, { clusterIP: undefined, clusterIPs: undefined });
    Object.assign(spec, { ipFamilies: undefined, ipFamilyPolicy: undefined, healthCheckNodePort: undefined });
    for (const port of spec.ports ?? []) port.nodePort = undefined;
  }
  return object;
}

function preparePod({ metadata, spec, status }: KubeObject): void {
  spec.ephemeralContainers = undefined;
  const isOwnedBy = (owner: string): boolean => metadata.ownerReferences?.some(({ kind }: Json) => kind === owner);
  // A DaemonSet would replace a pod that names no revision.
  if (isOwnedBy('DaemonSet')) metadata.labels = { 'pod-template-generation': '1', ...metadata.labels };
  // The Job controller counts the end of a pod only while this finalizer holds it.
  if (isOwnedBy('Job') && !['Succeeded', 'Failed'].includes(status?.phase))
    metadata.finalizers ??= ['batch.kubernetes.io/job-tracking'];
  // The API server folds these keys into the selector, and refuses a pod where that was done already.
  const affinities: Json[] = [spec.affinity?.podAffinity ?? {}, spec.affinity?.podAntiAffinity ?? {}];
  const terms = affinities
    .flatMap((affinity) => Object.values(affinity).flat())
    .map((term) => term.podAffinityTerm ?? term);
  for (const term of [...terms, ...(spec.topologySpreadConstraints ?? [])]) {
    const folded = [...(term.matchLabelKeys ?? []), ...(term.mismatchLabelKeys ?? [])];
    const selector = term.labelSelector ?? {};
    selector.matchExpressions = selector.matchExpressions?.filter(({ key }: Json) => !folded.includes(key));
  }
}

/** The part of the status that the controllers go by and cannot work out again. */
function keptStatus({ kind, spec, status }: KubeObject): Json | undefined {
  // Admission goes by the status alone, so a quota with none lets in each pod that is made before its controller runs.
  if (kind === 'ResourceQuota') return { hard: spec.hard, used: { ...status?.used, [NOT_COUNTED]: '0' } };
  if (!status) return undefined;
  if (kind === 'Pod') return spec.nodeName && { ...status, qosClass: undefined, ephemeralContainerStatuses: undefined };
  if (kind === 'ReplicaSet' || kind === 'StatefulSet') return { ...status, observedGeneration: undefined };
  return ['Job', 'PersistentVolumeClaim', 'PersistentVolume'].includes(kind) ? status : undefined;
}
