/** Compact descriptions of what a cluster holds. They are plain data: `cluster` turns them into Kubernetes objects. */

// biome-ignore lint/suspicious/noExplicitAny: tests reach into built objects freely, as they would into parsed JSON
export type Json = Record<string, any>;

/** A count, or a percentage such as `25%`. */
export type Amount = number | `${number}%`;
export type Topology = 'node' | 'zone';

interface Named {
  /** `NAMESPACE/NAME`, or a bare name in the namespace `shop`. Nodes have no namespace. */
  name: string;
  /** Merged over the part's main object, last. Arrays are replaced; `undefined` removes a key. */
  raw?: Json;
}

export interface NodePart extends Named {
  kind: 'Node';
  /** Allocatable millicores: 4000 unless given. */
  cpu?: number;
  /** Allocatable MiB: 8192 unless given. */
  memory?: number;
  pods?: number;
  zone?: string;
  labels?: Record<string, string>;
  /** As `kubectl taint` takes them: `KEY[=VALUE][:EFFECT]`, NoSchedule unless given. */
  taints?: string[];
  cordoned?: boolean;
  /** Its kubelet has stopped reporting, so its pods are not ready. */
  dead?: boolean;
  /** It has a deletion time. */
  deleting?: boolean;
  /** Its CSINode lists no driver. The other nodes then have a CSINode with the driver of the volumes. */
  lacksDriver?: boolean;
}

export interface PodTerm {
  /** The `app` label of the pods that it selects: the workload's own name unless given. */
  app?: string;
  by: Topology;
  /** Sets matchLabelKeys, so that only pods of the same revision count. */
  perRevision?: boolean;
}

export interface SpreadTerm extends PodTerm {
  maxSkew?: number;
  minDomains?: number;
  honorTaints?: boolean;
}

export interface Template {
  /** Requested millicores: 100 unless given. 0 leaves the request out. */
  cpu?: number;
  /** Requested MiB: 64 unless given. 0 leaves the request out. */
  memory?: number;
  /** Of the one container, which is named `app`. */
  image?: string;
  /** Beside `app: NAME`. */
  labels?: Record<string, string>;
  nodeSelector?: Record<string, string>;
  /** Taint keys; `*` tolerates everything, the cordon too. */
  tolerates?: string[];
  apart?: PodTerm[];
  near?: PodTerm[];
  spread?: SpreadTerm[];
  hostPort?: number;
  priority?: number;
  /** The name of an emptyDir volume. */
  emptyDir?: string;
  /** A writable directory of the node, which is mounted at the same path. */
  hostPath?: string;
  /** Mounts a generic ephemeral volume at `/data`. */
  ephemeral?: boolean;
  /** The container's ports by name. */
  ports?: Record<string, number>;
  /** A ConfigMap that the container reads: all of it, or `NAME/KEY`. */
  config?: string;
  serviceAccount?: string;
  /** The name of a `volume` part that each pod mounts. */
  claim?: string;
  /** Millicores of a container that a webhook injects: the pods have it and the template does not. */
  sidecarCpu?: number;
  /** Merged over the pod spec, in the template and in the pods. */
  podSpec?: Json;
}

export interface PodPlace {
  node?: string;
  /** Ready unless given. `sick` runs and is not ready; `crashing` is in CrashLoopBackOff; `pending` has no node. */
  state?: 'sick' | 'crashing' | 'pending' | 'terminating' | 'finished';
  /** From the revision before the workload's template: a rollout is under way, paused or held. */
  old?: boolean;
  /** Merged over this pod. */
  raw?: Json;
}

interface Pods extends Named, Template {
  /** One entry for each pod; a node's name stands for a ready pod there. A StatefulSet's are in ordinal order. */
  on: (string | PodPlace)[];
  /** The pod at this index has the label `role: primary`, and the others `role: replica`. */
  primary?: number;
  /** What its selector asks beside `app: NAME`. */
  selects?: Record<string, string>;
}

interface Scalable extends Pods {
  /** The number of its live pods unless given. */
  replicas?: number;
}

export interface Owner {
  apiVersion: string;
  kind: string;
}

export interface DeploymentPart extends Scalable {
  kind: 'Deployment';
  maxSurge?: Amount;
  maxUnavailable?: Amount;
  recreate?: boolean;
  paused?: boolean;
}

export interface StatefulSetPart extends Scalable {
  kind: 'StatefulSet';
  parallel?: boolean;
  onDelete?: boolean;
  partition?: number;
  /** Gives each pod a claim, whose volume is tied to the zone or the node where the pod is now. */
  volumes?: Topology | 'anywhere';
  /** Sets `whenScaled: Delete`. */
  deletesClaims?: boolean;
}

export interface ReplicaSetPart extends Scalable {
  kind: 'ReplicaSet';
}

export interface DaemonSetPart extends Pods {
  kind: 'DaemonSet';
  maxSurge?: Amount;
  maxUnavailable?: Amount;
  onDelete?: boolean;
}

export interface JobPart extends Pods {
  kind: 'Job';
  backoffLimit?: number;
}

/** Pods with no built-in controller. A single one has the part's name; several are NAME-0, NAME-1 and so on. */
export interface LoosePodsPart extends Pods {
  kind: 'Pod';
  /** `node` makes a static pod's mirror. */
  owner?: Owner | 'node';
}

export type WorkloadPart = DeploymentPart | StatefulSetPart | ReplicaSetPart | DaemonSetPart | JobPart | LoosePodsPart;

export interface BudgetPart extends Named {
  kind: 'PodDisruptionBudget';
  /** The `app` labels that it selects: its own name unless given. */
  apps?: string[];
  /** What its selector asks beside the `app` label. */
  selects?: Record<string, string>;
  minAvailable?: Amount;
  maxUnavailable?: Amount;
  alwaysAllow?: boolean;
}

export interface QuotaPart extends Named {
  kind: 'ResourceQuota';
  pods?: number;
  /** Millicores of requests. */
  cpu?: number;
  /** MiB of requests. */
  memory?: number;
}

/** Scales the Deployment or StatefulSet of the same name. */
export interface AutoscalerPart extends Named {
  kind: 'HorizontalPodAutoscaler';
  min: number;
  max: number;
}

/** A bound claim and its volume. */
export interface VolumePart extends Named {
  kind: 'PersistentVolumeClaim';
  zone?: string;
  node?: string;
  /** ReadWriteOnce unless given. */
  accessMode?: string;
}

export interface ServicePart extends Named {
  kind: 'Service';
  selector: Record<string, string>;
  /** For each port, the number or the name of its target. */
  targets: Record<number, number | string>;
}

export interface ConfigMapPart extends Named {
  kind: 'ConfigMap';
  keys: string[];
}

export interface ServiceAccountPart extends Named {
  kind: 'ServiceAccount';
}

export type Part =
  | NodePart
  | WorkloadPart
  | BudgetPart
  | QuotaPart
  | AutoscalerPart
  | VolumePart
  | ServicePart
  | ConfigMapPart
  | ServiceAccountPart;

type Options<P extends Part> = Omit<P, 'kind' | 'name'>;
const maker =
  <P extends Part>(kind: P['kind']) =>
  (name: string, options?: Options<P>): P =>
    ({ kind, name, ...options }) as P;

export const node = maker<NodePart>('Node');
export const deployment = maker<DeploymentPart>('Deployment');
export const statefulSet = maker<StatefulSetPart>('StatefulSet');
export const replicaSet = maker<ReplicaSetPart>('ReplicaSet');
export const daemonSet = maker<DaemonSetPart>('DaemonSet');
export const job = maker<JobPart>('Job');
export const barePod = maker<LoosePodsPart>('Pod');
export const budget = maker<BudgetPart>('PodDisruptionBudget');
export const quota = maker<QuotaPart>('ResourceQuota');
export const autoscaler = maker<AutoscalerPart>('HorizontalPodAutoscaler');
export const volume = maker<VolumePart>('PersistentVolumeClaim');
export const service = maker<ServicePart>('Service');
export const configMap = maker<ConfigMapPart>('ConfigMap');
export const serviceAccount = maker<ServiceAccountPart>('ServiceAccount');

export const staticPod = (name: string, options: Options<LoosePodsPart>): LoosePodsPart =>
  barePod(name, { ...options, owner: 'node' });

/** Nodes n1, n2 and so on. */
export const nodes = (count: number, options?: Options<NodePart>): NodePart[] =>
  Array.from({ length: count }, (_, index) => node(`n${index + 1}`, options));

export const sick = (node: string): PodPlace => ({ node, state: 'sick' });
export const crashing = (node: string): PodPlace => ({ node, state: 'crashing' });
export const terminating = (node: string): PodPlace => ({ node, state: 'terminating' });
export const finished = (node: string): PodPlace => ({ node, state: 'finished' });
export const pending = (): PodPlace => ({ state: 'pending' });

export const DEFAULTS = {
  nodeCpu: 4000,
  nodeMemory: 8192,
  nodePods: 110,
  cpu: 100,
  memory: 64,
  sidecarMemory: 16,
  backoffLimit: 6,
};

export const isWorkload = (part: Part): part is WorkloadPart => 'on' in part;
export const placesOf = (part: WorkloadPart): PodPlace[] =>
  part.on.map((place) => (typeof place === 'string' ? { node: place } : place));
export const replicasOf = (part: WorkloadPart): number =>
  ('replicas' in part ? part.replicas : undefined) ??
  placesOf(part).filter(({ state }) => state !== 'terminating' && state !== 'finished').length;

export const qualified = (name: string): string => (name.includes('/') ? name : `shop/${name}`);
export function splitName(name: string): { namespace: string; name: string } {
  const [namespace = '', bare = ''] = qualified(name).split('/');
  return { namespace, name: bare };
}
export const imageOf = (part: WorkloadPart): string => part.image ?? `registry.example/${splitName(part.name).name}:1`;
