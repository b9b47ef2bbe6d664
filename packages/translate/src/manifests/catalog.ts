// Which kinds and versions the API server serves, and which of them have no namespace.
import { groupOf, isBuiltIn, type KubeObject, listOf } from './objects.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** By API version: its kinds that have a namespace, and those that have none. */
const STABLE: Record<string, [namespaced: string, clusterWide: string]> = {
  v1: [
    `ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota
    Secret Service ServiceAccount`,
    'Namespace Node PersistentVolume',
  ],
  'apps/v1': ['ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet', ''],
  'batch/v1': ['CronJob Job', ''],
  'policy/v1': ['PodDisruptionBudget', ''],
  'autoscaling/v1': ['HorizontalPodAutoscaler', ''],
  'autoscaling/v2': ['HorizontalPodAutoscaler', ''],
  'admissionregistration.k8s.io/v1': [
    '',
    `MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration ValidatingAdmissionPolicy
    ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
  ],
  'apiextensions.k8s.io/v1': ['', 'CustomResourceDefinition'],
  'apiregistration.k8s.io/v1': ['', 'APIService'],
  'certificates.k8s.io/v1': ['', 'CertificateSigningRequest'],
  'coordination.k8s.io/v1': ['Lease', ''],
  'discovery.k8s.io/v1': ['EndpointSlice', ''],
  'events.k8s.io/v1': ['Event', ''],
  'flowcontrol.apiserver.k8s.io/v1': ['', 'FlowSchema PriorityLevelConfiguration'],
  'networking.k8s.io/v1': ['Ingress NetworkPolicy', 'IngressClass IPAddress ServiceCIDR'],
  'node.k8s.io/v1': ['', 'RuntimeClass'],
  'rbac.authorization.k8s.io/v1': ['Role RoleBinding', 'ClusterRole ClusterRoleBinding'],
  'resource.k8s.io/v1': ['ResourceClaim ResourceClaimTemplate', 'DeviceClass ResourceSlice'],
  'scheduling.k8s.io/v1': ['', 'PriorityClass'],
  'storage.k8s.io/v1': ['CSIStorageCapacity', 'CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass'],
};

const stableKinds = (column: 0 | 1): string[] =>
  Object.entries(STABLE).flatMap(([apiVersion, kinds]) => words(kinds[column]).map((kind) => `${apiVersion} ${kind}`));
const SERVED = new Set([...stableKinds(0), ...stableKinds(1)]);
const CLUSTER_WIDE = new Set([...stableKinds(1).map((entry) => entry.split(' ')[1]), 'PodSecurityPolicy']);

/** Kinds that are young enough for a cluster to have switched on a beta of them. All other betas were removed. */
const MAY_HAVE_BETA =
  /AdmissionPolicy|^(FlowSchema|PriorityLevelConfiguration|IPAddress|ServiceCIDR|VolumeAttributesClass|DeviceClass|Resource(Claim|Slice).*)$/;
const KNOWN_KINDS = new Set([...[...SERVED].map((entry) => entry.split(' ')[1]), 'PodSecurityPolicy']);

/** The version of a built-in kind that is served, for advice. */
export const stableVersionOf = (kind: string): string | undefined =>
  [...SERVED].findLast((entry) => entry.endsWith(` ${kind}`))?.split(' ')[0];

interface Definition {
  isNamespaced: boolean;
  versions: string[];
}

export class Catalog {
  private readonly definitions = new Map<string, Definition>();
  /** Until the cluster has shown one definition, any custom kind may be served. */
  private knowsDefinitions = false;
  /** By API version, what the live server says that it serves. */
  private readonly discovered = new Map<string, readonly { kind: string; namespaced: boolean }[]>();

  discover(apiVersion: string, kinds: readonly { kind: string; namespaced: boolean }[]): void {
    this.discovered.set(apiVersion, kinds);
  }

  /** Takes a CustomResourceDefinition, of the cluster or of the change. */
  define({ spec }: KubeObject, isLive: boolean): void {
    const versions = listOf(spec?.versions).flatMap((version) => (version?.served ? `${version.name}` : []));
    this.definitions.set(`${spec?.group} ${spec?.names?.kind}`, { isNamespaced: spec?.scope !== 'Cluster', versions });
    this.knowsDefinitions ||= isLive;
  }

  /** With no definition to say, a custom kind goes by the convention of its name. */
  isNamespaced(object: KubeObject): boolean {
    if (isBuiltIn(object)) return !CLUSTER_WIDE.has(object.kind);
    const served = this.discovered.get(object.apiVersion)?.find(({ kind }) => kind === object.kind);
    return this.definitionOf(object)?.isNamespaced ?? served?.namespaced ?? !/^Cluster[A-Z]|Class$/.test(object.kind);
  }

  /** Nothing if it cannot be told. */
  serves(object: KubeObject): boolean | undefined {
    const { apiVersion, kind } = object;
    if (SERVED.has(`${apiVersion} ${kind}`)) return true;
    const discovered = this.discovered.get(apiVersion)?.some((one) => one.kind === kind);
    if (discovered !== undefined && !this.definitionOf(object)) return discovered;
    const isPreview = /\/v\d(alpha|beta)\d$/.test(apiVersion);
    if (isBuiltIn(object)) return isPreview && (MAY_HAVE_BETA.test(kind) || !KNOWN_KINDS.has(kind)) ? undefined : false;
    const versions = this.definitionOf(object)?.versions;
    if (versions) return versions.includes(apiVersion.slice(apiVersion.indexOf('/') + 1));
    // OpenShift serves its own kinds with no definition.
    return this.knowsDefinitions && !groupOf(object).endsWith('.openshift.io') ? false : undefined;
  }

  private definitionOf(object: KubeObject): Definition | undefined {
    return this.definitions.get(`${groupOf(object)} ${object.kind}`);
  }
}
