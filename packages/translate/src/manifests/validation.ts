// Why the API server refuses a write: validation.go in kubernetes/kubernetes, pkg/apis/*/validation.
// This is what changes most often trip over. That the rest of an object is valid is a printed assumption.
import { selects, type WriteRefusal } from '@planproof/kernel';
import { parseQuantity } from '@planproof/snapshot';
import { differ } from './differences.js';
import {
  fieldName,
  isBuiltIn,
  isFields,
  type Json,
  type KubeObject,
  listOf,
  type Path,
  templatePathOf,
  valueAt,
} from './objects.js';

export type Refusal = WriteRefusal & { path: Path };

const inSpec = (fields: string): string[] => fields.split(' ').map((field) => `spec.${field}`);

const IMMUTABLE: Record<string, string[]> = {
  Deployment: inSpec('selector'),
  DaemonSet: inSpec('selector'),
  ReplicaSet: inSpec('selector'),
  StatefulSet: inSpec('selector serviceName volumeClaimTemplates podManagementPolicy'),
  Job: inSpec('selector template completions completionMode podFailurePolicy backoffLimitPerIndex managedBy'),
  PersistentVolumeClaim: inSpec('accessModes selector volumeMode dataSource dataSourceRef'),
  Secret: ['type'],
  RoleBinding: ['roleRef'],
  ClusterRoleBinding: ['roleRef'],
  PriorityClass: ['value', 'preemptionPolicy'],
  RuntimeClass: ['handler'],
  StorageClass: ['provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'],
  IngressClass: inSpec('controller'),
  ResourceQuota: inSpec('scopes'),
  CustomResourceDefinition: inSpec('scope group'),
};

const storageOf = (claim: KubeObject): bigint => parseQuantity(`${claim.spec?.resources?.requests?.storage}`) ?? 0n;

/** Those that cannot change in this object, given what it holds now. */
function immutableFieldsOf(before: KubeObject, after: KubeObject, mayExpand: boolean): string[] {
  const onceSet = (...fields: string[]): string[] =>
    fields.filter((one) => valueAt(before, one.split('.')) !== undefined);
  const fields = [...(IMMUTABLE[after.kind] ?? [])];
  if (before.immutable === true) fields.push('immutable', 'data', 'binaryData');
  if (after.kind === 'PersistentVolumeClaim') {
    fields.push(...onceSet('spec.storageClassName', 'spec.volumeName'));
    const mayGrow = mayExpand && before.status?.phase !== 'Pending' && storageOf(after) > storageOf(before);
    if (!mayGrow) fields.push('spec.resources.requests.storage');
  }
  // The server keeps the address of a Service whose manifest names none.
  if (after.kind === 'Service' && after.spec?.clusterIP && after.spec.type !== 'ExternalName') {
    const hasAddress = before.status !== undefined && before.spec?.clusterIP;
    if (hasAddress || after.spec.clusterIP === 'None') fields.push('spec.clusterIP');
  }
  return fields;
}

const HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc'];
// k8s.io/apimachinery/pkg/util/validation
const PORT_NAME = /^[-a-z\d]{1,15}$/;
const LABEL_VALUE = /^([a-z\d]([-\w.]{0,61}[a-z\d])?)?$/i;
const SUBDOMAIN = /^[a-z\d]([-.a-z\d]*[a-z\d])?$/;
/** The kinds whose name is a DNS name, and its greatest length. */
const LONGEST_NAME = new Map([
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ConfigMap', 'Secret'].map((kind) => [kind, 253] as const),
  ['Service', 63],
  ['CronJob', 52],
]);

export type Fault =
  | 'above-limit'
  | 'both-bounds'
  | 'label-value'
  | 'min-above-max'
  | 'missing'
  | 'name'
  | 'name-or-number'
  | 'no-volume'
  | 'not-one-source'
  | 'not-text'
  | 'past-deadline'
  | 'port-name'
  | 'repeated-name'
  | 'restart-policy'
  | 'surge-and-unavailable'
  | 'wrong-strategy';

type Faults = Generator<[Fault, Path]>;

function* faultsOfPod(spec: Json, path: Path): Faults {
  const volumes = listOf(spec?.volumes);
  const names = new Set<string>();
  // A merge leaves two sources in a volume, or two handlers in a probe, where another manager owns the old one.
  for (const [index, volume] of volumes.entries())
    if (Object.values(volume ?? {}).filter(isFields).length > 1) yield ['not-one-source', [...path, 'volumes', index]];
  for (const list of ['containers', 'initContainers']) {
    for (const [index, container] of listOf(spec?.[list]).entries()) {
      const here = [...path, list, index];
      if (!container?.image) yield ['missing', [...here, 'image']];
      if (names.size === names.add(container?.name).size) yield ['repeated-name', [...here, 'name']];
      for (const probe of ['readinessProbe', 'livenessProbe', 'startupProbe'])
        if (container?.[probe] && HANDLERS.filter((one) => container[probe][one]).length !== 1)
          yield ['not-one-source', [...here, probe]];
      for (const [position, port] of listOf(container?.ports).entries())
        if (port?.name && !PORT_NAME.test(port.name)) yield ['port-name', [...here, 'ports', position, 'name']];
      const { requests = {}, limits = {} } = container?.resources ?? {};
      for (const [resource, limit] of Object.entries(limits)) {
        const isOver = (parseQuantity(`${requests[resource]}`) ?? 0n) > (parseQuantity(`${limit}`) ?? 0n);
        if (isOver) yield ['above-limit', [...here, 'resources', 'requests', resource]];
      }
      for (const [position, mount] of listOf(container?.volumeMounts).entries())
        if (!volumes.some((volume) => volume?.name === mount?.name))
          yield ['no-volume', [...here, 'volumeMounts', position]];
      for (const [position, variable] of listOf(container?.env).entries()) {
        if (variable?.value === undefined) continue;
        if (typeof variable.value !== 'string') yield ['not-text', [...here, 'env', position, 'value']];
        if (variable.valueFrom) yield ['not-one-source', [...here, 'env', position, 'value']];
      }
    }
  }
}

function* faultsOfIngress(spec: Json): Faults {
  const ofRules = listOf(spec?.rules).flatMap((rule, index) =>
    listOf(rule?.http?.paths).map((_, position): Path => ['rules', index, 'http', 'paths', position, 'backend']),
  );
  for (const path of [['defaultBackend'], ...ofRules]) {
    const service = valueAt(spec, [...path, 'service']);
    if (service && Boolean(service.port?.name) === Boolean(service.port?.number))
      yield ['name-or-number', ['spec', ...path, 'service', 'port']];
  }
}

const isZero = (share: Json): boolean => share === 0 || share === '0%';

function* faultsOf(object: KubeObject): Faults {
  const { kind, spec } = object;
  const template = templatePathOf(object);
  // YAML reads `true` and `8080` as no text unless they are in quotes.
  const maps = [
    ['metadata', 'annotations'],
    ['metadata', 'labels'],
    ['data'],
    ...(template ? ['annotations', 'labels'].map((map) => [...template, 'metadata', map]) : []),
  ];
  for (const path of kind === 'ControllerRevision' ? [] : maps)
    for (const [key, value] of Object.entries(valueAt(object, path) ?? {}))
      if (typeof value !== 'string') yield ['not-text', [...path, key]];
      else if (path.at(-1) === 'labels' && !LABEL_VALUE.test(value)) yield ['label-value', [...path, key]];
  const [{ name }, longest] = [object.metadata, LONGEST_NAME.get(kind)];
  if (longest && (name.length > longest || !SUBDOMAIN.test(name))) yield ['name', ['metadata', 'name']];
  if (kind === 'Deployment' && spec?.minReadySeconds >= spec?.progressDeadlineSeconds)
    yield ['past-deadline', ['spec', 'minReadySeconds']];
  if (template) {
    const pod = valueAt(object, [...template, 'spec']);
    // A StatefulSet's pods also mount the claims that it makes.
    const claims = listOf(spec?.volumeClaimTemplates).map((claim) => ({ name: claim?.metadata?.name }));
    yield* faultsOfPod({ ...pod, volumes: [...listOf(pod?.volumes), ...claims] }, [...template, 'spec']);
    if (/Job$/.test(kind) === (pod?.restartPolicy === 'Always'))
      yield ['restart-policy', [...template, 'spec', 'restartPolicy']];
  }
  const strategy = kind === 'Deployment' ? 'strategy' : 'updateStrategy';
  const { type, rollingUpdate } = spec?.[strategy] ?? {};
  if (rollingUpdate && kind !== 'DaemonSet' && type !== 'RollingUpdate')
    yield ['wrong-strategy', ['spec', strategy, 'rollingUpdate']];
  if (rollingUpdate && type === 'RollingUpdate') {
    const [noSurge, noLoss] = [isZero(rollingUpdate.maxSurge ?? 0), isZero(rollingUpdate.maxUnavailable)];
    if (kind === 'DaemonSet' ? noSurge === noLoss : noSurge && noLoss)
      yield ['surge-and-unavailable', ['spec', strategy, 'rollingUpdate']];
  }
  if (kind === 'PodDisruptionBudget' && spec?.minAvailable !== undefined && spec.maxUnavailable !== undefined)
    yield ['both-bounds', ['spec', 'maxUnavailable']];
  if (kind === 'HorizontalPodAutoscaler' && spec?.minReplicas > spec?.maxReplicas)
    yield ['min-above-max', ['spec', 'maxReplicas']];
  if (kind === 'Ingress') yield* faultsOfIngress(spec);
  if (kind === 'Service') {
    const names = listOf(spec?.ports).map((port) => port?.name);
    if (names.length > 1 && new Set([undefined, ...names]).size <= names.length)
      yield ['repeated-name', ['spec', 'ports']];
  }
}

function selectsOwnPods({ kind, spec }: KubeObject): boolean {
  if (!/^(Deployment|StatefulSet|DaemonSet|ReplicaSet)$/.test(kind)) return true;
  const { matchLabels = {}, matchExpressions } = spec?.selector ?? {};
  const selector = [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...listOf(matchExpressions).map((one) => ({ ...one, values: listOf(one?.values) })),
  ];
  return selector.length > 0 && selects(selector, spec.template?.metadata?.labels ?? {});
}

/**
 * Both objects are as the server stores them, and `before` is nothing for a new one.
 * `mayExpand` if a claim's class lets it grow: plugin/pkg/admission/storage/persistentvolume/resize.
 */
export function refusalOf(before: KubeObject | undefined, after: KubeObject, mayExpand: boolean): Refusal | undefined {
  if (!isBuiltIn(after)) return undefined;
  const refusal = (reason: Refusal['reason'], path: Path): Refusal => ({ reason, path, field: fieldName(path, after) });
  for (const path of before ? immutableFieldsOf(before, after, mayExpand).map((field) => field.split('.')) : []) {
    const only = (object: Json): Json => path.reduceRight((inner, key) => ({ [key]: inner }), valueAt(object, path));
    if (differ(only(before), only(after))) return refusal('immutable-field', path);
  }
  if (!selectsOwnPods(after)) return refusal('selector-misses-template', ['spec', 'selector']);
  const [first] = faultsOf(after);
  if (!first) return undefined;
  const [fault, path] = first;
  return { ...refusal('invalid-field', path), name: fault };
}
