import { describe, expect, it } from 'vitest';
import { isCrashing, toSnapshot } from '../src/index.js';
import { findingsOf } from './findings.js';
import {
  ANY_DOWNTIME,
  barePod,
  cluster,
  container,
  cordon,
  deployment,
  empty,
  job,
  newPod,
  node,
  nodes,
  OPERATOR,
  replicaSet,
  resource,
  restart,
  sick,
  snapshotOf,
  statefulSet,
  times,
  volume,
  wait,
  web,
  webhook,
  workloadIn,
} from './support.js';

const mounting = (source, mount = {}) => ({
  podSpec: {
    volumes: [{ name: 'files', ...source }],
    containers: [container('app', {}, undefined, { volumeMounts: [{ name: 'files', mountPath: '/data', ...mount }] })],
  },
});
const podWith = (options) => newPod(nodes(2), web(['n1'], options));

describe('data on the node', () => {
  it.each([
    '/srv/store',
    '/var/lib/mysql/',
    '/tmp/data',
    '/usr/local/pgsql',
    '/etcd',
    'D:\\data',
    '/etc/pihole',
    '/usr/share/elasticsearch/data',
    '/usr/src/app/uploads',
    '/var/lib/docker/volumes/db/_data',
    '/run/desktop/mnt/host/c/db',
    '/run/media/disk',
  ])('is in %s', (path) => {
    expect(podWith(mounting({ hostPath: { path } })).nodeVolumes).toEqual(['files']);
  });

  it.each([
    '/',
    '/var/log/pods',
    '/var/run/docker.sock',
    '/etc',
    '/etc/ssl',
    '/etc/localtime',
    '/usr/share/zoneinfo/UTC',
    '/var/lib/docker/containers',
    '/run/containerd',
    '//sys',
    '/var/lib/kubelet',
    'C:\\var\\log',
  ])('is not in %s', (path) => expect(podWith(mounting({ hostPath: { path } })).nodeVolumes).toBeUndefined());

  it.each([
    ['a socket', mounting({ hostPath: { path: '/srv/agent', type: 'Socket' } })],
    ['a read-only mount', mounting({ hostPath: { path: '/srv/store' } }, { readOnly: true })],
    [
      'the one node that the pod can have',
      { ...mounting({ hostPath: { path: '/srv/store' } }), nodeSelector: { 'kubernetes.io/hostname': 'n1' } },
    ],
  ])('is not lost with %s', (_, options) => expect(podWith(options).nodeVolumes).toBeUndefined());

  it('is in a generic ephemeral volume', () => {
    expect(podWith(mounting({ ephemeral: { volumeClaimTemplate: { spec: {} } } })).nodeVolumes).toEqual(['files']);
  });

  it('is in a hostPath volume that a claim is bound to, unless the volume names its node', () => {
    const volumesOf = (options) =>
      toSnapshot(
        cluster(nodes(2), web(['n1'], { claim: 'files' }), volume('files', options)).map((one) =>
          one.kind === 'PersistentVolume' ? { ...one, spec: { ...one.spec, hostPath: { path: '/mnt/data' } } } : one,
        ),
      ).shapes.flatMap(({ nodeVolumes = [] }) => nodeVolumes);
    expect(volumesOf({})).toContain('files');
    expect(volumesOf({ node: 'n1' })).toEqual([]);
  });

  it.each([
    ...['/tmp/', '/var/tmp', '/var/run/app', '/dev/shm', '/var/cache/nginx', '/home/a/.cache/x'].map((at) => [
      at,
      true,
    ]),
    ...['/data', '/tmp/kafka-logs', '/var/tmp/zookeeper', '/tmpdata', '/cache/db/data', '/running'].map((at) => [
      at,
      false,
    ]),
  ])('at %s is scratch: %s', (mountPath, isScratch) => {
    const { emptyDirs, scratch } = podWith(mounting({ emptyDir: {} }, { mountPath }));
    expect({ emptyDirs, scratch }).toEqual({ emptyDirs: ['files'], scratch: isScratch ? ['files'] : undefined });
  });

  it.each([
    [{ name: 'tmp-volume', emptyDir: {} }, '/tmp/audit', true],
    [{ name: 'templates', emptyDir: {} }, '/tmp/audit', false],
    [{ name: 'tmp-volume', emptyDir: {} }, '/data', false],
    [{ name: 'files', hostPath: { path: '/mnt/cache' } }, '/var/cache/app', true],
    [{ name: 'files', hostPath: { path: '/srv/bind' } }, '/var/cache/bind', false],
    [{ name: 'files', hostPath: { path: '/data/kafka' } }, '/tmp', false],
  ])('in %j at %s is scratch: %s', (source, mountPath, isScratch) => {
    const { name } = source;
    expect(podWith(mounting(source, { name, mountPath })).scratch).toEqual(isScratch ? [name] : undefined);
  });
});

describe('a container keeps failing', () => {
  it.each([
    [{ state: { waiting: { reason: 'CrashLoopBackOff' } } }, true],
    [{ state: { waiting: { reason: 'ImagePullBackOff' } } }, true],
    [{ state: { terminated: { exitCode: 1 } }, restartCount: 9 }, true],
    [{ state: { waiting: { reason: 'ContainerCreating' } } }, false],
    [{ state: { running: {} }, restartCount: 1 }, false],
    [{ state: { running: {} }, restartCount: 9, ready: true }, false],
  ])('with %j: %s', (status, expected) => {
    for (const list of ['containerStatuses', 'initContainerStatuses'])
      expect(isCrashing({ status: { [list]: [status] } })).toBe(expected);
  });
});

it.each([
  [{ taints: ['ToBeDeletedByClusterAutoscaler=1'] }, true],
  [{ taints: ['karpenter.sh/disrupted'] }, true],
  [{ raw: { metadata: { deletionTimestamp: '2027-01-01T00:00:00Z' } } }, true],
  [{ taints: ['DeletionCandidateOfClusterAutoscaler=1:PreferNoSchedule'] }, undefined],
])('a node with %j is leaving: %s', (options, leaving) => {
  expect(snapshotOf(node('n1', options), web(['n1'])).nodes[0].leaving).toBe(leaving);
});

it.each([
  [{ labels: { 'longhorn.io/node': 'n1' } }, true],
  [{ nodeSelector: { 'kubernetes.io/hostname': 'n1' } }, true],
  [{ labels: { 'kubernetes.io/hostname': 'n1' } }, undefined],
  [{ labels: { release: 'n1' } }, undefined],
])("an operator's pod with %j is tied to its node: %s", (options, tied) => {
  const snapshot = snapshotOf(nodes(2), barePod('manager', { on: ['n1'], owner: OPERATOR, ...options }));
  expect(snapshot.workloads[0].groups[0].tiedToNode).toBe(tied);
});

it('instances that share an owner are peers', () => {
  const ownedBy = (name) => ({ raw: { metadata: { ownerReferences: [{ ...OPERATOR, name, controller: true }] } } });
  const sets = ['pg', 'pg', 'other'].map((owner, index) =>
    statefulSet(`db${index}`, { on: ['n1'], ...ownedBy(owner) }),
  );
  const [first, second, third] = snapshotOf(nodes(1), sets).workloads.map(({ peerGroup }) => peerGroup);
  expect([first === second, first === third]).toEqual([true, false]);
});

describe('a Deployment that is the template of another controller', () => {
  const template = deployment('web', { on: [], replicas: 0 });
  const ownedBy = (apiVersion, kind) => ({
    metadata: { ownerReferences: [{ apiVersion, kind, name: 'web', controller: true }] },
  });
  const set = (app) =>
    replicaSet('web-7d', { on: ['n1'], labels: { app }, raw: ownedBy('argoproj.io/v1alpha1', 'Rollout') });
  const rollout = resource('argoproj.io/v1alpha1', 'Rollout', 'shop/web', {
    spec: { workloadRef: { kind: 'Deployment', name: 'web' } },
  });
  const primary = deployment('web-primary', { on: ['n1'], raw: ownedBy('flagger.app/v1beta1', 'Canary') });

  it.each([
    ['a Rollout', [set('other'), rollout], ['operator Rollout']],
    ["a Rollout's ReplicaSet", [set('web')], ['operator Rollout']],
    ['a Canary', [primary], ['operator Canary']],
    ['no Rollout of other pods', [set('other')], []],
  ])('is known by %s', (_, parts, findings) => {
    expect(findingsOf([nodes(2), template, ...parts], [restart('web'), wait()])).toEqual(findings);
  });
});

it('reads how long a pod takes to start and to stop', () => {
  const slow = container('app', {}, undefined, { readinessProbe: { initialDelaySeconds: 40 } });
  const options = {
    podSpec: { containers: [slow], terminationGracePeriodSeconds: 900 },
    raw: { spec: { minReadySeconds: 70 } },
  };
  const facts = workloadIn(snapshotOf(nodes(1), web(['n1'], options)));
  expect(facts).toMatchObject({ startSeconds: 40, graceSeconds: 900, minReadySeconds: 70 });
});

describe('a dump that shows that it is partial', () => {
  const builtIn = ['default', 'kube-public', 'kube-system'].map((name) => resource('v1', 'Namespace', name));
  const served = nodes(3, { raw: { metadata: { resourceVersion: '7' } } });
  const services = ['default/kubernetes', 'shop/web'].map((name) => resource('v1', 'Service', name));
  const on = ['n1', 'n2', 'n3'];
  const whole = cluster(served, web(on), deployment('pay/api', { on }), builtIn, services);
  const within = (...names) => whole.filter(({ metadata: { namespace } }) => !namespace || names.includes(namespace));

  it('is not a whole one', () => expect(toSnapshot(whole).workloads).toHaveLength(2));

  it.each([
    ['`get all,nodes`', whole.filter(({ kind }) => kind !== 'Namespace'), 'no namespaces'],
    ['`-n pay`', within('pay'), 'namespace pay alone'],
    ['two namespaces', within('pay', 'shop'), 'not default/kubernetes'],
    ['the pods of one node', whole.filter(({ kind, spec }) => kind !== 'Pod' || spec.nodeName === 'n1'), '6 are ready'],
  ])('is one of %s', (_, objects, cause) => expect(() => toSnapshot(objects)).toThrow(cause));
});

describe('what else a dump shows', () => {
  const two = ['n1', 'n2'];

  it.each([
    [[sick('n2')], ['webhook-down gate.example']],
    [['n2'], []],
  ])('a webhook on nodes whose pods are %j', (on, findings) => {
    const rules = [{ apiGroups: [''], operations: ['UPDATE'], resources: ['nodes'] }];
    const parts = [nodes(2), deployment('system/gate', { on }), webhook('gate', { rules })];
    expect(findingsOf(parts, [cordon('n1')])).toEqual(findings);
  });

  it.each([
    ['old', []],
    ['new', ['unmodelled-field priorityClassName']],
  ])('live pods of the class `old`, where the default is %s', (current, findings) => {
    const classes = ['old', 'new'].map((name) =>
      resource('scheduling.k8s.io/v1', 'PriorityClass', name, { value: 0, globalDefault: name === current }),
    );
    const on = two.map((node) => ({ node, raw: { spec: { priorityClassName: 'old' } } }));
    expect(findingsOf([nodes(3), web(on), classes], empty('n1'))).toEqual(findings);
  });

  it.each([
    [0, []],
    [1, ['no-room']],
  ])('%i stray volumes on a node that can attach one', (count, findings) => {
    const drivers = [{ name: 'disk.csi.example', allocatable: { count: 1 } }];
    const attached = (count) => ({
      raw: { status: { volumesAttached: times(count, { name: 'kubernetes.io/csi/disk.csi.example^a' }) } },
    });
    const parts = [
      [node('n1', attached(1)), node('n2', attached(count))],
      two.map((name) => resource('storage.k8s.io/v1', 'CSINode', name, { spec: { drivers } })),
      statefulSet('db', { on: ['n1'], volumes: 'anywhere' }),
    ];
    expect(findingsOf(parts, empty('n1'), ANY_DOWNTIME)).toEqual(findings);
  });

  it.each([
    [0, []],
    [6, ['wait-too-short']],
  ])("a Job's back-off after %i failures", (failed, findings) => {
    const parts = [nodes(2), job('export', { on: ['n1'], backoffLimit: 9, raw: { status: { failed } } })];
    expect(findingsOf(parts, empty('n1'))).toEqual(findings);
  });
});
