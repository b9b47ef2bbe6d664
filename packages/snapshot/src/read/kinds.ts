// What is kept of each kind of object but pods.
import * as z from 'zod';
import {
  amounts,
  count,
  flag,
  groupOf,
  isSet,
  labelSelector,
  labels,
  list,
  nodeSelector,
  ownerReferences,
  part,
  requirement,
  share,
  text,
  toleration,
} from './parts.js';
import type { Template } from './pod.js';
import { claimSpec } from './pod-spec.js';
import { ingressSchema, networkPolicySchema, serviceSchema } from './traffic-kinds.js';

/** Of a controller's or a class's annotations, only these are read. */
const annotations = part({
  'argocd.argoproj.io/tracking-id': text,
  'configmanagement.gke.io/managed': text,
  'storageclass.kubernetes.io/is-default-class': text,
});

/** Each kind has these fields. They stand apart, so that they are compiled once for all kinds. */
export const metadataSchema = () =>
  z.object({ name: z.string().min(1), namespace: text, uid: text, deletionTimestamp: isSet, ownerReferences, labels });

const conditions = list(z.object({ type: z.string(), status: text, reason: text }));

/** The store hands it to the pod reader, which shares equal specs. */
const template = z.custom<Template>(Boolean, 'a pod template is missing');
const replicas = count.default(1);
const controllerMetadata = z.object({
  generation: count.optional(),
  annotations,
  managedFields: list(z.object({ manager: text })),
});
const autoscalerTarget = z.object({ kind: z.string().default('Deployment'), name: z.string() });
const webhooks = () =>
  z.object({
    webhooks: list(
      z.object({
        name: z.string(),
        failurePolicy: text,
        clientConfig: part({ service: z.object({ namespace: z.string(), name: z.string() }).optional() }),
        rules: list(
          z.object({ apiGroups: list(z.string()), operations: list(z.string()), resources: list(z.string()) }),
        ),
        namespaceSelector: labelSelector,
        objectSelector: labelSelector,
      }),
    ),
  });

const job = () =>
  z.object({
    spec: z.object({
      template,
      parallelism: count.default(1),
      completions: count.optional(),
      suspend: flag,
      managedBy: text,
      activeDeadlineSeconds: isSet,
      backoffLimit: count.optional(),
      backoffLimitPerIndex: count.optional(),
      podFailurePolicy: part({
        rules: list(
          z.object({
            action: z.string(),
            onPodConditions: list(z.object({ type: z.string(), status: z.string().default('True') })),
          }),
        ),
      }),
    }),
    status: part({
      succeeded: count.default(0),
      failed: count.default(0),
      conditions,
      uncountedTerminatedPods: part({ failed: list(z.string()) }),
    }),
  });

/** The keys alone: no value is kept. */
const keys = () => {
  const keysOf = z
    .unknown()
    .transform((data) => Object.keys(data ?? {}))
    .default([]);
  return z
    .object({ data: keysOf, binaryData: keysOf })
    .transform(({ data, binaryData }) => ({ keys: [...data, ...binaryData] }));
};

/** Each is made when the first object of its kind turns up, since start-up time counts. */
export const KIND_SCHEMAS = {
  Node: () =>
    z.object({
      metadata: z.object({ resourceVersion: isSet }),
      spec: part({ unschedulable: flag, taints: list(z.object({ key: z.string(), value: text, effect: z.string() })) }),
      status: part({
        allocatable: amounts,
        conditions,
        nodeInfo: part({ operatingSystem: text }),
        volumesAttached: list(z.object({ name: text })),
      }),
    }),
  Namespace: () =>
    z.object({
      metadata: z.object({
        annotations: part({ 'openshift.io/node-selector': text, 'scheduler.alpha.kubernetes.io/node-selector': text }),
      }),
    }),
  Deployment: () =>
    z.object({
      metadata: controllerMetadata,
      spec: z.object({
        replicas,
        paused: flag,
        minReadySeconds: count.optional(),
        template,
        strategy: part({
          type: text,
          rollingUpdate: part({ maxSurge: share.optional(), maxUnavailable: share.optional() }),
        }),
      }),
      status: part({ observedGeneration: count.optional() }),
    }),
  ReplicaSet: () =>
    z.object({
      spec: z.object({ replicas, minReadySeconds: count.optional(), template: template.optional() }),
      status: part({ readyReplicas: count.optional() }),
    }),
  StatefulSet: () =>
    z.object({
      metadata: controllerMetadata,
      spec: z.object({
        replicas,
        template,
        minReadySeconds: count.optional(),
        podManagementPolicy: text,
        persistentVolumeClaimRetentionPolicy: part({ whenScaled: text }),
        ordinals: part({ start: count.default(0) }),
        updateStrategy: part({
          type: text,
          rollingUpdate: part({ partition: count.default(0), maxUnavailable: share.optional() }),
        }),
        volumeClaimTemplates: list(z.object({ metadata: z.object({ name: z.string() }), spec: claimSpec })),
      }),
      status: part({
        observedGeneration: count.optional(),
        currentRevision: text,
        updateRevision: text,
        readyReplicas: count.optional(),
      }),
    }),
  DaemonSet: () =>
    z.object({
      spec: part({
        template: template.optional(),
        minReadySeconds: count.optional(),
        updateStrategy: part({
          type: text,
          rollingUpdate: part({ maxSurge: share.optional(), maxUnavailable: share.optional() }),
        }),
      }),
    }),
  Job: job,
  /** As the Job that it makes: the store lifts its `jobTemplate`. */
  CronJob: job,
  PodDisruptionBudget: () =>
    z.object({
      spec: part({
        selector: labelSelector,
        minAvailable: share.optional(),
        maxUnavailable: share.optional(),
        unhealthyPodEvictionPolicy: text,
      }),
      status: part({ expectedPods: count.optional(), conditions }),
    }),
  HorizontalPodAutoscaler: () =>
    z.object({
      spec: z.object({ scaleTargetRef: autoscalerTarget, minReplicas: count.default(1), maxReplicas: count }),
    }),
  ScaledObject: () =>
    z.object({
      spec: z.object({
        scaleTargetRef: autoscalerTarget,
        minReplicaCount: count.default(0),
        maxReplicaCount: count.default(100),
      }),
    }),
  Rollout: () => z.object({ spec: part({ workloadRef: part({ kind: text, name: text }) }) }),
  PersistentVolumeClaim: () =>
    z.object({
      metadata: z.object({ annotations: part({ 'volume.kubernetes.io/selected-node': text }) }),
      spec: claimSpec,
    }),
  PersistentVolume: () =>
    z.object({
      spec: part({
        accessModes: list(z.string()),
        storageClassName: text,
        nodeAffinity: part({ required: nodeSelector }),
        csi: part({ driver: text }),
        nfs: isSet,
        hostPath: z.object({ path: text, type: text }).optional(),
        awsElasticBlockStore: isSet,
        azureDisk: isSet,
        cinder: isSet,
        gcePersistentDisk: isSet,
        vsphereVolume: isSet,
      }),
    }),
  StorageClass: () =>
    z.object({
      metadata: z.object({ annotations }),
      provisioner: text,
      volumeBindingMode: text,
      allowedTopologies: list(z.object({ matchLabelExpressions: list(requirement.omit({ operator: true })) })),
    }),
  CSINode: () =>
    z.object({
      spec: part({ drivers: list(z.object({ name: z.string(), allocatable: part({ count: count.optional() }) })) }),
    }),
  ResourceQuota: () =>
    z.object({
      spec: part({
        hard: amounts,
        scopes: list(z.string()),
        scopeSelector: part({
          matchExpressions: list(requirement.omit({ key: true }).extend({ scopeName: z.string() })),
        }),
      }),
      status: part({ used: amounts }),
    }),
  LimitRange: () =>
    z.object({
      spec: part({
        limits: list(
          z.object({
            type: z.string(),
            min: amounts,
            max: amounts,
            default: amounts,
            defaultRequest: amounts,
            maxLimitRequestRatio: amounts,
          }),
        ),
      }),
    }),
  PriorityClass: () => z.object({ value: z.int(), globalDefault: flag, preemptionPolicy: text }),
  RuntimeClass: () =>
    z.object({
      overhead: part({ podFixed: amounts }),
      scheduling: part({ nodeSelector: labels, tolerations: list(toleration) }),
    }),
  Service: serviceSchema,
  Ingress: ingressSchema,
  NetworkPolicy: networkPolicySchema,
  ConfigMap: keys,
  Secret: keys,
  ServiceAccount: () => z.object({}),
  MutatingWebhookConfiguration: webhooks,
  ValidatingWebhookConfiguration: webhooks,
};

export type Kind = keyof typeof KIND_SCHEMAS;
type Metadata = z.output<ReturnType<typeof metadataSchema>>;
export type Kept<K extends Kind> = { metadata: Metadata } & z.output<ReturnType<(typeof KIND_SCHEMAS)[K]>>;

/** Custom resources reuse these names, so a kind counts only in its own API group. */
const API_GROUPS: Record<Kind | 'Pod', string> = {
  Pod: '',
  Node: '',
  Namespace: '',
  Deployment: 'apps',
  ReplicaSet: 'apps',
  StatefulSet: 'apps',
  DaemonSet: 'apps',
  Job: 'batch',
  CronJob: 'batch',
  PodDisruptionBudget: 'policy',
  HorizontalPodAutoscaler: 'autoscaling',
  ScaledObject: 'keda.sh',
  Rollout: 'argoproj.io',
  PersistentVolumeClaim: '',
  PersistentVolume: '',
  StorageClass: 'storage.k8s.io',
  CSINode: 'storage.k8s.io',
  ResourceQuota: '',
  LimitRange: '',
  PriorityClass: 'scheduling.k8s.io',
  RuntimeClass: 'node.k8s.io',
  Service: '',
  Ingress: 'networking.k8s.io',
  NetworkPolicy: 'networking.k8s.io',
  ConfigMap: '',
  Secret: '',
  ServiceAccount: '',
  MutatingWebhookConfiguration: 'admissionregistration.k8s.io',
  ValidatingWebhookConfiguration: 'admissionregistration.k8s.io',
};

export function knownKind({ kind, apiVersion }: { kind: string; apiVersion?: unknown }): Kind | 'Pod' | undefined {
  if (!Object.hasOwn(API_GROUPS, kind)) return undefined;
  const known = kind as Kind | 'Pod';
  return typeof apiVersion !== 'string' || apiVersion === '' || groupOf(apiVersion) === API_GROUPS[known]
    ? known
    : undefined;
}
