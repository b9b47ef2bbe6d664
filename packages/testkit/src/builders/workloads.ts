import { CREATED, isLive, isReady, type KubeObject, merged, object, ownedBy } from './objects.js';
import {
  type DaemonSetPart,
  DEFAULTS,
  type DeploymentPart,
  type JobPart,
  type Json,
  type LoosePodsPart,
  type NodePart,
  placesOf,
  type ReplicaSetPart,
  replicasOf,
  type StatefulSetPart,
  splitName,
  type WorkloadPart,
} from './parts.js';
import { podOf, templateOf } from './pods.js';
import { claimSpec, volumeObjects } from './volumes.js';

type Nodes = Map<string, NodePart>;

export function workloadObjects(part: WorkloadPart, nodes: Nodes): KubeObject[] {
  const objects = objectsByKind(part, nodes);
  if (!part.ephemeral) return objects;
  const claims = objects
    .filter(({ kind, spec }) => kind === 'Pod' && spec.nodeName)
    .flatMap((pod) =>
      volumeObjects({
        kind: 'PersistentVolumeClaim',
        name: `${pod.metadata.namespace}/${pod.metadata.name}-work`,
        raw: { metadata: { ownerReferences: ownedBy(pod) } },
      }),
    );
  return [...objects, ...claims];
}

function objectsByKind(part: WorkloadPart, nodes: Nodes): KubeObject[] {
  switch (part.kind) {
    case 'Deployment':
      return deploymentObjects(part, nodes);
    case 'StatefulSet':
      return statefulSetObjects(part, nodes);
    case 'ReplicaSet':
      return replicaSetObjects(part, nodes);
    case 'DaemonSet':
      return daemonSetObjects(part, nodes);
    case 'Job':
      return jobObjects(part, nodes);
    case 'Pod':
      return loosePods(part, nodes);
  }
}

const roleOf = ({ primary }: WorkloadPart, index: number): Json =>
  primary === undefined ? {} : { role: index === primary ? 'primary' : 'replica' };

const hashOf = (old: boolean | undefined): string => (old ? '6b7f' : '5d9c');

function controller(part: WorkloadPart, spec: Json): KubeObject {
  const metadata = splitName(part.name);
  const common = { selector: { matchLabels: { app: metadata.name, ...part.selects } }, template: templateOf(part) };
  return object(part.kind === 'Job' ? 'batch/v1' : 'apps/v1', part.kind, metadata, { spec: { ...common, ...spec } });
}

const podsOf = (part: WorkloadPart, owner: KubeObject, nodes: Nodes): KubeObject[] =>
  placesOf(part).map((place, index) =>
    podOf(part, place, { name: `${owner.metadata.name}-${index}`, ownerReferences: ownedBy(owner) }, nodes),
  );

function replicaStatus(pods: KubeObject[]): Json {
  const ready = pods.filter(isReady).length || undefined;
  return {
    observedGeneration: 1,
    replicas: pods.filter(isLive).length,
    readyReplicas: ready,
    availableReplicas: ready,
  };
}

function deploymentObjects(part: DeploymentPart, nodes: Nodes): KubeObject[] {
  const rollingUpdate = { maxSurge: part.maxSurge ?? '25%', maxUnavailable: part.maxUnavailable ?? '25%' };
  const strategy = part.recreate ? { type: 'Recreate' } : { type: 'RollingUpdate', rollingUpdate };
  const owner = controller(part, { replicas: replicasOf(part), strategy, paused: part.paused || undefined });
  const oldCount = placesOf(part).filter(({ old }) => old).length;
  const revision = (old: boolean): Json => ({ 'deployment.kubernetes.io/revision': old || !oldCount ? '1' : '2' });

  const revisionObjects = (old: boolean): KubeObject[] => {
    const labels = { 'pod-template-hash': hashOf(old) };
    const template = merged(templateOf(part, old), { metadata: { labels } });
    const { namespace } = owner.metadata;
    const name = `${owner.metadata.name}-${hashOf(old)}`;
    const replicas = old ? oldCount : Math.max(0, owner.spec.replicas - oldCount);
    const set = object(
      'apps/v1',
      'ReplicaSet',
      {
        namespace,
        name,
        labels: template.metadata.labels,
        annotations: revision(old),
        ownerReferences: ownedBy(owner),
      },
      { spec: { replicas, selector: merged(owner.spec.selector, { matchLabels: labels }), template } },
    );
    const pods = placesOf(part)
      .filter((place) => !!place.old === old)
      .map((place, index) =>
        podOf(part, place, { name: `${name}-${index}`, labels, ownerReferences: ownedBy(set) }, nodes),
      );
    return [{ ...set, status: replicaStatus(pods) }, ...pods];
  };

  const current = revisionObjects(false);
  const owned = [...current, ...(oldCount > 0 ? revisionObjects(true) : [])];
  owner.metadata.annotations = revision(false);
  owner.status = {
    ...replicaStatus(owned.filter(({ kind }) => kind === 'Pod')),
    updatedReplicas: current[0]?.status.replicas || undefined,
  };
  return [merged(owner, part.raw), ...owned];
}

function statefulSetObjects(part: StatefulSetPart, nodes: Nodes): KubeObject[] {
  const { namespace, name } = splitName(part.name);
  const owner = controller(part, {
    replicas: replicasOf(part),
    serviceName: name,
    podManagementPolicy: part.parallel ? 'Parallel' : 'OrderedReady',
    updateStrategy: part.onDelete
      ? { type: 'OnDelete' }
      : { type: 'RollingUpdate', rollingUpdate: { partition: part.partition ?? 0 } },
    volumeClaimTemplates: part.volumes && [{ metadata: { name: 'data' }, spec: claimSpec() }],
    persistentVolumeClaimRetentionPolicy: part.deletesClaims && { whenDeleted: 'Retain', whenScaled: 'Delete' },
  });
  const places = placesOf(part);
  const volumes: KubeObject[] = [];
  const pods = places.map((place, ordinal) => {
    const podName = `${name}-${ordinal}`;
    const labels = {
      'apps.kubernetes.io/pod-index': String(ordinal),
      'controller-revision-hash': `${name}-${hashOf(place.old)}`,
      'statefulset.kubernetes.io/pod-name': podName,
      ...roleOf(part, ordinal),
    };
    const pod = podOf(part, place, { name: podName, labels, ownerReferences: ownedBy(owner) }, nodes);
    if (part.volumes) {
      const claimName = `data-${podName}`;
      const node = part.volumes === 'node' ? place.node : undefined;
      const zone = part.volumes === 'zone' ? nodes.get(place.node ?? '')?.zone : undefined;
      pod.spec.volumes = [{ name: 'data', persistentVolumeClaim: { claimName } }, ...(pod.spec.volumes ?? [])];
      volumes.push(...volumeObjects({ kind: 'PersistentVolumeClaim', name: `${namespace}/${claimName}`, node, zone }));
    }
    return pod;
  });
  const oldCount = places.filter(({ old }) => old).length;
  owner.status = {
    ...replicaStatus(pods),
    currentRevision: `${name}-${hashOf(oldCount > 0)}`,
    updateRevision: `${name}-${hashOf(false)}`,
    currentReplicas: oldCount || pods.length,
    updatedReplicas: pods.length - oldCount,
  };
  return [merged(owner, part.raw), ...pods, ...volumes];
}

function replicaSetObjects(part: ReplicaSetPart, nodes: Nodes): KubeObject[] {
  const owner = controller(part, { replicas: replicasOf(part) });
  const pods = podsOf(part, owner, nodes);
  return [merged({ ...owner, status: replicaStatus(pods) }, part.raw), ...pods];
}

function daemonSetObjects(part: DaemonSetPart, nodes: Nodes): KubeObject[] {
  const rollingUpdate = { maxSurge: part.maxSurge ?? 0, maxUnavailable: part.maxUnavailable ?? 1 };
  const updateStrategy = part.onDelete ? { type: 'OnDelete' } : { type: 'RollingUpdate', rollingUpdate };
  const owner = controller(part, { updateStrategy });
  const pods = podsOf(part, owner, nodes);
  const status = {
    observedGeneration: 1,
    currentNumberScheduled: pods.length,
    desiredNumberScheduled: pods.length,
    updatedNumberScheduled: pods.length,
    numberReady: pods.filter(isReady).length,
  };
  return [merged({ ...owner, status }, part.raw), ...pods];
}

function jobObjects(part: JobPart, nodes: Nodes): KubeObject[] {
  const backoffLimit = part.backoffLimit ?? DEFAULTS.backoffLimit;
  const owner = controller(part, { backoffLimit, parallelism: replicasOf(part), completions: part.on.length });
  const pods = podsOf(part, owner, nodes);
  const active = pods.filter(isLive).length;
  const status = {
    active: active || undefined,
    succeeded: placesOf(part).filter(({ state }) => state === 'finished').length || undefined,
    ready: pods.filter(isReady).length,
    startTime: CREATED,
    ...(active === 0 && {
      completionTime: CREATED,
      conditions: ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' })),
    }),
  };
  return [merged({ ...owner, status }, part.raw), ...pods];
}

function loosePods(part: LoosePodsPart, nodes: Nodes): KubeObject[] {
  const { namespace, name } = splitName(part.name);
  return placesOf(part).map((place, index) => {
    const metadata: Json = { name: part.on.length === 1 ? name : `${name}-${index}`, labels: roleOf(part, index) };
    if (part.owner === 'node') {
      metadata.annotations = { 'kubernetes.io/config.mirror': hashOf(false), 'kubernetes.io/config.source': 'file' };
      metadata.ownerReferences = ownedBy(object('v1', 'Node', { name: place.node }, {}));
    } else if (part.owner)
      metadata.ownerReferences = ownedBy(object(part.owner.apiVersion, part.owner.kind, { namespace, name }, {}));
    return merged(podOf(part, place, metadata, nodes), part.raw);
  });
}
