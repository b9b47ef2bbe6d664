// Which nodes take a new pod.
import { describe, expect, it } from 'vitest';
import {
  api,
  container,
  DB,
  daemonSet,
  described,
  newPod,
  newPodIn,
  node,
  nodes,
  replicaSet,
  resource,
  snapshotOf,
  statefulSet,
  volume,
  web,
  workloadIn,
} from './support.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const is = (key, operator, ...values) => ({ key, operator, values });

describe('selectors', () => {
  const labelled = [
    node('a', { labels: { disk: 'ssd', cores: '8' } }),
    node('b', { labels: { disk: 'hdd', cores: '16' } }),
    node('c', { labels: { cores: 'many' } }),
  ];
  const taking = (podSpec) => newPod(labelled, web(['a'], { podSpec })).nodes.join('');
  const affinity = (...nodeSelectorTerms) => ({ nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } });

  it.each([
    [[[is('disk', 'In', 'ssd', 'hdd')]], 'ab'],
    [[[is('disk', 'NotIn', 'ssd')]], 'bc'],
    [[[is('disk', 'Exists')]], 'ab'],
    [[[is('disk', 'DoesNotExist')]], 'c'],
    [[[is('cores', 'Gt', '8')]], 'b'],
    [[[is('cores', 'Lt', '16')]], 'a'],
    [[[is('constructor', 'Exists')]], ''],
    [[[is('disk', 'Exists'), is('cores', 'In', '16', 'many')]], 'b'],
    [[[is('disk', 'In', 'ssd')], [is('cores', 'In', 'many')]], 'ac'],
    [[[]], ''],
    [[], ''],
  ])('the terms %j take the nodes %j', (terms, taken) => {
    expect(taking({ affinity: affinity(...terms.map((matchExpressions) => ({ matchExpressions }))) })).toBe(taken);
  });

  it.each([
    ['all of a nodeSelector', { nodeSelector: { disk: 'ssd', cores: '16' } }, ''],
    [
      'a nodeSelector and an affinity',
      { nodeSelector: { disk: 'hdd' }, affinity: affinity({ matchExpressions: [is('cores', 'Exists')] }) },
      'b',
    ],
    ['a name in matchFields', { affinity: affinity({ matchFields: [is('metadata.name', 'NotIn', 'b')] }) }, 'ac'],
    [
      'no preference',
      {
        affinity: {
          nodeAffinity: {
            preferredDuringSchedulingIgnoredDuringExecution: [
              { weight: 1, preference: { matchExpressions: [is('disk', 'In', 'ssd')] } },
            ],
          },
        },
      },
      'abc',
    ],
    [
      'the key of a spread',
      { topologySpreadConstraints: [{ topologyKey: 'disk', maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }] },
      'ab',
    ],
    [
      'not that of a spread that is a wish',
      { topologySpreadConstraints: [{ topologyKey: 'disk', maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway' }] },
      'abc',
    ],
  ])('a node must meet %s', (_, podSpec, taken) => {
    expect(taking(podSpec)).toBe(taken);
  });

  it('a selector that a webhook gave the live pods holds for the next', () => {
    expect(newPod(labelled, web([{ node: 'a', raw: { spec: { nodeSelector: { disk: 'ssd' } } } }])).nodes).toEqual([
      'a',
    ]);
  });
});

describe('taints', () => {
  const tainted = [
    node('a'),
    node('b', { taints: ['team=x'] }),
    node('c', { taints: ['team=y:NoExecute'] }),
    node('d', { taints: ['team=x', 'gpu'] }),
    node('e', { taints: ['spot:PreferNoSchedule'] }),
  ];
  const tolerating = (...tolerations) => newPod(tainted, web(['a'], { podSpec: { tolerations } }));
  it.each([
    [[], 'ae'],
    [[{ key: 'team', value: 'x' }], 'abe'],
    [[{ key: 'team', operator: 'Equal' }], 'ae'],
    [[{ key: 'team', operator: 'Exists' }], 'abce'],
    [[{ key: 'team', operator: 'Exists', effect: 'NoExecute' }], 'ace'],
    [[{ key: 'team', value: 'x' }, { key: 'gpu' }], 'abde'],
    [[{ operator: 'Exists' }], 'abcde'],
  ])('the tolerations %j take the nodes %s', (tolerations, taken) => {
    expect(tolerating(...tolerations)).toMatchObject({ nodes: [...taken] });
    expect(tolerating(...tolerations).unknown).toBeUndefined();
  });

  it.each([
    [{ operator: 'Exists' }, true],
    [{ operator: 'Exists', effect: 'NoExecute' }, false],
    [{ key: 'node.kubernetes.io/unschedulable', operator: 'Exists' }, true],
  ])('the toleration %j ignores a cordon: %s', (toleration, ignores) => {
    expect(tolerating(toleration).toleratesCordon).toBe(ignores);
  });

  const unmodelled = { trigger: 'unmodelled-field', name: 'tolerations' };
  it('a toleration that runs out, or that takes a dead node, is not covered', () => {
    expect(tolerating({ key: 'team', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 5 }).unknown).toEqual(
      unmodelled,
    );
    expect(newPod(node('a'), node('b', { dead: true }), web(['a'], { tolerates: ['*'] })).unknown).toEqual(unmodelled);
  });

  it('a node that is not ready takes no pod, even before it is tainted', () => {
    expect(newPod(node('a'), node('b', { dead: true, raw: { spec: { taints: [] } } }), web(['a'])).nodes).toEqual([
      'a',
    ]);
  });

  it('a toleration that the template of a bare ReplicaSet has lost is gone', () => {
    const old = { node: 'b', raw: { spec: { tolerations: [{ key: 'team', operator: 'Exists' }] } } };
    expect(newPodIn(snapshotOf(tainted, replicaSet('web', { on: [old] })), 'replicaset/shop/web').nodes).toEqual([
      'a',
      'e',
    ]);
  });
});

describe('rivals', () => {
  const port = (fields, podSpec = {}) => ({
    podSpec: { containers: [container('app', {}, {}, { ports: [{ containerPort: 80, ...fields }] })], ...podSpec },
  });
  it.each([
    [port({ hostPort: 80 }), port({ hostPort: 80, protocol: 'TCP' }), true],
    [port({ hostPort: 80 }), port({ hostPort: 81 }), false],
    [port({ hostPort: 80 }), port({ hostPort: 80, protocol: 'UDP' }), false],
    [port({ hostPort: 80, hostIP: '10.0.0.1' }), port({ hostPort: 80, hostIP: '10.0.0.2' }), false],
    [port({ hostPort: 80, hostIP: '10.0.0.1' }), port({ hostPort: 80, hostIP: '0.0.0.0' }), true],
    [port({}), port({}), false],
    [port({}, { hostNetwork: true }), port({ hostPort: 80 }), true],
  ])('host ports, case %#', (own, other, clash) => {
    expect(newPod(nodes(2), web(['n1'], own), daemonSet('proxy', { on: ['n2'], ...other })).nodes).toEqual(
      clash ? ['n1'] : ['n1', 'n2'],
    );
  });

  const selector = { labelSelector: { matchLabels: { app: 'proxy' } } };
  it.each([
    ['shop', selector, true],
    ['edge', selector, false],
    ['edge', { ...selector, namespaces: ['edge'] }, true],
    ['shop', { ...selector, namespaces: ['edge'] }, false],
    ['edge', { ...selector, namespaceSelector: {} }, true],
    ['edge', { ...selector, namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'edge' } } }, true],
    ['shop', { ...selector, namespaceSelector: { matchLabels: { team: 'x' } } }, false],
    ['shop', { labelSelector: {} }, true],
    ['shop', {}, false],
    ['shop', { labelSelector: {}, matchLabelKeys: ['app'] }, false],
    ['shop', { labelSelector: {}, matchLabelKeys: ['absent'] }, true],
    ['shop', { labelSelector: {}, mismatchLabelKeys: ['app'] }, true],
    ['shop', { ...selector, mismatchLabelKeys: ['tenant'] }, false],
  ])('a pod in %s against the anti-affinity %j: %s', (namespace, term, clash) => {
    const podSpec = {
      affinity: { podAntiAffinity: { [REQUIRED]: [{ topologyKey: 'kubernetes.io/hostname', ...term }] } },
    };
    const labels = { tenant: 'x' };
    expect(
      newPod(nodes(2), web(['n1'], { podSpec, labels }), daemonSet(`${namespace}/proxy`, { on: ['n2'], labels })).nodes,
    ).toEqual(clash ? ['n1'] : ['n1', 'n2']);
  });
});

describe('volumes', () => {
  const zoned = [node('a', { zone: 'x' }), node('b', { zone: 'y' }), node('c')];
  const claim = (spec = {}, metadata = {}) =>
    resource('v1', 'PersistentVolumeClaim', 'shop/files', {
      metadata,
      spec: { accessModes: ['ReadWriteOnce'], volumeName: 'pv', ...spec },
    });
  const bound = (spec = {}, labels = {}) => [
    claim(),
    resource('v1', 'PersistentVolume', 'pv', { metadata: { labels }, spec }),
  ];
  const mounting = (...more) => newPod(zoned, web(['a'], { claim: 'files' }), ...more);
  const tiedTo = (key, ...values) => ({
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [is(key, 'In', ...values)] }] } },
  });
  const ZONE = 'topology.kubernetes.io/zone';
  const unknownVolume = (name = 'files') => ({ trigger: 'volume', name });

  it.each([
    ['no tie', bound(), 'abc'],
    ['a node affinity', bound(tiedTo(ZONE, 'y')), 'b'],
    ['a zone label, which a node with no zone passes', bound({}, { [ZONE]: 'x' }), 'ac'],
    ['an old label for two zones', bound({}, { 'failure-domain.beta.kubernetes.io/zone': 'y__z' }), 'bc'],
  ])('with %s', (_, objects, taken) => {
    expect(mounting(objects).nodes.join('')).toBe(taken);
  });

  it.each([
    [ZONE, false],
    ['topology.ebs.csi.aws.com/zone', false],
    ['kubernetes.io/hostname', true],
    ['openebs.io/nodename', true],
  ])('a tie by %s rules out a new node: %s', (key, byName) => {
    const snapshot = snapshotOf(
      node('a', { labels: { [key]: 'a' } }),
      web(['a'], { claim: 'files' }),
      bound(tiedTo(key, 'a')),
    );
    expect(snapshot.pools[newPodIn(snapshot).pool].byName).toBe(byName);
  });

  it.each([
    ['a claim that the dump lacks', []],
    ['a volume that it lacks', [claim()]],
    ['a claim that is being deleted', [claim({}, { deletionTimestamp: '2025-01-01T00:00:00Z' }), bound()[1]]],
  ])('%s is not covered', (_, objects) => {
    expect(mounting(objects).unknown).toEqual(unknownVolume());
  });

  it('nor is a disk with no claim', () => {
    expect(
      newPod(zoned, web(['a'], { podSpec: { volumes: [{ name: 'disk', gcePersistentDisk: { pdName: 'd' } }] } }))
        .unknown,
    ).toEqual(unknownVolume('disk'));
  });

  const unbound = (storageClass) =>
    newPod(
      zoned,
      api(['a']),
      web([], { claim: 'files' }),
      claim({ volumeName: undefined, storageClassName: 'fast' }),
      resource('storage.k8s.io/v1', 'StorageClass', 'fast', { provisioner: 'disk.example', ...storageClass }),
    );
  it('a volume that is made for its first pod can be in any zone that its class allows', () => {
    const allowedTopologies = [{ matchLabelExpressions: [{ key: ZONE, values: ['y'] }] }];
    const pod = unbound({ volumeBindingMode: 'WaitForFirstConsumer', allowedTopologies });
    expect([pod.nodes, pod.newClaim.claim, pod.unknown]).toEqual([['b'], 'files', undefined]);
  });

  it.each([
    { volumeBindingMode: 'Immediate' },
    { volumeBindingMode: 'WaitForFirstConsumer', provisioner: 'kubernetes.io/no-provisioner' },
  ])('one of the class %j is not covered', (storageClass) => {
    expect(unbound(storageClass).unknown).toEqual(unknownVolume());
  });

  it('a scale-up takes the claim that a scale-down left', () => {
    const snapshot = snapshotOf(
      zoned,
      statefulSet('db', { on: ['a'], volumes: 'zone' }),
      volume('data-db-1', { zone: 'y' }),
    );
    expect(workloadIn(snapshot, DB).groups.map(({ revisions }) => described(snapshot, revisions[0]).nodes)).toEqual([
      ['a'],
      ['b'],
    ]);
  });

  it.each([
    ['ReadWriteOnce', {}, true],
    ['ReadWriteMany', {}, false],
    ['ReadOnlyMany', {}, false],
    ['ReadWriteOnce', { nfs: { server: 'files' } }, false],
    ['ReadWriteOnce', tiedTo(ZONE, 'x'), false],
    ['ReadWriteOncePod', tiedTo(ZONE, 'x'), true],
  ])('%s with %j can be wanted twice: %s', (mode, spec, risky) => {
    const { singleWriter } = mounting(claim({ accessModes: [mode] }), bound({ accessModes: [mode], ...spec })[1]);
    expect(singleWriter).toEqual(risky ? { claim: 'files', shared: false } : undefined);
  });

  const EBS = 'ebs.csi.aws.com';
  const drivers = (name, ...list) => resource('storage.k8s.io/v1', 'CSINode', name, { spec: { drivers: list } });
  const limit = (count) => ({ name: EBS, allocatable: { count } });
  it.each([{ csi: { driver: EBS } }, { awsElasticBlockStore: { volumeID: 'vol-1' } }])(
    '%j counts against the attach limit of each node',
    (source) => {
      const snapshot = snapshotOf(
        nodes(2),
        web(['n1'], { claim: 'files' }),
        bound(source),
        drivers('n1', limit(25)),
        drivers('n2', limit(3)),
      );
      const attachments = `attachable-volumes-csi-${EBS}`;
      expect(newPodIn(snapshot).requests[attachments]).toBe(1);
      expect(snapshot.nodes.map(({ allocatable }) => allocatable[snapshot.resources.indexOf(attachments)])).toEqual([
        25, 3,
      ]);
    },
  );

  it('a node without the driver, which the scheduler can pick, is unfit', () => {
    const { unfit } = mounting(bound({ csi: { driver: EBS } }), drivers('a', limit(25)), drivers('b'));
    expect(unfit).toMatchObject([{ cause: 'no-driver', name: EBS }]);
  });
});
