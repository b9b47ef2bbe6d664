// sync.test.ts holds which rule a change breaks. These hold the rest of its verdict: the facts, the harm and the bounds.
import { checkSyncs } from '@planproof/kernel';
import {
  autoscaler,
  budget,
  cluster,
  cordon,
  crashing,
  daemonSet,
  deployment,
  drain,
  job,
  node,
  nodes,
  pending,
  quota,
  scale,
  sick,
  statefulSet,
  terminating,
  volume,
  wait,
  webhook,
} from '@planproof/testkit';
import { describe, expect, it } from 'vitest';
import { checkWrites, mergePatch } from '../src/index.js';
import {
  clusterWide,
  configMap,
  ingress,
  manifestOf,
  namespace,
  networkPolicy,
  object,
  service,
  synced,
} from './sync-support.js';

const THREE = ['n1', 'n2', 'n3'];
const [WEB, DB, AGENT, SERVICE] = ['deployment', 'statefulset', 'daemonset', 'service'].map(
  (kind, index) => `${kind}/shop/${['web', 'db', 'agent', 'web'][index]}`,
);
const web = (options = {}) => deployment('web', { on: THREE, ports: { http: 8080 }, ...options });
const db = (options = {}) => statefulSet('db', { on: THREE, ...options });
const agent = (options = {}) => daemonSet('agent', { on: THREE, ...options });
const served = (options = {}) => [web(options), service('web')];
const hard = (limits) => object('v1', 'ResourceQuota', 'team', { spec: { hard: limits } });

const image = (name) => (release) => (release.app.image = name);
const newImage = image('registry.example/web:2');
const cpu = (amount) => (release) => (release.app.resources.requests.cpu = amount);
const replicas = (count) => (release) => (release.spec.replicas = count);
const adding = (made) => (release) => release.add(made);
const dropping = (kind, name?) => (release) => release.drop(kind, name);
const setting = (kind, fields) => (release) => Object.assign(release.find(kind).spec, fields);
const both = (first, second) => (release) => [first(release), second(release)];

const does = (reason, object, facts = {}) => ({ reason, object, certain: true, ...facts });
const can = (reason, object, facts = {}) => ({ reason, object, certain: false, ...facts });
const lacks = (name, nodes) => ({ refusals: [{ cause: 'resource', name, nodes }] });

function briefOf({ verdict: { failures, unknowns, harms = [], workloads, assumptions } }) {
  return {
    failures: failures.map(({ rule, step, causedBy, ...rest }) => rest),
    unknowns: unknowns.map(({ step, ...rest }) => rest),
    harms,
    lowest: Object.fromEntries(workloads.map(({ object, lowestReady }) => [object, lowestReady])),
    assumed: assumptions.filter(({ subject }) => subject).map(({ code, subject }) => `${code} ${subject}`),
  };
}

/** A row that names no failure, unknown or harm has none. */
function expectBrief(checked, expected) {
  const brief = briefOf(checked);
  expect(brief).toEqual({ ...brief, failures: [], unknowns: [], harms: [], ...expected });
  expect(checked.verdict.result).toBe(expected.failures ? 'Refuted' : expected.unknowns ? 'Unknown' : 'Proved');
}

const table = (name, rows) =>
  describe(name, () => {
    for (const [title, parts, edit, expected, options] of rows)
      it(title, () => expectBrief(synced(parts, edit, options), expected));
  });

table('the fewest ready pods', [
  ['of a surge', [web()], newImage, { lowest: { [WEB]: 3 } }],
  ['with one unavailable', [web({ maxUnavailable: 1 })], newImage, { lowest: { [WEB]: 2 } }],
  ['with more replicas too', [web({ maxUnavailable: 1 })], both(newImage, replicas(6)), { lowest: { [WEB]: 3 } }],
  ['with fewer replicas too', [web({ maxUnavailable: 1 })], both(newImage, replicas(2)), { lowest: { [WEB]: 1 } }],
  ['of fewer replicas alone', [web()], replicas(2), { lowest: { [WEB]: 2 } }],
  ['of a StatefulSet that grows and rolls', [db()], both(newImage, replicas(5)), { lowest: { [DB]: 3 } }],
  ['of a change that rolls nothing', [web(), configMap('a')], adding(configMap('b')), { lowest: {} }],
  [
    'at the least count of an autoscaler',
    [web({ maxUnavailable: 1 }), autoscaler('web', { min: 2, max: 5 })],
    newImage,
    { lowest: { [WEB]: 1 }, assumed: [`autoscaler-holds ${WEB}`] },
  ],
  ['of a DaemonSet', [agent()], newImage, { lowest: { [AGENT]: 2 } }],
  ['of one that surges', [agent({ maxSurge: 1, maxUnavailable: 0 })], newImage, { lowest: { [AGENT]: 3 } }],
  ['of one whose share rounds up', [agent({ maxUnavailable: '34%' })], newImage, { lowest: { [AGENT]: 1 } }],
  [
    'of one that leaves a node',
    [node('n1'), node('n2', { labels: { pool: 'a' } }), node('n3', { labels: { pool: 'a' } }), agent()],
    ({ pod }) => (pod.nodeSelector = { pool: 'a' }),
    { lowest: { [AGENT]: 1 } },
  ],
  [
    'of one that surges, with a pod that is not ready',
    [agent({ on: ['n1', 'n2', sick('n3')], maxSurge: 1, maxUnavailable: 0 })],
    newImage,
    { lowest: { [AGENT]: 2 } },
  ],
  ['of one with no ready pod', [nodes(1), agent({ on: [sick('n1')] })], newImage, { lowest: { [AGENT]: 0 } }],
]);

const ONE_DOWN = (name) => budget(name, { maxUnavailable: 1 });
const belowBudget = (name, needed, found, related) => ({
  failures: [can('below-minimum', `budget/shop/${name}`, { needed, found, related: [related] })],
});

table('a write with more replicas and a new image', [
  ['keeps the budget of a Deployment', [web(), ONE_DOWN('web')], both(newImage, replicas(5)), {}],
  [
    'but not if the rollout may take two',
    [web({ maxUnavailable: 2 }), ONE_DOWN('web')],
    both(newImage, replicas(5)),
    belowBudget('web', 4, 3, WEB),
  ],
  ['keeps that of a StatefulSet', [db(), ONE_DOWN('db')], both(newImage, replicas(5)), {}],
  [
    'and of a Parallel one, which waits for its new ordinals',
    [db({ parallel: true }), ONE_DOWN('db')],
    both(newImage, replicas(5)),
    { lowest: { [DB]: 3 } },
  ],
  [
    'but not for a lower one that is down',
    [db({ parallel: true, on: [sick('n1'), 'n2', 'n3'] }), ONE_DOWN('db')],
    both(newImage, replicas(5)),
    belowBudget('db', 4, 3, DB),
  ],
]);

table('a failure is certain', [
  ['if no empty node fits', [web()], cpu(5), { failures: [does('no-room', WEB, lacks('cpu', 3))] }],
  ['not if one would', [web()], cpu(4), { failures: [can('no-room', WEB, lacks('cpu', 3))] }],
  [
    'if one size of node fits and is full, not',
    [node('n1', { cpu: 8000 }), node('n2'), web({ on: ['n1'], cpu: 4000 })],
    cpu(5),
    { failures: [can('no-room', WEB, lacks('cpu', 2))] },
  ],
  [
    'for a new workload',
    [db()],
    adding(manifestOf(web({ cpu: 5000 }))),
    { failures: [does('no-room', WEB, lacks('cpu', 3))] },
  ],
  [
    'not under an autoscaler',
    [web(), autoscaler('web', { min: 3, max: 3 })],
    cpu(5),
    { failures: [can('no-room', WEB, lacks('cpu', 3))] },
  ],
  ['under Recreate', [web({ recreate: true })], newImage, { failures: [does('no-ready-pod', WEB)] }],
  ["for a StatefulSet's one pod", [db({ on: ['n1'] })], newImage, { failures: [does('no-ready-pod', DB)] }],
  [
    'not for a rolling update',
    [web({ on: ['n1'], maxUnavailable: 1 })],
    newImage,
    { failures: [can('no-ready-pod', WEB)] },
  ],
  ['for a count of zero', [web()], replicas(0), { failures: [does('scale-to-zero', WEB)] }],
  ['for a deletion', [web()], dropping('Deployment'), { failures: [does('workload-deleted', WEB)] }],
  ['for a bad image', [web()], image('web:a b'), { failures: [does('bad-image', WEB, { found: 'web:a b' })] }],
  [
    'for a lost backend',
    served(),
    adding(ingress('web', { number: 81 })),
    { failures: [does('lost-target', 'ingress/shop/front', { related: [SERVICE], name: '81' })] },
  ],
]);

const limits = (own) => ({ policy: { limits: own } });
const DIGEST = `registry.example/web@sha256:${'a'.repeat(64)}`;

table("the policy's limits and scope", [
  ['a count at the limit', [web()], replicas(4), {}, limits({ maxReplicas: 4 })],
  [
    'above it',
    [web()],
    replicas(5),
    { failures: [does('max-replicas', WEB, { needed: 4, found: 5 })] },
    limits({ maxReplicas: 4 }),
  ],
  ['a count that was above it before', [web()], newImage, {}, limits({ maxReplicas: 2 })],
  ['a digest', [web()], image(DIGEST), {}, limits({ requireImageDigest: true })],
  [
    'a tag',
    [web()],
    newImage,
    { failures: [does('digest-required', WEB, { found: 'registry.example/web:2' })] },
    limits({ requireImageDigest: true }),
  ],
  ['a tag that was there before', [web()], cpu('200m'), {}, limits({ requireImageDigest: true })],
  [
    'a write beside a protected workload',
    [web({ config: 'a' }), configMap('a')],
    ({ find }) => (find('ConfigMap').data.more = 'b'),
    {},
    { policy: { protectedWorkloads: ['shop/web'] } },
  ],
  [
    'an object of no namespace',
    [web()],
    adding(clusterWide('scheduling.k8s.io/v1', 'PriorityClass', 'high', { value: 9 })),
    {},
    { policy: { managedNamespaces: ['shop'] } },
  ],
]);

const accepting = (...accept) => ({ accept });
const deletion = (object, acceptedBy = 'goal') => ({ kind: 'deleted', object, acceptedBy });
const CLAIM = 'persistentvolumeclaim/shop/uploads';

table('the harm of a deletion', [
  ['by name', [web()], dropping('Deployment'), { harms: [deletion(WEB)], lowest: { [WEB]: 0 } }, accepting(WEB)],
  [
    'by the policy',
    [web()],
    dropping('Deployment'),
    { harms: [deletion(WEB, 'policy')] },
    { policy: { allowScaleToZero: ['shop/web'] } },
  ],
  [
    'is not accepted with its downtime',
    [web()],
    dropping('Deployment'),
    { failures: [does('workload-deleted', WEB)] },
    { policy: { allowDowntime: ['shop/web'] } },
  ],
  [
    'of a workload with one ready pod',
    [web({ on: ['n1', sick('n2')] })],
    dropping('Deployment'),
    { failures: [does('workload-deleted', WEB)] },
  ],
  ['of one with none', [web({ on: [sick('n1')] })], dropping('Deployment'), {}],
  [
    'of a running Job',
    [job('export', { on: ['n1'] })],
    dropping('Job'),
    { harms: [{ kind: 'job-interrupted', object: 'job/shop/export' }] },
  ],
  [
    'of a claim',
    [db(), volume('uploads')],
    dropping('PersistentVolumeClaim'),
    { harms: [deletion(CLAIM)] },
    accepting(CLAIM),
  ],
  [
    'is not accepted with a namespace that stays',
    [db(), volume('uploads'), namespace('shop')],
    dropping('PersistentVolumeClaim'),
    { failures: [does('object-deleted', CLAIM)] },
    accepting('namespace/shop'),
  ],
  [
    'of a count of zero',
    [web()],
    replicas(0),
    { harms: [{ kind: 'scaled-to-zero', object: WEB, acceptedBy: 'goal' }] },
    accepting(WEB),
  ],
]);

const noEndpoint = (field, certainty = can) => ({
  failures: [certainty('no-endpoint', SERVICE, { name: '80/TCP', field, related: [WEB] })],
});
const portLost = (acceptedBy) => ({ kind: 'port-lost', object: SERVICE, acceptedBy, related: ['80/TCP'] });
const versioned = [web({ labels: { version: '1' } }), service('web', { app: 'web', version: '1' })];
const relabel = ({ labels }) => (labels.version = '2');
const bumped = both(relabel, setting('Service', { selector: { app: 'web', version: '2' } }));
const twins = (options = {}) => [
  web({ labels: { track: 'a' } }),
  deployment('twin', { on: THREE, ports: { http: 8080 }, labels: { track: 'a' }, ...options }),
  service('web', { track: 'a' }),
];
const leavesTrack = ({ labels }) => (labels.track = 'b');

table('a Service port is lost', [
  ['with the port', served(), dropping('Service'), noEndpoint('port', does)],
  ['by its selector', served(), setting('Service', { selector: { app: 'wbe' } }), noEndpoint('service')],
  ["by the template's labels", versioned, relabel, noEndpoint('template')],
  [
    'while its pods are down',
    served({ recreate: true }),
    newImage,
    { failures: [...noEndpoint('pods').failures, does('no-ready-pod', WEB)] },
  ],
  ['as accepted by name', served(), dropping('Service'), { harms: [portLost('goal')] }, accepting(SERVICE)],
  [
    'for a time, as the policy accepts',
    versioned,
    bumped,
    { harms: [portLost('policy')] },
    { policy: { allowDowntime: ['shop/web'] } },
  ],
  ['not while another workload serves it', twins(), leavesTrack, {}],
  ['not while one pod of another does', twins({ on: ['n1', sick('n2')] }), leavesTrack, {}],
  ['if that has no ready pod', twins({ on: [sick('n1')] }), leavesTrack, noEndpoint('template')],
  ['or only one on its way out', twins({ on: [terminating('n1')] }), leavesTrack, noEndpoint('template')],
  [
    'or one on a node that is being removed',
    [nodes(3), node('old', { deleting: true, cordoned: true }), ...twins({ on: ['old'] })],
    leavesTrack,
    { failures: [{ ...noEndpoint('pods').failures[0], related: ['deployment/shop/twin', WEB] }] },
  ],
  ['not if it had no ready pod', [web({ on: [sick('n1')] }), service('web')], dropping('Service'), {}],
]);

const QUOTA = 'quota/shop/team';
const overQuota = (object, name, needed, found) => ({
  failures: [can('quota-exceeded', object, { related: [QUOTA], name, needed, found })],
});
const surging = agent({ maxSurge: 1, maxUnavailable: 0 });

table('a quota', [
  [
    'holds the larger pods of a rollout with no surge',
    [web({ maxUnavailable: 1 }), hard({ 'requests.cpu': '600m' })],
    cpu('200m'),
    {},
  ],
  [
    'one short of them',
    [web({ maxUnavailable: 1 }), hard({ 'requests.cpu': '599m' })],
    cpu('200m'),
    overQuota(WEB, 'requests.cpu', 600, 599),
  ],
  [
    'one short of a surge pod',
    [web(), hard({ 'requests.cpu': '699m' })],
    cpu('200m'),
    overQuota(WEB, 'requests.cpu', 700, 699),
  ],
  ["holds a DaemonSet's pods", [agent(), hard({ pods: 3 })], newImage, {}],
  ['but not its surge pod', [surging, hard({ pods: 3 })], newImage, overQuota(AGENT, 'pods', 4, 3)],
  ['with room for that', [surging, hard({ pods: 4 })], newImage, {}],
  [
    'counts the ReplicaSet of a new Deployment',
    [db(), hard({ 'count/replicasets.apps': 0 })],
    adding(manifestOf(web())),
    overQuota(WEB, 'count/replicasets.apps', 1, 0),
  ],
  ['with room for it', [db(), hard({ 'count/replicasets.apps': 1 })], adding(manifestOf(web())), {}],
  [
    'adds up the new objects',
    [db(), configMap('a'), { ...hard({ configmaps: 2 }), status: { used: { configmaps: 1 } } }],
    both(adding(configMap('b')), adding(configMap('c'))),
    overQuota('configmap/shop/c', 'configmaps', 3, 2),
  ],
  [
    'lets an object go while it is overdrawn',
    [db(), configMap('a'), hard({ configmaps: 0 })],
    dropping('ConfigMap'),
    {},
  ],
  ['that goes holds nothing back', [web(), hard({ pods: 3 })], both(replicas(5), dropping('ResourceQuota')), {}],
  [
    'that is lowered leaves a pod with no successor',
    [web(), hard({ pods: 3 })],
    setting('ResourceQuota', { hard: { pods: 2 } }),
    { failures: [can('not-replaceable', WEB, { name: 'pods', related: [QUOTA] })] },
  ],
  [
    'which is no news if it was overdrawn',
    [web(), hard({ pods: 2 })],
    setting('ResourceQuota', { hard: { pods: 1 } }),
    {},
  ],
  [
    'or if there is no pod',
    [web({ on: [] }), deployment('other/api', { on: ['n1'] }), hard({ pods: 3 })],
    setting('ResourceQuota', { hard: { pods: 0 } }),
    {},
  ],
]);

const unmodelled = (name) => ({ unknowns: [{ trigger: 'unmodelled-field', object: AGENT, name }] });
const withPodSpec = (fields) => (release) => Object.assign(release.pod, fields);
const term = (topologyKey) => ({
  requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey, labelSelector: { matchLabels: { app: 'web' } } }],
});
const zoned = THREE.map((name) => node(name, { zone: name }));
const ZONE = 'topology.kubernetes.io/zone';

table("a DaemonSet's new pods", [
  [
    'meet a pod that is larger than its node, and that a scale-down need not take',
    [node('n1'), node('n2', { cpu: 500 }), agent({ on: ['n1'] }), web({ on: ['n1', 'n2'], cpu: 600 })],
    both(newImage, setting('Deployment', { replicas: 1 })),
    { failures: [can('no-room', AGENT, lacks('cpu', 1))] },
  ],
  [
    'name each resource that nodes lack',
    [node('n1', { cpu: 1000 }), node('n2', { memory: 100 }), node('n3', { cpu: 1000 }), agent()],
    ({ app }) => (app.resources.requests = { cpu: 2, memory: '200Mi' }),
    { failures: [can('no-room', AGENT, { refusals: [...lacks('cpu', 2).refusals, ...lacks('memory', 1).refusals] })] },
  ],
  [
    'meet the host port of another pod',
    [agent(), web({ on: ['n1'], hostPort: 9100 })],
    ({ app }) => (app.ports = [{ containerPort: 9100, hostPort: 9100 }]),
    { failures: [can('no-node', AGENT, { refusals: [{ cause: 'host-port', nodes: 1 }] })] },
  ],
  [
    'but not of one that is terminating',
    [agent(), web({ on: [terminating('n1')], hostPort: 9100 })],
    ({ app }) => (app.ports = [{ containerPort: 9100, hostPort: 9100 }]),
    {},
  ],
  ['fit beside a Pending pod', [agent(), web({ on: [pending()], cpu: 3000 })], cpu(1), {}],
  [
    'which can come first',
    [agent(), web({ on: [pending()], cpu: 3000 })],
    cpu('1001m'),
    { failures: [can('no-room', AGENT, lacks('cpu', 3))] },
  ],
  [
    'but not to a cordoned node',
    [nodes(2, { cpu: 5000 }), node('n3', { cordoned: true }), agent(), web({ on: [pending()], cpu: 3000 })],
    cpu(2),
    {},
  ],
  ['surge beside the old ones', [surging], cpu('3900m'), {}],
  ['and need the room of both', [surging], cpu('3901m'), { failures: [can('no-room', AGENT, lacks('cpu', 3))] }],
  [
    'never start on a dead node',
    [nodes(3), node('n4', { dead: true }), agent({ on: [...THREE, 'n4'], tolerates: ['*'] })],
    newImage,
    { failures: [can('node-not-ready', 'node/n4')], ...unmodelled('tolerations') },
  ],
  [
    'or on another OS',
    [nodes(3), node('n4', { labels: { 'kubernetes.io/os': 'windows' } }), web()],
    adding(manifestOf(agent())),
    { failures: [can('other-os', AGENT, { related: ['node/n4'], name: 'windows' })] },
  ],
  [
    'need not start on a node that is being removed',
    [nodes(3), node('n4', { deleting: true }), web()],
    adding(manifestOf(agent())),
    {},
  ],
  [
    'must be admitted',
    [agent(), hard({ 'requests.cpu': 9 })],
    ({ app }) => delete app.resources.requests.cpu,
    { failures: [can('quota-needs-value', AGENT, { name: 'requests.cpu', related: [QUOTA] })] },
  ],
  [
    'may keep off the nodes of others',
    [agent(), web({ on: [] })],
    withPodSpec({ affinity: { podAntiAffinity: term('kubernetes.io/hostname') } }),
    {},
  ],
  [
    'are not followed across a zone',
    [zoned, agent(), web({ on: [] })],
    withPodSpec({ affinity: { podAntiAffinity: term(ZONE) } }),
    unmodelled('affinity'),
  ],
  [
    'or to other pods',
    [zoned, agent(), web()],
    withPodSpec({ affinity: { podAffinity: term(ZONE) } }),
    unmodelled('affinity'),
  ],
  [
    'or with a spread',
    [zoned, agent()],
    withPodSpec({
      topologySpreadConstraints: [
        {
          maxSkew: 1,
          topologyKey: ZONE,
          whenUnsatisfiable: 'DoNotSchedule',
          labelSelector: { matchLabels: { app: 'agent' } },
        },
      ],
    }),
    unmodelled('affinity'),
  ],
  [
    'or with a claim',
    [agent(), volume('files')],
    withPodSpec({ volumes: [{ name: 'files', persistentVolumeClaim: { claimName: 'files' } }] }),
    { unknowns: [{ trigger: 'volume', object: AGENT, name: 'files' }] },
  ],
]);

const SETTINGS = 'configmap/shop/settings';
const configured = (options = {}) => [web({ config: 'settings/mode', ...options }), configMap('settings')];
const loseKey = ({ find }) => (find('ConfigMap').data = { other: 'a' });
const exists = (name) => ({ policy: { assume: { exists: [name] } } });

table('a reference', [
  [
    'names its key',
    configured(),
    loseKey,
    { failures: [can('missing-reference', WEB, { related: [SETTINGS], name: 'mode' })] },
  ],
  ['of a workload with no pod is not asked', [...configured({ on: [] }), db()], loseKey, {}],
  [
    'that was lost before is no news',
    [web({ on: [crashing('n1')], config: 'settings/gone' }), configMap('settings')],
    loseKey,
    {},
  ],
  ['is assumed by name', configured(), loseKey, { assumed: [`exists ${SETTINGS}`] }, exists(SETTINGS)],
  [
    "so is an Ingress's",
    served(),
    adding(ingress('other')),
    { assumed: ['exists service/shop/other'] },
    exists('service/shop/other'),
  ],
]);

const POLICY = 'networkpolicy/shop/deny';
const harmless = (name) => ({ policy: { assume: { harmless: [name] } } });

table('what is called harmless', [
  [
    'is listed as an assumption',
    [web()],
    adding(networkPolicy('deny', { podSelector: {} })),
    { assumed: [`harmless ${POLICY}`] },
    harmless(POLICY),
  ],
  ['but not where nothing was in doubt', [web()], newImage, { assumed: [] }, harmless(WEB)],
]);

const scaled = (options = {}) => [web(options), autoscaler('web', { min: 2, max: 5 })];
const TAKEN_BACK = { unknowns: [{ trigger: 'autoscaler', object: WEB, name: 'web' }] };

table('under an autoscaler', [
  ['a higher count in its range', scaled(), replicas(5), {}],
  ['one above it', scaled(), replicas(6), TAKEN_BACK],
  ['a lower count', scaled(), replicas(2), TAKEN_BACK],
  [
    'a lower maximum removes pods',
    scaled(),
    setting('HorizontalPodAutoscaler', { minReplicas: 1, maxReplicas: 2 }),
    { lowest: { [WEB]: 1 } },
  ],
  [
    'a count of 0 stays',
    [...scaled({ on: [], cpu: 5000 }), db()],
    setting('HorizontalPodAutoscaler', { minReplicas: 3 }),
    {},
  ],
]);

const otherScheduler = withPodSpec({ schedulerName: 'other' });

table('a template under OnDelete', [
  ['that could start', [db({ onDelete: true })], newImage, { lowest: {} }],
  [
    'that could not is no certain failure, since no pod goes by itself',
    [db({ onDelete: true })],
    cpu(5),
    { failures: [can('no-room', DB, lacks('cpu', 3))] },
  ],
  [
    'that the model cannot place',
    [db({ onDelete: true })],
    otherScheduler,
    { unknowns: [{ trigger: 'other-scheduler', object: DB, name: 'other' }] },
  ],
  [
    'hides no other doubt',
    [db({ onDelete: true }), web()],
    both(newImage, adding(networkPolicy('deny', { podSelector: {} }))),
    { unknowns: [expect.objectContaining({ object: POLICY })] },
  ],
]);

const gate = [deployment('system/gate', { on: THREE }), ...webhook('gate')];
const GATE = 'deployment/system/gate';
const needsGate = [{ trigger: 'admission-webhook', object: GATE, name: 'gate.example' }];

table("a webhook's backend", [
  ['may roll', gate, newImage, {}],
  [
    'leaves a doubt if it goes',
    gate,
    dropping('Deployment'),
    { harms: [deletion(GATE)], unknowns: needsGate },
    accepting(GATE),
  ],
  [
    'or if its count is 0',
    gate,
    replicas(0),
    { harms: [{ kind: 'scaled-to-zero', object: GATE, acceptedBy: 'goal' }], unknowns: needsGate },
    accepting(GATE),
  ],
]);

table('a workload in a crash loop', [
  ['may get a new template', [web({ on: ['n1', crashing('n2')] })], cpu('200m'), {}],
  ['may grow while a pod is ready', [web({ on: ['n1', crashing('n2')] })], replicas(3), {}],
  ['may not if none is', [web({ on: [crashing('n2')] })], replicas(3), { failures: [can('crash-loop', WEB)] }],
  [
    'nor with a new template and the same image',
    [web({ on: [crashing('n2')] })],
    both(cpu('200m'), replicas(3)),
    { failures: [can('crash-loop', WEB)] },
  ],
  ['but may with a new image', [web({ on: [crashing('n2')] })], both(newImage, replicas(3)), {}],
]);

describe('the question that the kernel gets', () => {
  const { question, verdict } = synced([web()], newImage);

  it('has each sync as one step', () => {
    for (const steps of [[wait()], [...question.steps, ...question.steps]])
      expect(() => checkSyncs({ ...question, steps })).toThrow('each sync must be a step once');
  });

  it('has a digest, which covers the writes and what is accepted', () => {
    const others = [synced([web()], replicas(4)).verdict, checkSyncs({ ...question, accept: [WEB] })];
    expect(checkSyncs(question).digests).toEqual(verdict.digests);
    expect(new Set([verdict, ...others].map(({ digests }) => digests.plan)).size).toBe(3);
  });
});

describe('a step after a sync', () => {
  const patch = (kind, fields) => ({
    op: 'sync',
    writes: [{ verb: 'edit', object: object('apps/v1', kind, 'web'), edit: (now) => mergePatch(now, fields) }],
  });
  const remove = (apiVersion, kind) => ({
    op: 'sync',
    writes: [{ verb: 'delete', object: object(apiVersion, kind, 'web') }],
  });
  const rolls = patch('Deployment', { spec: { template: { metadata: { annotations: { at: '2' } } } } });
  const paced = [cordon('n1'), drain('n1', 'floors'), wait()];
  const reasonsOf = (parts, steps, accept = []) => {
    const { failures, unknowns } = checkWrites({ live: cluster(nodes(4), ...parts), steps, accept }).verdict;
    return [...failures.map(({ reason, step }) => `${reason} ${step}`), ...unknowns.map(({ trigger }) => trigger)];
  };

  it.each([
    [
      'finds no deleted workload',
      [web()],
      [remove('apps/v1', 'Deployment'), wait(), scale('web', 1)],
      ['missing-object 3'],
      [WEB],
    ],
    [
      'asks no deleted budget',
      [web(), budget('web', { minAvailable: 3 })],
      [remove('policy/v1', 'PodDisruptionBudget'), ...paced],
      [],
    ],
    ['must wait for its pods', [web()], [rolls], ['not-awaited 1']],
    ['may drain once it has', [web()], [rolls, wait(), ...paced], []],
    ['may only wait, under an autoscaler', scaled(), [rolls, wait()], []],
    ['and not drain', scaled(), [rolls, wait(), ...paced], ['autoscaler']],
    [
      'meets the quota of the pods before',
      [web(), quota('team', { pods: 4 })],
      [rolls, wait(), scale('web', 5), wait()],
      ['quota-exceeded 4'],
    ],
    ['is held to the rules of a plan', [web()], [rolls, wait(), scale('wbe', 1)], ['missing-object 3']],
  ])('%s', (_, parts, steps, expected, accept?) => expect(reasonsOf(parts, steps, accept)).toEqual(expected));
});
