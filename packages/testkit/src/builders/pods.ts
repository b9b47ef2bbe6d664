import { CREATED, type KubeObject, merged, object, TOPOLOGY_KEYS } from './objects.js';
import {
  DEFAULTS,
  imageOf,
  type Json,
  type NodePart,
  type PodPlace,
  type PodTerm,
  splitName,
  type WorkloadPart,
} from './parts.js';
import { claimSpec } from './volumes.js';

export const priorityClassName = (priority: number): string => `priority-${String(priority).replace('-', 'minus-')}`;
const revisionKey = (part: WorkloadPart): string =>
  part.kind === 'StatefulSet' ? 'controller-revision-hash' : 'pod-template-hash';

function container(name: string, image: string, cpu: number, memory: number): Json {
  const requests = { cpu: cpu ? `${cpu}m` : undefined, memory: memory ? `${memory}Mi` : undefined };
  return { name, image, resources: cpu || memory ? { requests } : {} };
}

const orNone = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function dataOnNode({ hostPath: path, ephemeral }: WorkloadPart): { volume: Json; mountPath: string }[] {
  const work = { name: 'work', ephemeral: { volumeClaimTemplate: { spec: claimSpec() } } };
  return [
    ...(path ? [{ volume: { name: 'host', hostPath: { path, type: 'DirectoryOrCreate' } }, mountPath: path }] : []),
    ...(ephemeral ? [{ volume: work, mountPath: '/data' }] : []),
  ];
}

function environmentFrom(config: string): Json {
  const [name, key] = config.split('/');
  return key
    ? { env: [{ name: 'SETTING', valueFrom: { configMapKeyRef: { name, key } } }] }
    : { envFrom: [{ configMapRef: { name } }] };
}

export function templateOf(part: WorkloadPart, old = false): Json {
  const { name } = splitName(part.name);
  const term = ({ app = name, by, perRevision }: PodTerm): Json => ({
    labelSelector: { matchLabels: { app } },
    topologyKey: TOPOLOGY_KEYS[by],
    matchLabelKeys: perRevision ? [revisionKey(part)] : undefined,
  });
  const required = (terms: PodTerm[] | undefined): Json | undefined =>
    terms && { requiredDuringSchedulingIgnoredDuringExecution: terms.map(term) };
  const image = old ? `registry.example/${name}:0` : imageOf(part);
  const mounted = dataOnNode(part);
  const volumes = [
    ...(part.emptyDir ? [{ name: part.emptyDir, emptyDir: {} }] : []),
    ...mounted.map(({ volume }) => volume),
    ...(part.claim ? [{ name: 'claim', persistentVolumeClaim: { claimName: part.claim } }] : []),
  ];
  const spec = {
    containers: [
      {
        ...container('app', image, part.cpu ?? DEFAULTS.cpu, part.memory ?? DEFAULTS.memory),
        ports: orNone([
          ...(part.hostPort ? [{ containerPort: part.hostPort, hostPort: part.hostPort, protocol: 'TCP' }] : []),
          ...Object.entries(part.ports ?? {}).map(([name, containerPort]) => ({
            name,
            containerPort,
            protocol: 'TCP',
          })),
        ]),
        volumeMounts: orNone(mounted.map(({ volume, mountPath }) => ({ name: volume.name, mountPath }))),
        ...(part.config && environmentFrom(part.config)),
      },
    ],
    restartPolicy: part.kind === 'Job' ? 'Never' : 'Always',
    serviceAccountName: part.serviceAccount,
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    nodeSelector: part.nodeSelector,
    tolerations: part.tolerates?.map((key) => ({ key: key === '*' ? undefined : key, operator: 'Exists' })),
    affinity: (part.apart || part.near) && { podAntiAffinity: required(part.apart), podAffinity: required(part.near) },
    topologySpreadConstraints: part.spread?.map((spread) => ({
      ...term(spread),
      maxSkew: spread.maxSkew ?? 1,
      whenUnsatisfiable: 'DoNotSchedule',
      minDomains: spread.minDomains,
      nodeTaintsPolicy: spread.honorTaints ? 'Honor' : undefined,
    })),
    priorityClassName: part.priority ? priorityClassName(part.priority) : undefined,
    volumes: orNone(volumes),
  };
  return { metadata: { labels: { app: name, ...part.labels } }, spec: merged(spec, part.podSpec) };
}

/** The pod that the API server stores for a template, after admission, scheduling and the kubelet's report. */
export function podOf(part: WorkloadPart, place: PodPlace, metadata: Json, nodes: Map<string, NodePart>): KubeObject {
  const template = templateOf(part, place.old);
  const node = place.node === undefined ? undefined : nodes.get(place.node);
  if (!node && place.state !== 'pending') throw new Error(`${part.name} is on ${place.node}, which is not a node`);
  const labels = { ...template.metadata.labels, ...metadata.labels };
  const { spec } = template;
  spec.nodeName = node?.name;
  spec.priority ??= part.priority ?? 0;
  spec.preemptionPolicy ??= 'PreemptLowerPriority';
  if (part.sidecarCpu)
    spec.containers = [...spec.containers, container('proxy', 'proxy:1', part.sidecarCpu, DEFAULTS.sidecarMemory)];
  if (!part.tolerates?.includes('*')) spec.tolerations = [...(spec.tolerations ?? []), ...DEFAULT_TOLERATIONS];
  // The API server folds matchLabelKeys into the selector when it stores a pod.
  for (const terms of [spec.affinity?.podAntiAffinity, spec.affinity?.podAffinity])
    for (const term of terms?.requiredDuringSchedulingIgnoredDuringExecution ?? [])
      for (const key of term.matchLabelKeys ?? [])
        if (labels[key]) term.labelSelector.matchExpressions = [{ key, operator: 'In', values: [labels[key]] }];

  const deletion = place.state === 'terminating' && { deletionTimestamp: CREATED, deletionGracePeriodSeconds: 30 };
  const { namespace } = splitName(part.name);
  const status = statusOf(place, !!node?.dead);
  return merged(object('v1', 'Pod', { ...metadata, namespace, labels, ...deletion }, { spec, status }), place.raw);
}

const DEFAULT_TOLERATIONS = ['not-ready', 'unreachable'].map((condition) => ({
  key: `node.kubernetes.io/${condition}`,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds: 300,
}));

function statusOf({ state }: PodPlace, nodeIsDead: boolean): Json {
  if (state === 'pending')
    return { phase: 'Pending', conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] };
  const ready = (state && state !== 'terminating') || nodeIsDead ? 'False' : 'True';
  const crashed = { name: 'app', ready: false, restartCount: 12, state: { waiting: { reason: 'CrashLoopBackOff' } } };
  return {
    phase: state === 'finished' ? 'Succeeded' : 'Running',
    containerStatuses: state === 'crashing' ? [crashed] : undefined,
    conditions: [
      { type: 'Ready', status: ready, lastTransitionTime: CREATED },
      { type: 'PodScheduled', status: 'True', lastTransitionTime: CREATED },
    ],
  };
}
