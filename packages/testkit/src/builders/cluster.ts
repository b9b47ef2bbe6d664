import { CREATED, isFinished, isReady, type KubeObject, merged, object, TOPOLOGY_KEYS } from './objects.js';
import {
  type Amount,
  type AutoscalerPart,
  type BudgetPart,
  type ConfigMapPart,
  DEFAULTS,
  isWorkload,
  type Json,
  type NodePart,
  type Part,
  type QuotaPart,
  qualified,
  replicasOf,
  type ServiceAccountPart,
  type ServicePart,
  splitName,
  type WorkloadPart,
} from './parts.js';
import { priorityClassName } from './pods.js';
import { STORAGE_CLASS, volumeObjects } from './volumes.js';
import { workloadObjects } from './workloads.js';

/** The items that `kubectl get … -A -o json` would print for a cluster at rest. Ready-made objects pass through. */
export function cluster(...given: (Part | KubeObject | (Part | KubeObject)[])[]): KubeObject[] {
  const parts = given.flat().filter((part): part is Part => !('apiVersion' in part));
  const readyMade = given.flat().filter((part): part is KubeObject => 'apiVersion' in part);
  const nodes = new Map(parts.filter((part) => part.kind === 'Node').map((part) => [part.name, part]));
  return objectsOn(nodes, parts, readyMade);
}

/** The objects of some parts whose pods are on these nodes, so that a large cluster can be built piece by piece. */
export function objectsOn(nodes: Map<string, NodePart>, parts: Part[], readyMade: KubeObject[] = []): KubeObject[] {
  const workloads = parts.filter(isWorkload);
  const built = workloads.flatMap((part) => workloadObjects(part, nodes));
  const podsIn = byNamespace(built.filter(({ kind }) => kind === 'Pod'));

  const listsDrivers = parts.some((part) => part.kind === 'Node' && part.lacksDriver);
  const others = parts.flatMap((part): KubeObject[] => {
    if (isWorkload(part)) return [];
    if (part.kind === 'PersistentVolumeClaim') return volumeObjects(part);
    if (part.kind === 'Node') return [merged(nodeObject(part), part.raw), ...(listsDrivers ? [csiNode(part)] : [])];
    if (part.kind === 'Service' || part.kind === 'ConfigMap' || part.kind === 'ServiceAccount')
      return [merged(object('v1', part.kind, splitName(part.name), bodyOf(part)), part.raw)];
    if (part.kind === 'HorizontalPodAutoscaler') return [merged(autoscalerObject(part, workloads), part.raw)];
    const pods = podsIn.get(splitName(part.name).namespace) ?? [];
    const main = part.kind === 'ResourceQuota' ? quotaObject(part, pods) : budgetObject(part, pods, workloads);
    return [merged(main, part.raw)];
  });
  const items = [...others, ...built, ...readyMade];
  // The round trip drops the keys that are undefined, and leaves no two objects sharing a part.
  return JSON.parse(JSON.stringify([...implied(items, workloads), ...items]));
}

export const asList = (items: KubeObject[]): Json => ({ apiVersion: 'v1', kind: 'List', items });

function byNamespace(items: KubeObject[]): Map<string, KubeObject[]> {
  const groups = new Map<string, KubeObject[]>();
  for (const item of items) {
    const { namespace } = item.metadata;
    if (namespace && !groups.get(namespace)?.push(item)) groups.set(namespace, [item]);
  }
  return groups;
}

/** The namespaces, priority classes and storage class that the other objects name, unless they are given. */
function implied(items: KubeObject[], workloads: WorkloadPart[]): KubeObject[] {
  const namespaces = [...byNamespace(items).keys()].map((name) =>
    object(
      'v1',
      'Namespace',
      { name, labels: { 'kubernetes.io/metadata.name': name } },
      { status: { phase: 'Active' } },
    ),
  );
  const priorities = [...new Set(workloads.flatMap(({ priority }) => priority || []))].map((value) =>
    object('scheduling.k8s.io/v1', 'PriorityClass', { name: priorityClassName(value) }, { value }),
  );
  const storage = items.some(({ kind, spec }) => kind === 'PersistentVolume' || spec?.volumeClaimTemplates);
  const idOf = ({ kind, metadata }: KubeObject): string => `${kind}/${metadata.name}`;
  const present = new Set(items.map(idOf));
  return [...namespaces, ...priorities, ...(storage ? [STORAGE_CLASS] : [])].filter((item) => !present.has(idOf(item)));
}

function nodeObject(part: NodePart): KubeObject {
  const taints = [
    ...(part.taints ?? []),
    ...(part.cordoned ? ['node.kubernetes.io/unschedulable'] : []),
    ...(part.dead ? ['node.kubernetes.io/unreachable', 'node.kubernetes.io/unreachable:NoExecute'] : []),
  ].map((taint) => {
    const [pair = '', effect = 'NoSchedule'] = taint.split(':');
    const [key, value] = pair.split('=');
    return { key, value, effect };
  });
  const allocatable = {
    cpu: `${part.cpu ?? DEFAULTS.nodeCpu}m`,
    memory: `${part.memory ?? DEFAULTS.nodeMemory}Mi`,
    pods: String(part.pods ?? DEFAULTS.nodePods),
  };
  const labels = {
    'kubernetes.io/os': 'linux',
    [TOPOLOGY_KEYS.node]: part.name,
    [TOPOLOGY_KEYS.zone]: part.zone,
    ...part.labels,
  };
  const spec = { unschedulable: part.cordoned || undefined, taints: taints.length > 0 ? taints : undefined };
  const conditions = [{ type: 'Ready', status: part.dead ? 'Unknown' : 'True' }];
  const status = { allocatable, capacity: allocatable, conditions };
  const deletion = part.deleting && { deletionTimestamp: CREATED, finalizers: ['example.com/termination'] };
  return object('v1', 'Node', { name: part.name, labels, ...deletion }, { spec, status });
}

function csiNode({ name, lacksDriver }: NodePart): KubeObject {
  const drivers = lacksDriver ? null : [{ name: STORAGE_CLASS.provisioner, nodeID: name }];
  return object('storage.k8s.io/v1', 'CSINode', { name }, { spec: { drivers } });
}

function bodyOf(part: ServicePart | ConfigMapPart | ServiceAccountPart): Json {
  if (part.kind === 'ServiceAccount') return {};
  if (part.kind === 'ConfigMap') return { data: Object.fromEntries(part.keys.map((key) => [key, 'value'])) };
  const ports = Object.entries(part.targets).map(([port, targetPort]) => ({
    name: `port-${port}`,
    port: Number(port),
    protocol: 'TCP',
    targetPort,
  }));
  return { spec: { type: 'ClusterIP', selector: part.selector, ports } };
}

/** The status follows pkg/controller/disruption/disruption.go. */
function budgetObject(part: BudgetPart, podsInNamespace: KubeObject[], workloads: WorkloadPart[]): KubeObject {
  const metadata = splitName(part.name);
  const { apps = [metadata.name], minAvailable, maxUnavailable } = part;
  const asked = Object.entries(part.selects ?? {});
  const pods = podsInNamespace.filter(
    ({ metadata: { labels } }) => apps.includes(labels.app) && asked.every(([key, value]) => labels[key] === value),
  );
  const owners = workloads.filter(
    ({ name, on }) => on.length > 0 && apps.some((app) => qualified(name) === `${metadata.namespace}/${app}`),
  );
  const needsScale = typeof minAvailable !== 'number';
  const failsToSync = needsScale && owners.some(({ kind }) => kind === 'Job' || kind === 'DaemonSet');
  const scale = owners.reduce((sum, owner) => sum + (owner.kind === 'Pod' && !owner.owner ? 0 : replicasOf(owner)), 0);
  const expectedPods = needsScale ? scale : pods.length;
  const count = (amount: Amount): number =>
    typeof amount === 'number' ? amount : Math.ceil((Number.parseInt(amount, 10) * expectedPods) / 100);
  const desiredHealthy =
    maxUnavailable === undefined ? count(minAvailable ?? 0) : Math.max(0, expectedPods - count(maxUnavailable));
  const currentHealthy = pods.filter(isReady).length;
  const disruptionsAllowed = expectedPods > 0 && !failsToSync ? Math.max(0, currentHealthy - desiredHealthy) : 0;
  const reason = failsToSync ? 'SyncFailed' : disruptionsAllowed > 0 ? 'SufficientPods' : 'InsufficientPods';
  const spec = {
    selector:
      apps.length === 1
        ? { matchLabels: { app: apps[0], ...part.selects } }
        : { matchLabels: part.selects, matchExpressions: [{ key: 'app', operator: 'In', values: apps }] },
    minAvailable,
    maxUnavailable,
    unhealthyPodEvictionPolicy: part.alwaysAllow ? 'AlwaysAllow' : undefined,
  };
  const status = {
    ...(failsToSync
      ? { currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 }
      : { observedGeneration: 1, currentHealthy, desiredHealthy, expectedPods }),
    disruptionsAllowed,
    conditions: [{ type: 'DisruptionAllowed', status: disruptionsAllowed > 0 ? 'True' : 'False', reason }],
  };
  return object('policy/v1', part.kind, metadata, { spec, status });
}

function quotaObject(part: QuotaPart, podsInNamespace: KubeObject[]): KubeObject {
  const pods = podsInNamespace.filter((pod) => !isFinished(pod));
  const requested = (resource: string): number =>
    pods
      .flatMap((pod) => pod.spec.containers)
      .reduce((sum, { resources }) => sum + Number.parseInt(resources?.requests?.[resource] ?? '0', 10), 0);
  const amounts = (count: number | undefined, cpu: number | undefined, memory: number | undefined): Json => ({
    pods: part.pods === undefined ? undefined : String(count),
    'requests.cpu': part.cpu === undefined ? undefined : `${cpu}m`,
    'requests.memory': part.memory === undefined ? undefined : `${memory}Mi`,
  });
  const hard = amounts(part.pods, part.cpu, part.memory);
  const used = amounts(pods.length, requested('cpu'), requested('memory'));
  return object('v1', part.kind, splitName(part.name), { spec: { hard }, status: { hard, used } });
}

function autoscalerObject(part: AutoscalerPart, workloads: WorkloadPart[]): KubeObject {
  const target = workloads.find(({ name }) => qualified(name) === qualified(part.name));
  if (!target) throw new Error(`the autoscaler ${part.name} has no workload of the same name`);
  const metadata = splitName(part.name);
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: target.kind, name: metadata.name };
  return object('autoscaling/v2', part.kind, metadata, {
    spec: { scaleTargetRef, minReplicas: part.min, maxReplicas: part.max },
    status: { currentReplicas: replicasOf(target), desiredReplicas: replicasOf(target) },
  });
}
