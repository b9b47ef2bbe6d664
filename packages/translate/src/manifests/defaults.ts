// An object as the API server stores it: defaults filled in, zero values dropped, quantities in their one spelling.
// kubernetes/kubernetes: defaults.go in pkg/apis/{core,apps,batch,networking,autoscaling}.
import { parseQuantity } from '@planproof/snapshot';
import { type Fields, isBuiltIn, isFields, type Json, type KubeObject } from './objects.js';

type Defaults = Fields | ((fields: Fields) => Fields);

const pullPolicyOf = (image: unknown): string =>
  /:latest(@|$)|(^|\/)[^/:@]+$/.test(String(image)) ? 'Always' : 'IfNotPresent';

const container: Defaults = ({ image }) => ({
  imagePullPolicy: pullPolicyOf(image),
  resources: {},
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
});
const probe = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 };
const files = { defaultMode: 0o644 };
const rolling: Defaults = ({ type = 'RollingUpdate' }) => ({
  type,
  ...(type === 'RollingUpdate' && { rollingUpdate: {} }),
});

/** By the kind or the holder of a field, and its name. */
const DEFAULTS: Record<string, Defaults> = {
  'Deployment.spec': { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {} },
  'Deployment.strategy': rolling,
  'Deployment.rollingUpdate': { maxSurge: '25%', maxUnavailable: '25%' },
  'StatefulSet.spec': {
    replicas: 1,
    revisionHistoryLimit: 10,
    podManagementPolicy: 'OrderedReady',
    persistentVolumeClaimRetentionPolicy: {},
    updateStrategy: {},
  },
  'StatefulSet.updateStrategy': ({ type }) => (type ? {} : { type: 'RollingUpdate', rollingUpdate: {} }),
  'StatefulSet.rollingUpdate': { partition: 0 },
  'spec.persistentVolumeClaimRetentionPolicy': { whenDeleted: 'Retain', whenScaled: 'Retain' },
  'spec.volumeClaimTemplates': { apiVersion: 'v1', kind: 'PersistentVolumeClaim', status: { phase: 'Pending' } },
  'volumeClaimTemplates.status': { phase: 'Pending' },
  'volumeClaimTemplates.spec': { volumeMode: 'Filesystem' },
  'volumeClaimTemplate.spec': { volumeMode: 'Filesystem' },
  'PersistentVolumeClaim.spec': { volumeMode: 'Filesystem' },
  'DaemonSet.spec': { revisionHistoryLimit: 10, updateStrategy: {} },
  'DaemonSet.updateStrategy': rolling,
  'DaemonSet.rollingUpdate': { maxSurge: 0, maxUnavailable: 1 },
  'CronJob.spec': {
    concurrencyPolicy: 'Allow',
    suspend: false,
    successfulJobsHistoryLimit: 3,
    failedJobsHistoryLimit: 1,
  },
  'HorizontalPodAutoscaler.spec': { minReplicas: 1 },
  'Service.spec': { type: 'ClusterIP', sessionAffinity: 'None' },
  'Service.ports': ({ port }) => ({ protocol: 'TCP', targetPort: port }),
  'NetworkPolicy.spec': ({ egress }) => ({
    podSelector: {},
    policyTypes: egress ? ['Ingress', 'Egress'] : ['Ingress'],
  }),
  'NetworkPolicy.ports': { protocol: 'TCP' },
  'Secret.': { type: 'Opaque' },
  'StorageClass.': { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
  'PriorityClass.': { preemptionPolicy: 'PreemptLowerPriority' },
  '.roleRef': { apiGroup: 'rbac.authorization.k8s.io' },
  '.webhooks': {
    failurePolicy: 'Fail',
    matchPolicy: 'Equivalent',
    namespaceSelector: {},
    objectSelector: {},
    timeoutSeconds: 10,
  },
  'webhooks.rules': { scope: '*' },
  'clientConfig.service': { port: 443 },

  'template.spec': ({ serviceAccount, serviceAccountName = serviceAccount }) => ({
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
    ...(serviceAccountName && { serviceAccountName }),
  }),
  'spec.containers': container,
  'spec.initContainers': container,
  'containers.ports': { protocol: 'TCP' },
  'initContainers.ports': { protocol: 'TCP' },
  'spec.volumes': (volume) => (Object.keys(volume).length === 1 ? { emptyDir: {} } : {}),
  'volumes.configMap': files,
  'volumes.secret': files,
  'volumes.projected': files,
  'volumes.downwardAPI': files,
  'volumes.hostPath': { type: '' },
  'volumes.image': ({ reference }) => ({ pullPolicy: pullPolicyOf(reference) }),
  'sources.serviceAccountToken': { expirationSeconds: 3600 },
  '*.livenessProbe': probe,
  '*.readinessProbe': probe,
  '*.startupProbe': probe,
  '*.httpGet': { path: '/', scheme: 'HTTP' },
  '*.grpc': { service: '' },
  '*.fieldRef': { apiVersion: 'v1' },
  '*.resourceFieldRef': { divisor: '0' },
};

/** Their keys are the user's, and an empty string is a value in them. */
const MAPS = /^(labels|annotations|data|binaryData|nodeSelector|matchLabels|volumeAttributes|parameters|options)$/;
const AMOUNTS = /^(limits|requests|hard|overhead|podFixed|min|max|default|defaultRequest|maxLimitRequestRatio)$/;
const AMOUNT = /^(sizeLimit|divisor)$/;
/** Go leaves these out when they are false or 0. It keeps the others, which are pointers. */
const OMITTED_AT_ZERO =
  /^(host(Network|PID|IPC|Port)|stdin(Once)?|tty|readOnly|paused|nodePort|targetPort|publishNotReadyAddresses|globalDefault|(initialDelay|minReady|timeout|period)Seconds|(success|failure)Threshold)$/;
const KEPT_WHEN_EMPTY = /^(storageClassName|volumeAttributesClassName)$/;

export const isQuantityAt = (holder: unknown, key: unknown): boolean =>
  AMOUNTS.test(`${holder}`) || AMOUNT.test(`${key}`);

/** `0.5` is `500m`, and `1024Mi` is `1Gi`: CanonicalizeBytes in k8s.io/apimachinery/pkg/api/resource/quantity.go. */
function canonical(quantity: Json): Json {
  const text = String(quantity);
  let amount = parseQuantity(text);
  if (!amount || /\de/i.test(text)) return amount === 0n ? '0' : text;
  const isBinary = text.endsWith('i') && amount % 10n ** 9n === 0n && amount >= 1024n * 10n ** 9n;
  const [base, suffixes] = isBinary ? [1024n, ',Ki,Mi,Gi,Ti,Pi,Ei'] : [1000n, 'n,u,m,,k,M,G,T,P,E'];
  if (isBinary) amount /= 10n ** 9n;
  const [smallest, ...larger] = suffixes.split(',');
  let suffix = smallest;
  for (; larger.length > 0 && amount % base === 0n; amount /= base) suffix = larger.shift();
  return `${amount}${suffix}`;
}

function mapped(fields: Fields, convert: (value: Json, key: string) => Json): Fields {
  const entries = Object.entries(fields).map(([key, value]) => [key, convert(value, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const unlessEmpty = (fields: Fields): Fields | undefined => (Object.keys(fields).length > 0 ? fields : undefined);

function storedField(value: Json, kind: string, holder: string, name: string): Json {
  if (value === null || value === undefined) return undefined;
  if (Array.isArray(value)) {
    const items = value.map((item) => (isFields(item) ? storedFields(item, kind, holder, name) : item));
    return items.length > 0 ? items : undefined;
  }
  if (!isFields(value)) {
    const isZero =
      value === '' ? !KEPT_WHEN_EMPTY.test(name) : !value && OMITTED_AT_ZERO.test(name) && holder !== 'csi';
    return isZero ? undefined : AMOUNT.test(name) ? canonical(value) : value;
  }
  if (MAPS.test(name) || (kind === 'Service' && name === 'selector'))
    return unlessEmpty(mapped(value, (one) => one ?? ''));
  if (AMOUNTS.test(name)) return unlessEmpty(mapped(value, (one) => canonical(one ?? 0)));
  const fields = storedFields(value, kind, holder, name);
  return name === 'metadata' ? unlessEmpty(fields) : fields;
}

function storedFields(value: Fields, kind: string, holder: string, name: string): Fields {
  const fields = mapped(value, (inner, key) => storedField(inner, kind, name, key));
  const ofKind = name !== 'spec' || holder === '' ? DEFAULTS[`${kind}.${name}`] : undefined;
  const defaults = ofKind ?? DEFAULTS[`${holder}.${name}`] ?? DEFAULTS[`*.${name}`] ?? {};
  for (const [key, inner] of Object.entries(typeof defaults === 'function' ? defaults(fields) : defaults))
    fields[key] ??= isFields(inner) ? storedFields(inner, kind, name, key) : inner;
  // The old name of the field is stored too, and brings the account back if only the new one is removed.
  if (holder === 'template' && fields.serviceAccountName) fields.serviceAccount = fields.serviceAccountName;
  return fields;
}

/** Kinds whose schemas hold keys of the user's own, which must not be taken for Kubernetes' fields. */
const isFreeForm = (object: KubeObject): boolean => !isBuiltIn(object) || object.kind === 'CustomResourceDefinition';

export function asStored(object: KubeObject): KubeObject {
  const { metadata, status, ...body } = object;
  const { managedFields, ...plainMetadata } = metadata;
  const stored = isFreeForm(object) ? body : storedFields(body, object.kind, '', '');
  stored.metadata = { ...storedFields(plainMetadata, '', '', 'metadata'), ...(managedFields && { managedFields }) };
  return { ...stored, ...(status && { status }) } as KubeObject;
}

// Every JavaScript host has these two, and this package takes the types of none.
declare const btoa: (bytes: string) => string;
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

const base64Of = (text: string): string =>
  btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));

/** A Secret's `stringData` is only another way to write its `data`. */
export function withSecretData(object: KubeObject): KubeObject {
  if (object.kind !== 'Secret' || !isBuiltIn(object) || !isFields(object.stringData)) return object;
  const { stringData, ...secret } = object;
  const encoded = mapped(stringData, (text) => base64Of(String(text ?? '')));
  return { ...secret, data: { ...secret.data, ...encoded } };
}
