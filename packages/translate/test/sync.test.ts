import {
  autoscaler,
  barePod,
  budget,
  cluster,
  cordon,
  daemonSet,
  deployment,
  drain,
  node,
  nodes,
  pending,
  quota,
  scale,
  statefulSet,
  volume,
  wait,
} from '@planproof/testkit';
import { describe, expect, it } from 'vitest';
import { checkWrites, mergePatch } from '../src/index.js';
import {
  clusterWide,
  configMap,
  findingsOf,
  ingress,
  manifestOf,
  namespace,
  networkPolicy,
  object,
  secret,
  service,
  synced,
} from './sync-support.js';

const THREE = ['n1', 'n2', 'n3'];
const web = (options = {}) => deployment('web', { on: THREE, ports: { http: 8080 }, ...options });
const served = (options = {}) => [web(options), service('web')];
const newImage = ({ app }) => (app.image = 'registry.example/web:2');
const cpu =
  (amount) =>
  ({ app }) =>
    (app.resources.requests.cpu = amount);
const both =
  (...edits) =>
  (release) => {
    for (const edit of edits) edit(release);
  };
const replicas =
  (count) =>
  ({ spec }) =>
    (spec.replicas = count);
const adding =
  (...objects) =>
  ({ add }) =>
    add(...objects);
const dropping =
  (kind, name?) =>
  ({ drop }) =>
    drop(kind, name);
const hard = (limits) => object('v1', 'ResourceQuota', 'team', { spec: { hard: limits } });

/** Each row: what happens, the cluster, the edit, the findings, and the options of the check. */
const table = (name, rows) =>
  describe(name, () => {
    for (const [title, parts, edit, findings, options] of rows)
      it(title, () => expect(findingsOf(synced(parts, edit, options))).toEqual(findings));
  });

table('a new template', [
  [
    'under Recreate, for a workload with no pod',
    [web({ on: [], recreate: true }), deployment('other', { on: THREE })],
    both(newImage, replicas(2)),
    [],
  ],
  ['that fits', served(), cpu('3900m'), []],
  ['that fits no node beside its old pod', served(), cpu('3901m'), ['no-room deployment/web']],
  ['that fits once an old pod has gone', served({ maxUnavailable: 1 }), cpu(4), []],
  [
    'keeps the sidecar that admission adds',
    served({ sidecarCpu: 500, maxUnavailable: 1 }),
    cpu('3600m'),
    ['no-room deployment/web'],
  ],
  ['with room for that sidecar', served({ sidecarCpu: 500, maxUnavailable: 1 }), cpu('3500m'), []],
  [
    'keeps nothing of the old selector',
    [nodes(3, { labels: { pool: 'a' } }), node('n4', { labels: { tier: 'b' } }), web({ nodeSelector: { pool: 'a' } })],
    ({ pod }) => (pod.nodeSelector = { tier: 'b' }),
    [],
  ],
  [
    'with a selector that no node has',
    served(),
    ({ pod }) => (pod.nodeSelector = { pool: 'none' }),
    ['no-node deployment/web'],
  ],
  ['whose old pods keep it off each node', served({ apart: [{ by: 'node' }] }), newImage, ['no-node deployment/web']],
  ['under Recreate', [web({ recreate: true })], newImage, ['no-ready-pod deployment/web']],
  ['under Recreate, accepted by name', served({ recreate: true }), newImage, [], { accept: ['deployment/shop/web'] }],
  ['that ends Recreate', served({ recreate: true }), both(newImage, ({ spec }) => delete spec.strategy), []],
  ['while paused', served({ paused: true }), newImage, ['paused deployment/web']],
  ['with more replicas', served(), both(newImage, replicas(6)), []],
  ['with fewer replicas', served(), both(newImage, replicas(1)), []],
  [
    'with more and smaller pods than the old ones could be',
    served({ cpu: 3000, maxUnavailable: 1 }),
    both(cpu('100m'), replicas(6)),
    [],
  ],
  ['of a StatefulSet', [statefulSet('db', { on: THREE })], both(newImage, replicas(4)), []],
  ['of a StatefulSet with one pod', [statefulSet('db', { on: ['n1'] })], newImage, ['no-ready-pod statefulset/db']],
  ['with an image that is not valid', served(), ({ app }) => (app.image = 'web:a b'), ['bad-image deployment/web']],
  [
    'of a protected workload',
    served(),
    newImage,
    ['workload-protected deployment/web'],
    { policy: { protectedWorkloads: ['shop/web'] } },
  ],
  [
    'outside the managed namespaces',
    served(),
    newImage,
    ['namespace-not-managed deployment/web'],
    { policy: { managedNamespaces: ['other'] } },
  ],
  [
    'under a GitOps owner, which is what applies it',
    served({ raw: { metadata: { labels: { 'argocd.argoproj.io/instance': 'shop' } } } }),
    newImage,
    [],
  ],
  ['beside a bare pod, with a new ConfigMap', [web(), barePod('debug', { on: ['n1'] })], adding(configMap('more')), []],
]);

const byHand = (options = {}) => statefulSet('db', { on: THREE, onDelete: true, ports: { http: 8080 }, ...options });
const agentByHand = daemonSet('agent', { on: THREE, onDelete: true });

table('a new template under OnDelete', [
  ['takes no pod down', [byHand({ on: ['n1'] }), service('db')], newImage, []],
  ['that fits once its old pod has gone', [byHand()], cpu(4), []],
  ['that fits no node', [byHand()], cpu('4001m'), ['no-room statefulset/db']],
  [
    'that a quota refuses',
    [byHand(), hard({ 'requests.cpu': '500m' })],
    cpu('200m'),
    ['quota-exceeded statefulset/db'],
  ],
  [
    'that could not start',
    [byHand()],
    ({ app }) => (app.readinessProbe = { httpGet: { port: 'none' } }),
    ['missing-port statefulset/db'],
  ],
  [
    'that lacks the port of its Service',
    [byHand(), service('db')],
    ({ app }) => delete app.ports,
    ['no-endpoint service/db'],
  ],
  [
    'whose labels a Service wants at once, even if it may have downtime',
    [byHand(), service('db')],
    ({ labels, find }) => (find('Service').spec.selector.track = labels.track = 'green'),
    ['no-endpoint service/db'],
    { accept: ['statefulset/shop/db'] },
  ],
  [
    'of a set that is deleted and made anew',
    [byHand()],
    ({ find, spec }) => {
      find('StatefulSet').metadata.annotations = { 'kustomize.toolkit.fluxcd.io/force': 'enabled' };
      spec.serviceName = 'other';
    },
    ['no-ready-pod statefulset/db'],
  ],
  ['of a DaemonSet', [agentByHand], newImage, []],
  ['of a DaemonSet, too large', [agentByHand], cpu(5), ['no-room daemonset/agent']],
  [
    'of a DaemonSet that leaves nodes at once',
    [agentByHand],
    ({ pod }) => (pod.nodeSelector = { 'kubernetes.io/hostname': 'n1' }),
    ['on-delete daemonset/agent'],
  ],
]);

it('says that a template under OnDelete rolls nothing', () => {
  const { changes, cautions } = synced([byHand()], newImage);
  expect(changes).toMatchObject([{ object: 'statefulset/shop/db', rolls: false }]);
  expect(cautions).toEqual([{ code: 'awaits-deletion', object: 'statefulset/shop/db' }]);
});

table('quotas', [
  ['hold two new pods, an old one and a surge pod', [web(), hard({ 'requests.cpu': '700m' })], cpu('200m'), []],
  ['one short of that', [web(), hard({ 'requests.cpu': '699m' })], cpu('200m'), ['quota-exceeded deployment/web']],
  ['hold all old pods and a smaller surge pod', [web({ cpu: 200 }), hard({ 'requests.cpu': '700m' })], cpu('100m'), []],
  [
    'one short of those',
    [web({ cpu: 200 }), hard({ 'requests.cpu': '699m' })],
    cpu('100m'),
    ['quota-exceeded deployment/web'],
  ],
  [
    'raised with the pods',
    [web(), hard({ pods: 3 })],
    both(replicas(5), ({ find }) => (find('ResourceQuota').spec.hard.pods = 5)),
    [],
  ],
  [
    'lowered below their use',
    [web(), hard({ pods: 3 })],
    ({ find }) => (find('ResourceQuota').spec.hard.pods = 2),
    ['not-replaceable deployment/web'],
  ],
  ['added, with room', [web()], adding(hard({ pods: 3 })), []],
  [
    'added, for what the pods do not state',
    [web()],
    adding(hard({ 'limits.cpu': 8 })),
    ['not-replaceable deployment/web'],
  ],
  [
    'count objects',
    [web(), configMap('one')],
    adding(hard({ configmaps: 1 }), configMap('two')),
    ['quota-exceeded configmap/two'],
  ],
  ['with room for the object', [web(), configMap('one')], adding(hard({ configmaps: 2 }), configMap('two')), []],
]);

const minAvailable =
  (count) =>
  ({ find }) =>
    (find('PodDisruptionBudget').spec.minAvailable = count);
const shared = (state) => [
  statefulSet('api', { on: [{ node: 'n1', state }] }),
  statefulSet('db', { on: THREE }),
  budget('all', { apps: ['api', 'db'], maxUnavailable: 1 }),
];
const rollsDb = ({ find }) =>
  (find('StatefulSet', 'db').spec.template.spec.containers[0].image = 'registry.example/db:2');
const NO_API = { accept: ['statefulset/shop/api'] };

table('budgets', [
  [
    'still expect a sick pod that the sync deletes',
    shared('sick'),
    both(dropping('StatefulSet', 'api'), rollsDb),
    ['below-minimum budget/all'],
    NO_API,
  ],
  ['or scales away', shared('sick'), both(replicas(0), rollsDb), ['below-minimum budget/all'], NO_API],
  ['and no ready one once it is gone', shared(undefined), both(dropping('StatefulSet', 'api'), rollsDb), [], NO_API],
  [
    'hold in their old form',
    [web(), budget('web', { minAvailable: 3 })],
    both(replicas(2), minAvailable(1)),
    ['below-minimum budget/web'],
  ],
  [
    'hold in their new form',
    [web({ maxUnavailable: 1 }), budget('web', { minAvailable: 2 })],
    both(newImage, minAvailable(3)),
    ['below-minimum budget/web'],
  ],
  [
    'that allow it in both',
    [web({ maxUnavailable: 1 }), budget('web', { minAvailable: 2 })],
    both(newImage, minAvailable(1)),
    [],
  ],
]);

const scaled = [web(), autoscaler('web', { min: 2, max: 5 })];
const range =
  (min, max) =>
  ({ find }) =>
    Object.assign(find('HorizontalPodAutoscaler').spec, { minReplicas: min, maxReplicas: max });
table('autoscalers', [
  ['let a template change', scaled, newImage, []],
  [
    'lose their count to a line that is removed',
    scaled,
    ({ spec }) => delete spec.replicas,
    ['autoscaler deployment/web'],
  ],
  ['add the pods of a higher minimum', [web({ cpu: 1500 }), scaled[1]], range(7, 9), ['no-room deployment/web']],
  ['with room for them', [web({ cpu: 1500 }), scaled[1]], range(6, 9), []],
  [
    'keep their target',
    scaled,
    ({ find }) => (find('HorizontalPodAutoscaler').spec.scaleTargetRef.name = 'wbe'),
    ['lost-target horizontalpodautoscaler/web'],
  ],
]);

const agent = (options = {}) => daemonSet('agent', { on: THREE, ...options });
table('a DaemonSet', [
  ['rolls in the room of its old pods', [agent({ cpu: 3000, hostPort: 9100 })], cpu(4), []],
  [
    'that outgrows one node',
    [agent(), deployment('big', { on: ['n1'], cpu: 3000 })],
    cpu('1001m'),
    ['no-room daemonset/agent'],
  ],
  [
    'whose surge pod needs the port of the old one',
    [agent({ hostPort: 9100, maxSurge: 1, maxUnavailable: 0 })],
    newImage,
    ['no-node daemonset/agent'],
  ],
  ['that takes all pods at once', [agent({ maxUnavailable: '100%' })], newImage, ['no-ready-pod daemonset/agent']],
  [
    'whose selector matches no node',
    [agent()],
    ({ pod }) => (pod.nodeSelector = { pool: 'none' }),
    ['no-ready-pod daemonset/agent'],
  ],
  [
    'whose room another rollout can take',
    [agent({ cpu: 2000 }), web({ cpu: 1500, maxUnavailable: 1 })],
    both(newImage, ({ find }) => (find('Deployment').spec.template.spec.containers[0].image = 'web:2')),
    ['no-room daemonset/agent'],
  ],
  ['that is new', [web()], adding(manifestOf(agent({ cpu: 3900 }))), []],
  ['that is new and too large', [web()], adding(manifestOf(agent({ cpu: 3901 }))), ['no-room daemonset/agent']],
  [
    'that lacks a ConfigMap',
    [agent(), configMap('other')],
    ({ app }) => (app.envFrom = [{ configMapRef: { name: 'none' } }]),
    ['missing-reference daemonset/agent'],
  ],
]);

const jobSpec = (fields = {}) => ({
  template: { spec: { restartPolicy: 'Never', containers: [{ name: 'run', image: 'run:1', ...fields }] } },
});
const job = (fields?, hook?) => {
  const made = object('batch/v1', 'Job', 'migrate', { spec: jobSpec(fields) });
  return hook ? { ...made, metadata: { ...made.metadata, annotations: { 'helm.sh/hook': hook } } } : made;
};
const reads = (name) => ({ envFrom: [{ configMapRef: { name } }] });
const cronJob = (fields?) =>
  object('batch/v1', 'CronJob', 'nightly', { spec: { schedule: '@daily', jobTemplate: { spec: jobSpec(fields) } } });
const huge = { resources: { requests: { cpu: 64 } } };
table('Jobs, CronJobs and hooks', [
  ['a new Job', [web()], adding(job()), []],
  ['one that fits nowhere', [web()], adding(job(huge)), ['no-room job/migrate']],
  ['a test, which no sync runs', [web()], adding(job(huge, 'test')), []],
  [
    'a hook that runs after the ConfigMap is made',
    [web(), configMap('old')],
    adding(job(reads('new'), 'post-upgrade'), configMap('new')),
    [],
  ],
  [
    'one that runs before',
    [web(), configMap('old')],
    adding(job(reads('new'), 'pre-upgrade'), configMap('new')),
    ['unseen-reference job/migrate'],
  ],
  ['a CronJob whose runs fit nowhere', [web()], adding(cronJob(huge)), ['no-room cronjob/nightly']],
  [
    'a CronJob that loses its ConfigMap',
    [web(), cronJob(reads('old')), configMap('old')],
    dropping('ConfigMap'),
    ['missing-reference cronjob/nightly'],
  ],
]);

const monitor = object('monitoring.example.com/v1', 'Monitor', 'web', { spec: { path: '/metrics' } });
const definition = clusterWide(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'monitors.monitoring.example.com',
  {
    spec: {
      group: 'monitoring.example.com',
      names: { kind: 'Monitor' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true }],
    },
  },
);
const elsewhere = { ...configMap('settings'), metadata: { name: 'settings', namespace: 'new' } };
const storageClass = (name, allowVolumeExpansion) =>
  clusterWide('storage.k8s.io/v1', 'StorageClass', name, { provisioner: 'disk', allowVolumeExpansion });
const claimIn = (storageClassName) =>
  object('v1', 'PersistentVolumeClaim', 'files', {
    spec: { storageClassName, resources: { requests: { storage: '1Gi' } } },
    status: { phase: 'Bound' },
  });
const grown = ({ find }) => (find('PersistentVolumeClaim').spec.resources.requests.storage = '2Gi');
table('accepted', [
  [
    'a number as the value of a ConfigMap',
    [web()],
    adding(configMap('settings', { port: 80 })),
    ['invalid-field configmap/settings'],
  ],
  [
    'a version that is gone',
    [web()],
    adding(object('policy/v1beta1', 'PodDisruptionBudget', 'web')),
    ['version-not-served budget/web'],
  ],
  ['a custom resource with its definition', [web()], adding(monitor, definition), []],
  [
    'in a version that it lacks',
    [web(), definition],
    adding({ ...monitor, apiVersion: 'monitoring.example.com/v2' }),
    ['version-not-served monitor.monitoring.example.com/web'],
  ],
  ['of a kind that nothing shows', [web()], adding(monitor), ['unseen-definition monitor.monitoring.example.com/web']],
  [
    'a namespace that does not exist',
    [web(), namespace('shop')],
    adding(elsewhere),
    ['no-namespace configmap/new/settings'],
  ],
  ['one that comes with it', [web(), namespace('shop')], adding(elsewhere, namespace('new')), []],
  [
    'a new selector',
    [web()],
    ({ spec, labels }) => (spec.selector.matchLabels.tier = labels.tier = 'front'),
    ['immutable-field deployment/web'],
  ],
  [
    'a template that its selector misses',
    [web()],
    ({ labels }) => (labels.app = 'other'),
    ['selector-misses-template deployment/web'],
  ],
  [
    'a larger claim template',
    [statefulSet('db', { on: THREE, volumes: 'anywhere' })],
    ({ spec }) => (spec.volumeClaimTemplates[0].spec.resources.requests.storage = '9Ti'),
    ['immutable-field statefulset/db'],
  ],
  [
    'a claim that grows, in a class that forbids it',
    [web(), claimIn('fixed'), storageClass('fixed', false)],
    grown,
    ['immutable-field persistentvolumeclaim/files'],
  ],
  ['in one that allows it', [web(), claimIn('elastic'), storageClass('elastic', true)], grown, []],
  [
    'an immutable ConfigMap',
    [web(), { ...configMap('settings'), immutable: true }],
    ({ find }) => (find('ConfigMap').data.mode = 'b'),
    ['immutable-field configmap/settings'],
  ],
  [
    'a request above its limit',
    [web()],
    ({ app }) => (app.resources.limits = { cpu: '50m' }),
    ['invalid-field deployment/web'],
  ],
  [
    'a number as an env value',
    [web()],
    ({ app }) => (app.env = [{ name: 'PORT', value: 80 }]),
    ['invalid-field deployment/web'],
  ],
]);

const configured = [web({ config: 'settings/mode' }), configMap('settings')];
const usesSecret =
  (name) =>
  ({ app }) =>
    (app.envFrom = [{ secretRef: { name } }]);
const withSecret = web({
  podSpec: { initContainers: [{ name: 'setup', image: 'setup:1', envFrom: [{ secretRef: { name: 'keys' } }] }] },
});
const operated = (options = {}) =>
  barePod('pg', { on: ['n1'], owner: { apiVersion: 'db.example.com/v1', kind: 'Database', name: 'pg' }, ...options });
const held = (options = {}) => statefulSet('db', { on: [{ node: 'n1', old: true }], partition: 1, ...options });

table('a pod that comes back as it is', [
  [
    'of an operator, loses its ConfigMap',
    [operated({ config: 'pg' }), configMap('pg')],
    dropping('ConfigMap'),
    ['missing-reference database/pg'],
  ],
  ['of an operator, with no use for it', [operated(), configMap('pg')], dropping('ConfigMap'), []],
  [
    'below a partition, loses its ConfigMap',
    [held({ config: 'db' }), configMap('db')],
    dropping('ConfigMap'),
    ['missing-reference statefulset/db'],
  ],
]);

const disks = clusterWide('storage.k8s.io/v1', 'StorageClass', 'fast', {
  provisioner: 'disk.example',
  volumeBindingMode: 'WaitForFirstConsumer',
});
const mounting =
  (claimName) =>
  ({ pod }) =>
    (pod.volumes = [...(pod.volumes ?? []), { name: claimName, persistentVolumeClaim: { claimName } }]);
const newClaim = both(
  adding(
    object('v1', 'PersistentVolumeClaim', 'files', {
      spec: { storageClassName: 'fast', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    }),
  ),
  mounting('files'),
);

table('a new claim that one node can mount', [
  ['for one pod', [web({ on: ['n1'] }), disks], newClaim, []],
  ['for three', [web(), disks], newClaim, ['volume-in-use deployment/web']],
  [
    'before one that the old pod holds',
    [web({ on: ['n1'], claim: 'old' }), volume('old'), disks],
    both(newClaim, ({ pod }) => pod.volumes.reverse()),
    ['volume-in-use deployment/web'],
  ],
]);

table('references', [
  [
    'a RuntimeClass, in a dump with none',
    [web()],
    ({ pod }) => (pod.runtimeClassName = 'gvisor'),
    ['unmodelled-field deployment/web'],
  ],
  ['one that its pods have', [web({ podSpec: { runtimeClassName: 'gvisor' } })], newImage, []],
  [
    'a new readiness gate',
    [web()],
    ({ pod }) => (pod.readinessGates = [{ conditionType: 'example.com/ok' }]),
    ['unmodelled-write deployment/web'],
  ],
  ['a new value', configured, ({ find }) => (find('ConfigMap').data.mode = 'b'), []],
  [
    'a key that goes',
    configured,
    ({ find }) => (find('ConfigMap').data = { other: 'a' }),
    ['missing-reference deployment/web'],
  ],
  [
    'a ConfigMap that goes with the last use of it',
    configured,
    both(dropping('ConfigMap'), ({ app }) => delete app.env),
    [],
  ],
  [
    'an optional one',
    configured,
    ({ app }) => (app.envFrom = [{ configMapRef: { name: 'none', optional: true } }]),
    [],
  ],
  ['a Secret that the dump cannot show', [web()], usesSecret('keys'), ['unseen-reference deployment/web']],
  [
    'one that the policy vouches for',
    [web()],
    usesSecret('keys'),
    [],
    { policy: { assume: { exists: ['secret/shop/keys'] } } },
  ],
  ['one that comes with the change', [web()], both(usesSecret('keys'), adding(secret('keys'))), []],
  ['one that a ready pod uses', [withSecret], usesSecret('keys'), []],
  [
    'one that only the base shows, and that goes',
    [withSecret],
    dropping('Secret'),
    ['missing-reference deployment/web'],
    { unseen: [secret('keys')] },
  ],
  [
    'one that a dump with Secrets lacks',
    [web(), secret('other')],
    usesSecret('keys'),
    ['missing-reference deployment/web'],
  ],
  [
    'a service account',
    [web(), object('v1', 'ServiceAccount', 'default')],
    ({ pod }) => (pod.serviceAccountName = 'web'),
    ['missing-reference deployment/web'],
  ],
  [
    "a probe's port",
    [web()],
    ({ app }) => (app.readinessProbe = { httpGet: { port: 'health' } }),
    ['missing-port deployment/web'],
  ],
  ['one that the container has', [web()], ({ app }) => (app.readinessProbe = { httpGet: { port: 'http' } }), []],
  [
    'a Pod Security level that running pods do not meet',
    [web(), namespace('shop')],
    ({ find }) => (find('Namespace').metadata.labels = { 'pod-security.kubernetes.io/enforce': 'restricted' }),
    ['not-replaceable deployment/web'],
  ],
  [
    'one that they meet',
    [web(), namespace('shop')],
    ({ find }) => (find('Namespace').metadata.labels = { 'pod-security.kubernetes.io/enforce': 'baseline' }),
    [],
  ],
  [
    'a LimitRange that refuses running pods',
    [web()],
    adding(object('v1', 'LimitRange', 'sizes', { spec: { limits: [{ type: 'Container', min: { cpu: 1 } }] } })),
    ['not-replaceable deployment/web'],
  ],
  ['an Ingress with its port', served(), adding(ingress('web', { name: 'web' })), []],
  ['with another', served(), adding(ingress('web', { number: 81 })), ['lost-target ingress/front']],
]);

const selector =
  (labels) =>
  ({ find }) =>
    (find('Service').spec.selector = labels);
const numbered = [web(), service('web', { app: 'web' }, 8080)];
const versioned = [web({ labels: { version: '1' } }), service('web', { app: 'web', version: '1' })];
const bumped = both(({ labels }) => (labels.version = '2'), selector({ app: 'web', version: '2' }));
const DOWNTIME = { policy: { allowDowntime: ['shop/web'] } };
table('endpoints', [
  [
    'a switch to ready pods',
    [...served(), deployment('green', { on: THREE, ports: { http: 80 } })],
    selector({ app: 'green' }),
    [],
  ],
  [
    'to pods that come with it',
    served(),
    both(selector({ app: 'green' }), adding(manifestOf(deployment('green', { on: THREE, ports: { http: 80 } })))),
    ['no-endpoint service/web'],
  ],
  ['a label that changes on both sides', versioned, bumped, ['no-endpoint service/web']],
  ['where the workload may have downtime', versioned, bumped, [], DOWNTIME],
  ['which excuses no loss for good', served(), selector({ app: 'wbe' }), ['no-endpoint service/web'], DOWNTIME],
  ['a named port with a new number', served(), ({ app }) => (app.ports[0].containerPort = 9090), []],
  [
    'a numbered port that the new pods do not declare',
    numbered,
    ({ app }) => (app.ports[0].containerPort = 9090),
    ['no-endpoint service/web'],
  ],
  [
    'beside a workload with no ports and no ready pod',
    [
      web({ labels: { track: 'a' } }),
      deployment('idle', { on: [pending()], labels: { track: 'a' } }),
      service('web', { track: 'a' }, 8080),
    ],
    ({ app }) => (app.ports[0].containerPort = 9090),
    ['no-endpoint service/web'],
  ],
  [
    'that where the workload may have downtime, since the Pending pod may never serve',
    [
      web({ labels: { track: 'a' } }),
      deployment('idle', { on: [pending()], labels: { track: 'a' } }),
      service('web', { track: 'a' }, 8080),
    ],
    ({ app }) => (app.ports[0].containerPort = 9090),
    ['no-endpoint service/web'],
    DOWNTIME,
  ],
  ['one that no pod ever declared', [web(), service('web', { app: 'web' }, 3000)], newImage, []],
  ['a Service that goes', served(), dropping('Service'), ['no-endpoint service/web']],
  ['accepted by name', served(), dropping('Service'), [], { accept: ['service/shop/web'] }],
  ['one that had no endpoint', [web(), service('idle')], dropping('Service'), []],
]);

const claimed = [web(), volume('uploads', {})];
const everything = both(dropping('Deployment'), dropping('Service'));
table('deletions', [
  ['of a serving workload', served(), everything, ['workload-deleted deployment/web']],
  [
    'accepted by name, under a budget',
    [...served(), budget('web', { minAvailable: 2 })],
    everything,
    [],
    { accept: ['deployment/shop/web'] },
  ],
  [
    'of a critical one, which nobody can accept',
    served(),
    everything,
    ['workload-deleted deployment/web'],
    { accept: ['deployment/shop/web'], policy: { criticalWorkloads: ['shop/web'] } },
  ],
  ['of one with no pod', [web(), deployment('idle', { on: [] })], dropping('Deployment', 'idle'), []],
  ['of a claim', claimed, dropping('PersistentVolumeClaim'), ['object-deleted persistentvolumeclaim/uploads']],
  ['accepted', claimed, dropping('PersistentVolumeClaim'), [], { accept: ['persistentvolumeclaim/shop/uploads'] }],
  [
    'of a definition',
    [web(), definition],
    dropping('CustomResourceDefinition'),
    ['object-deleted customresourcedefinition/monitors.monitoring.example.com'],
  ],
  [
    'of a namespace',
    [web(), namespace('shop')],
    dropping('Namespace'),
    ['object-deleted namespace/shop', 'workload-deleted deployment/web'],
  ],
  ['accepted with all in it', [web(), namespace('shop')], dropping('Namespace'), [], { accept: ['namespace/shop'] }],
]);

const from = (...apps) => ({
  podSelector: {},
  ingress: [{ from: apps.map((app) => ({ podSelector: { matchLabels: { app } } })) }],
});
const denyAll = networkPolicy('deny', { podSelector: {} });
const webhook = clusterWide('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'gate', {
  webhooks: [{ name: 'gate.example.com' }],
});
const database = object('db.example.com/v1', 'Database', 'main', { spec: { instances: 3 } });
table('what the model does not follow', [
  ['a NetworkPolicy that narrows', [web()], adding(denyAll), ['network-policy networkpolicy/deny']],
  ['and its way out', [web()], adding(denyAll), [], { policy: { assume: { harmless: ['networkpolicy/shop/*'] } } }],
  [
    'one that widens',
    [web(), networkPolicy('allow', from('a'))],
    ({ find }) => (find('NetworkPolicy').spec = from('a', 'b')),
    [],
  ],
  [
    'one that goes, and leaves a narrower',
    [web(), denyAll, networkPolicy('allow', from('a'))],
    dropping('NetworkPolicy', 'allow'),
    ['network-policy networkpolicy/allow'],
  ],
  ['a webhook', [web()], adding(webhook), ['admission-change validatingwebhookconfiguration/gate']],
  [
    'a custom resource with pods',
    [web()],
    ({ find }) => (find('Database').spec.instances = 1),
    ['owns-pods database.db.example.com/main'],
    { unseen: [database] },
  ],
  ['one with none', [web()], ({ find }) => (find('Monitor').spec.path = '/'), [], { unseen: [monitor] }],
  [
    'a field that may stay or go, with no base',
    [web({ tolerates: ['gpu'] })],
    ({ pod }) => delete pod.tolerations,
    ['no-base deployment/web'],
    { base: [] },
  ],
]);

it('names what changes and what is not checked, and never a value', () => {
  const { verdict, changes, unchanged, question } = synced([...configured, secret('keys')], ({ app, find }) => {
    app.env.push({ name: 'TOKEN', value: 'hush-1' });
    find('ConfigMap').data.mode = 'hush-2';
  });
  const env = ['spec.template.spec.containers[app].env'];
  expect({ changes, unchanged }).toEqual({
    unchanged: 1,
    changes: expect.arrayContaining([
      { object: 'deployment/shop/web', action: 'update', step: 1, rolls: true, fields: env, notChecked: env },
      {
        object: 'configmap/shop/settings',
        action: 'update',
        step: 1,
        rolls: false,
        fields: ['data.mode'],
        notChecked: ['data.mode'],
      },
    ]),
  });
  expect(JSON.stringify({ verdict, changes, question })).not.toMatch(/hush|aHVzaA/);
});

it('warns of a budget that newly allows no eviction', () => {
  const parts = [web(), budget('web', { minAvailable: 2 })];
  expect(synced(parts, minAvailable(3)).cautions).toEqual([{ code: 'allows-no-eviction', object: 'budget/shop/web' }]);
  expect(synced(parts, minAvailable(1)).cautions).toEqual([]);
});

describe('among other steps', () => {
  const patch = (target, fields) => ({
    op: 'sync',
    writes: [{ verb: 'edit', object: target, edit: (current) => mergePatch(current, fields) }],
  });
  const checked = (parts, steps) => findingsOf(checkWrites({ live: cluster(nodes(4), ...parts), steps }));
  const paced = [cordon('n1'), drain('n1', 'budgets'), wait()];
  const tight = [web(), budget('web', { minAvailable: 3 })];

  it('a drain asks only the form of a budget that is in force', () => {
    const loosen = patch(object('policy/v1', 'PodDisruptionBudget', 'web'), { spec: { minAvailable: 2 } });
    expect(checked(tight, [loosen, ...paced])).toEqual([]);
    expect(checked(tight, [...paced, loosen])).toEqual(['budget-blocks budget/web']);
  });

  it('a drained pod needs its ConfigMap', () => {
    expect(checked(configured, paced)).toEqual([]);
    expect(checked([configured[0], configMap('other')], paced)).toEqual(['missing-reference deployment/web']);
  });

  it('a later step makes pods of the new template', () => {
    const larger = {
      spec: { template: { spec: { containers: [{ name: 'app', resources: { requests: { cpu: 3 } } }] } } },
    };
    const grown = [patch(object('apps/v1', 'Deployment', 'web'), larger), wait()];
    expect(checked([web(), quota('team', { pods: 9 })], [...grown, scale('web', 4), wait()])).toEqual([]);
    expect(checked([web()], [...grown, scale('web', 5), wait()])).toEqual(['no-room deployment/web']);
  });
});
