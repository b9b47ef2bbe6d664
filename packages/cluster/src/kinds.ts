import type * as k8s from '@kubernetes/client-node';

/** Each kind that can change a verdict, and its objects' type. */
interface ObjectTypes {
  Node: k8s.V1Node;
  Namespace: k8s.V1Namespace;
  Pod: k8s.V1Pod;
  Deployment: k8s.V1Deployment;
  ReplicaSet: k8s.V1ReplicaSet;
  StatefulSet: k8s.V1StatefulSet;
  DaemonSet: k8s.V1DaemonSet;
  Job: k8s.V1Job;
  PodDisruptionBudget: k8s.V1PodDisruptionBudget;
  HorizontalPodAutoscaler: k8s.V2HorizontalPodAutoscaler;
  PersistentVolumeClaim: k8s.V1PersistentVolumeClaim;
  PersistentVolume: k8s.V1PersistentVolume;
  StorageClass: k8s.V1StorageClass;
  ResourceQuota: k8s.V1ResourceQuota;
  LimitRange: k8s.V1LimitRange;
  PriorityClass: k8s.V1PriorityClass;
  CSINode: k8s.V1CSINode;
  RuntimeClass: k8s.V1RuntimeClass;
  Service: k8s.V1Service;
  Ingress: k8s.V1Ingress;
  NetworkPolicy: k8s.V1NetworkPolicy;
  CronJob: k8s.V1CronJob;
  ConfigMap: k8s.V1ConfigMap;
  ServiceAccount: k8s.V1ServiceAccount;
  MutatingWebhookConfiguration: k8s.V1MutatingWebhookConfiguration;
  ValidatingWebhookConfiguration: k8s.V1ValidatingWebhookConfiguration;
  ScaledObject: k8s.KubernetesObject;
}
export type Kind = keyof ObjectTypes;

/** An object as the API server sends it: plain JSON, so its times are strings. */
export type ObjectOf<K extends Kind> = K extends Kind
  ? ObjectTypes[K] & { kind: K; metadata: { name: string; uid: string; resourceVersion: string } }
  : never;
export type ClusterObject = ObjectOf<Kind>;

export const KINDS: Record<Kind, { apiVersion: string; resource: string }> = {
  Node: { apiVersion: 'v1', resource: 'nodes' },
  Namespace: { apiVersion: 'v1', resource: 'namespaces' },
  Pod: { apiVersion: 'v1', resource: 'pods' },
  Deployment: { apiVersion: 'apps/v1', resource: 'deployments' },
  ReplicaSet: { apiVersion: 'apps/v1', resource: 'replicasets' },
  StatefulSet: { apiVersion: 'apps/v1', resource: 'statefulsets' },
  DaemonSet: { apiVersion: 'apps/v1', resource: 'daemonsets' },
  Job: { apiVersion: 'batch/v1', resource: 'jobs' },
  PodDisruptionBudget: { apiVersion: 'policy/v1', resource: 'poddisruptionbudgets' },
  HorizontalPodAutoscaler: { apiVersion: 'autoscaling/v2', resource: 'horizontalpodautoscalers' },
  PersistentVolumeClaim: { apiVersion: 'v1', resource: 'persistentvolumeclaims' },
  PersistentVolume: { apiVersion: 'v1', resource: 'persistentvolumes' },
  StorageClass: { apiVersion: 'storage.k8s.io/v1', resource: 'storageclasses' },
  ResourceQuota: { apiVersion: 'v1', resource: 'resourcequotas' },
  LimitRange: { apiVersion: 'v1', resource: 'limitranges' },
  PriorityClass: { apiVersion: 'scheduling.k8s.io/v1', resource: 'priorityclasses' },
  CSINode: { apiVersion: 'storage.k8s.io/v1', resource: 'csinodes' },
  RuntimeClass: { apiVersion: 'node.k8s.io/v1', resource: 'runtimeclasses' },
  Service: { apiVersion: 'v1', resource: 'services' },
  Ingress: { apiVersion: 'networking.k8s.io/v1', resource: 'ingresses' },
  NetworkPolicy: { apiVersion: 'networking.k8s.io/v1', resource: 'networkpolicies' },
  CronJob: { apiVersion: 'batch/v1', resource: 'cronjobs' },
  ConfigMap: { apiVersion: 'v1', resource: 'configmaps' },
  ServiceAccount: { apiVersion: 'v1', resource: 'serviceaccounts' },
  MutatingWebhookConfiguration: {
    apiVersion: 'admissionregistration.k8s.io/v1',
    resource: 'mutatingwebhookconfigurations',
  },
  ValidatingWebhookConfiguration: {
    apiVersion: 'admissionregistration.k8s.io/v1',
    resource: 'validatingwebhookconfigurations',
  },
  ScaledObject: { apiVersion: 'keda.sh/v1alpha1', resource: 'scaledobjects' },
};
/** Custom resources, which a cluster may not serve. */
export const ADD_ON_KINDS: Kind[] = ['ScaledObject'];
/** What a new pod can need. A check of a plan reads them if it may. */
export const REFERENCED_KINDS: Kind[] = ['ConfigMap', 'ServiceAccount'];
/** Only a check of manifests reads these. */
export const MANIFEST_KINDS: Kind[] = ['Ingress', 'NetworkPolicy', 'CronJob'];
/** The kinds that each check needs, and that the executor watches. */
export const ALL_KINDS: Kind[] = (Object.keys(KINDS) as Kind[]).filter(
  (kind) => ![...ADD_ON_KINDS, ...REFERENCED_KINDS, ...MANIFEST_KINDS].includes(kind),
);

export interface Address {
  namespace?: string | undefined;
  name?: string | undefined;
}

/** The API path of an object or, with no name, of its collection. */
export function pathOf(
  kind: Kind | { apiVersion: string; resource: string },
  { namespace, name }: Address = {},
): string {
  const { apiVersion, resource } = typeof kind === 'string' ? KINDS[kind] : kind;
  const parts = [...(namespace ? ['namespaces', namespace] : []), resource, ...(name ? [name] : [])];
  return `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}/${parts.map(encodeURIComponent).join('/')}`;
}

/** `namespace/name`, or the name alone for an object that has no namespace. */
export const keyOf = ({ namespace, name }: Address): string => (namespace ? `${namespace}/${name}` : `${name}`);
