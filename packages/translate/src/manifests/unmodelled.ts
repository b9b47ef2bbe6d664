// Writes that can break a rule in a way that the model does not follow.
import type { Cause } from '@planproof/kernel';
import type { LiveObjects } from './live.js';
import { childOf, isBuiltIn, isFields, type Json, type KubeObject, listOf, type Path } from './objects.js';

/** They decide on other writes, or on each new pod. */
const ADMISSION = /^((Mutating|Validating)(WebhookConfiguration|AdmissionPolicy(Binding)?)|APIService)$/;
/** They move pods, traffic or volumes, and the reader resolves no change to them. */
const UNRESOLVED = /^(Node|CSINode|CSIDriver|ReplicaSet|ReplicationController|Endpoints|EndpointSlice|Pod)$/;

/** Custom resources that often have no other sign of their pods. */
const MAKES_PODS =
  /^(Prometheus(Agent)?|Alertmanager|ThanosRuler|HelmRelease|Kustomization|Application(Set)?|Cluster|Kafka|Elasticsearch|Gateway)$/;

function describesPods(value: Json, depth = 4): boolean {
  if (!isFields(value) || depth === 0) return false;
  const hasSign = ['containers', 'image', 'replicas', 'instances'].some((key) => childOf(value, key) !== undefined);
  return hasSign || Object.values(value).some((inner) => describesPods(inner, depth - 1));
}

interface Written {
  before: KubeObject | undefined;
  after: KubeObject | undefined;
  paths: Path[];
}

export function causeOf({ before, after, paths }: Written, live: LiveObjects): Cause | undefined {
  const object = (after ?? before) as KubeObject;
  const { kind } = object;
  // A certificate is renewed with most releases, and is no more modelled than the image of the webhook.
  const bearsOnPods = (path: Path): boolean => path[0] !== 'metadata' && path.at(-1) !== 'caBundle';
  if (before && after && !paths.some(bearsOnPods) && kind !== 'Node' && kind !== 'Pod') return undefined;

  if (!isBuiltIn(object)) {
    const isOwner = live.ownsPods(object, !before) || MAKES_PODS.test(kind) || describesPods(object.spec);
    return isOwner && kind !== 'ScaledObject' ? { trigger: 'owns-pods', name: kind } : undefined;
  }
  // One that goes refuses nothing more, though a mutating one may have added what pods need.
  if (ADMISSION.test(kind))
    return after || !kind.startsWith('Validating') ? { trigger: 'admission-change' } : undefined;
  if (paths.some((path) => path[1] === 'ordinals')) return { trigger: 'unmodelled-field', name: 'ordinals' };
  // A pod is not Ready until some controller has set the condition of each gate.
  if (paths.some((path) => path[3] === 'readinessGates') && after?.spec?.template?.spec?.readinessGates)
    return { trigger: 'unmodelled-write', name: 'readinessGates' };
  const isOwned = listOf(before?.metadata.ownerReferences).some((owner) => owner?.controller);
  if (isOwned && before && /^(Deployment|StatefulSet|DaemonSet)$/.test(kind))
    return { trigger: 'operator', name: before.metadata.ownerReferences[0].kind };
  return UNRESOLVED.test(kind) && (before || kind !== 'CSIDriver')
    ? { trigger: 'unmodelled-write', name: kind }
    : undefined;
}
