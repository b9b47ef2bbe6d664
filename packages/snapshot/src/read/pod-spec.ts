// What is kept of a pod's spec or a template. Commands, environments and the like never get in.
import * as z from 'zod';
import { pickLocalVolumes } from './local-volumes.js';
import {
  amounts,
  count,
  flag,
  isSet,
  labelSelector,
  labels,
  list,
  nodeSelector,
  part,
  text,
  toleration,
} from './parts.js';
import { reachesHost, securityLevelOf, securitySince } from './pod-security.js';

/** Objects as they came, before any check: each use must allow for anything. */
// biome-ignore lint/suspicious/noExplicitAny: zod checks all that is picked from such a value.
export type Raw = any;

const resources = part({ requests: amounts, limits: amounts });
export type Resources = z.output<typeof resources>;

const container = z.object({
  name: text,
  resources,
  restartPolicy: text,
  /** Each port that it declares. `ports` are those that it also takes on its node. */
  listens: list(z.object({ name: text, containerPort: count, protocol: z.string().default('TCP') })),
  ports: list(z.object({ hostPort: count, protocol: text, hostIP: text })),
});
export type Container = z.output<typeof container>;

const affinityTerm = z.object({
  topologyKey: z.string(),
  labelSelector,
  namespaces: list(z.string()),
  namespaceSelector: labelSelector,
  matchLabelKeys: list(z.string()),
  mismatchLabelKeys: list(z.string()),
});
export type AffinityTerm = z.output<typeof affinityTerm>;

const spreadConstraint = z.object({
  topologyKey: z.string(),
  maxSkew: count.min(1),
  minDomains: count.optional(),
  labelSelector,
  matchLabelKeys: list(z.string()),
  nodeAffinityPolicy: text,
  nodeTaintsPolicy: text,
});

export const claimSpec = part({
  accessModes: list(z.string()),
  storageClassName: z.string().optional(),
  volumeName: text,
  volumeAttributesClassName: text,
  selector: isSet,
  resources,
});
export type ClaimSpec = z.output<typeof claimSpec>;

export const podSpecSchema = z.object({
  containers: z.array(container).min(1),
  initContainers: list(container),
  resources,
  overhead: amounts,
  nodeSelector: labels,
  nodeAffinity: nodeSelector,
  podAffinity: list(affinityTerm),
  podAntiAffinity: list(affinityTerm),
  topologySpreadConstraints: list(spreadConstraint),
  tolerations: list(toleration),
  priority: z.int().optional(),
  priorityClassName: text,
  preemptionPolicy: text,
  schedulerName: text,
  runtimeClassName: text,
  /** A LimitRange filled in some of its resources. */
  hasRangeDefaults: flag,
  hasDeadline: flag,
  hasResourceClaims: flag,
  isGated: flag,
  localVolumes: list(
    z.object({ kind: z.enum(['emptyDir', 'ephemeral', 'hostPath']), name: z.string(), scratch: z.boolean() }),
  ),
  /** The drivers of the CSI volumes that it mounts without a claim. */
  inlineDrivers: list(z.string()),
  os: text,
  doNotDisrupt: flag,
  graceSeconds: z.int().optional(),
  /** The longest initial delay of a probe that must pass before it is ready. */
  startSeconds: count.optional(),
  ephemeralClaims: list(claimSpec),
  inlineDisk: z.string().optional(),
  unknownField: z.string().optional(),
  /** It has a pod affinity or anti-affinity, required or not, that names namespaces. */
  crossesNamespaces: flag,
  securityLevel: z.int(),
  /** The first minor version whose baseline allows its sysctls. */
  securitySince: z.int().optional(),
  reachesHost: flag,
});
export type PodSpec = z.output<typeof podSpecSchema>;

/** The fields of Kubernetes 1.34. A later one may bear on scheduling, so it gives Unknown. */
const KNOWN_FIELDS = new Set(
  `activeDeadlineSeconds affinity automountServiceAccountToken containers dnsConfig dnsPolicy enableServiceLinks
  ephemeralContainers hostAliases hostIPC hostNetwork hostPID hostUsers hostname hostnameOverride imagePullSecrets
  initContainers nodeName nodeSelector os overhead preemptionPolicy priority priorityClassName readinessGates
  resourceClaims resources restartPolicy runtimeClassName schedulerName schedulingGates securityContext serviceAccount
  serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain terminationGracePeriodSeconds tolerations
  topologySpreadConstraints volumes`.split(/\s+/),
);

/** Disks that a pod attaches without a claim, so that nothing says where they can go. */
const INLINE_DISKS = [
  'awsElasticBlockStore',
  'azureDisk',
  'cinder',
  'gcePersistentDisk',
  'iscsi',
  'rbd',
  'vsphereVolume',
];

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

const DEFAULT_GRACE_SECONDS = 30;

/** Each delay counts from the container's start: pkg/kubelet/prober/worker.go. */
const probeDelayOf = ({ startupProbe, readinessProbe }: Raw): number =>
  Math.max(startupProbe?.initialDelaySeconds ?? 0, readinessProbe?.initialDelaySeconds ?? 0);

/** What Karpenter and the Cluster Autoscaler obey. A drain does not. */
const asksNoDisruption = (annotations: Raw): boolean =>
  annotations?.['karpenter.sh/do-not-disrupt'] === 'true' ||
  annotations?.['karpenter.sh/do-not-evict'] === 'true' ||
  annotations?.['cluster-autoscaler.kubernetes.io/safe-to-evict'] === 'false';

function firstUnknownField(spec: Raw): string | undefined {
  let first: string | undefined;
  for (const key in spec) if (!KNOWN_FIELDS.has(key) && (first === undefined || key < first)) first = key;
  return first;
}

/** A field that only nodes which declare its feature accept: component-helpers/nodedeclaredfeatures/features. */
function declaredFeatureOf(spec: Raw, containers: Raw[]): string | undefined {
  for (const { restartPolicyRules, volumeMounts } of containers) {
    if (restartPolicyRules?.some(({ action }: Raw) => action === 'RestartAllContainers')) return 'restartPolicyRules';
    if (volumeMounts?.some(({ bindMountOptions }: Raw) => bindMountOptions?.length)) return 'bindMountOptions';
  }
  return spec.hostNetwork && spec.hostUsers === false ? 'hostUsers' : undefined;
}

/** usesCrossNamespacePodAffinity in quota/v1/evaluator/core/pods.go. */
function crossesNamespaces(affinity: Raw): boolean {
  const crosses = (term: Raw): boolean => term?.namespaces?.length > 0 || Boolean(term?.namespaceSelector);
  return Boolean(
    affinity?.[REQUIRED]?.some(crosses) ||
      affinity?.preferredDuringSchedulingIgnoredDuringExecution?.some((one: Raw) => crosses(one.podAffinityTerm)),
  );
}

/**
 * Picks without checking, and cheaply: equal picks are then checked once. It throws on a list that is none.
 * The keys are in order, which spares `SharedValues` a sort.
 */
export function pickPodSpec(
  spec: Raw,
  annotations: Raw,
  { dropNodeAffinity = false, hasRangeDefaults = false } = {},
): unknown {
  const containers: Raw[] = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  const volumes: Raw[] = spec.volumes ?? [];
  // On the host's network each port is a host port: apis/core/v1/defaults.go.
  const hostPortOf = (port: Raw): unknown => port.hostPort || (spec.hostNetwork && port.containerPort);
  const pickContainer = ({ name, resources, restartPolicy, ports }: Raw): unknown => ({
    listens: ports?.map(({ containerPort, name, protocol }: Raw) => ({ containerPort, name, protocol })),
    name,
    ports: ports
      ?.filter(hostPortOf)
      .map((port: Raw) => ({ hostIP: port.hostIP, hostPort: hostPortOf(port), protocol: port.protocol })),
    resources,
    restartPolicy,
  });
  return {
    containers: spec.containers?.map(pickContainer),
    crossesNamespaces:
      crossesNamespaces(spec.affinity?.podAffinity) || crossesNamespaces(spec.affinity?.podAntiAffinity) || undefined,
    doNotDisrupt: asksNoDisruption(annotations) || undefined,
    ephemeralClaims: volumes
      .filter((volume) => volume.ephemeral)
      .map((volume) => volume.ephemeral.volumeClaimTemplate?.spec),
    graceSeconds:
      spec.terminationGracePeriodSeconds > DEFAULT_GRACE_SECONDS ? spec.terminationGracePeriodSeconds : undefined,
    hasDeadline: typeof spec.activeDeadlineSeconds === 'number' || undefined,
    hasRangeDefaults: hasRangeDefaults || undefined,
    hasResourceClaims: spec.resourceClaims?.length > 0 || undefined,
    initContainers: spec.initContainers?.map(pickContainer),
    inlineDisk: volumes.find((volume) => INLINE_DISKS.some((disk) => volume[disk]))?.name,
    inlineDrivers: volumes.filter((volume) => volume.csi).map((volume) => volume.csi.driver),
    isGated: spec.schedulingGates?.length > 0 || undefined,
    localVolumes: pickLocalVolumes(volumes, containers),
    nodeAffinity: dropNodeAffinity ? undefined : spec.affinity?.nodeAffinity?.[REQUIRED],
    nodeSelector: spec.nodeSelector,
    os: spec.os?.name,
    overhead: spec.overhead,
    podAffinity: spec.affinity?.podAffinity?.[REQUIRED],
    podAntiAffinity: spec.affinity?.podAntiAffinity?.[REQUIRED],
    preemptionPolicy: spec.preemptionPolicy,
    priority: spec.priority,
    priorityClassName: spec.priorityClassName,
    reachesHost: containers.some(reachesHost) || undefined,
    resources: spec.resources,
    runtimeClassName: spec.runtimeClassName,
    schedulerName: spec.schedulerName,
    securityLevel: securityLevelOf(spec, containers, annotations),
    securitySince: securitySince(spec),
    startSeconds: containers.reduce((most, one) => Math.max(most, probeDelayOf(one)), 0) || undefined,
    tolerations: spec.tolerations,
    topologySpreadConstraints: spec.topologySpreadConstraints?.filter(
      (one: Raw) => one.whenUnsatisfiable !== 'ScheduleAnyway',
    ),
    unknownField: firstUnknownField(spec) ?? declaredFeatureOf(spec, containers),
  };
}

export const pickClaims = (spec: Raw): unknown[] =>
  (spec.volumes ?? [])
    .filter((volume: Raw) => volume.persistentVolumeClaim)
    .map((volume: Raw) => volume.persistentVolumeClaim.claimName);
