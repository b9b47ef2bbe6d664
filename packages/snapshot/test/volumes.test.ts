import { describe, expect, it } from 'vitest';
import { findingsOf } from './findings.js';
import {
  ANY_DOWNTIME,
  api,
  cluster,
  cordon,
  empty,
  node,
  nodes,
  resource,
  restart,
  scale,
  statefulSet,
  terminating,
  volume,
  wait,
  web,
} from './support.js';

const roll = [restart('web'), wait()];
const start = [scale('web', 1), wait()];
const mounting = (on) => web(on, { claim: 'data' });

/** The claim `data` and its volume, with these fields on the volume. */
const bound = ({ metadata = {}, spec = {} }, accessMode = undefined) =>
  cluster(volume('data', { accessMode }))
    .filter(({ kind }) => kind.startsWith('PersistentVolume'))
    .map((one) =>
      one.kind === 'PersistentVolume'
        ? { ...one, metadata: { ...one.metadata, ...metadata }, spec: { ...one.spec, ...spec } }
        : one,
    );

describe('a volume that one node attaches', () => {
  it.each([
    ['n1', ['volume-in-use']],
    ['n2', []],
  ])('is wanted on the one node without a taint, n2, and held on %s', (holder, findings) => {
    const parts = [node('n1', { taints: ['retired'] }), node('n2'), mounting([holder]), volume('data')];
    expect(findingsOf(parts, roll)).toEqual(findings);
  });

  it.each([
    ['ReadWriteOnce', ['ReadWriteOnce', 'ReadOnlyMany'], ['volume-in-use']],
    ['ReadOnlyMany', ['ReadWriteOnce', 'ReadOnlyMany'], []],
    ['ReadWriteOnce', ['ReadWriteOnce', 'ReadWriteMany'], []],
  ])('is claimed as %s, and offers %j', (claimed, accessModes, findings) => {
    expect(findingsOf([nodes(2), mounting(['n1']), bound({ spec: { accessModes } }, claimed)], roll)).toEqual(findings);
  });

  it.each([
    ['never goes', { dead: true }, ['volume-in-use']],
    ['is about to go', {}, []],
  ])('is held by a pod that %s', (_, n2, findings) => {
    const parts = [node('n1'), node('n2', n2), mounting([terminating('n2')]), volume('data')];
    expect(findingsOf(parts, start)).toEqual(findings);
  });
});

it.each([
  ['2025-01-01T00:00:00Z', ['volume data']],
  [undefined, []],
])('a volume with the deletionTimestamp %s is attached again', (deletionTimestamp, findings) => {
  const parts = [nodes(2), mounting(['n1']), bound({ metadata: { deletionTimestamp } })];
  expect(findingsOf(parts, empty('n1'), ANY_DOWNTIME)).toEqual(findings);
});

it.each([
  ['matchFields', 'metadata.name', ['unmodelled-field matchFields']],
  ['matchExpressions', 'kubernetes.io/hostname', []],
])('a volume that names its node in %s holds a new pod to it', (list, key, findings) => {
  const required = { nodeSelectorTerms: [{ [list]: [{ key, operator: 'In', values: ['n1'] }] }] };
  expect(findingsOf([nodes(2), mounting(['n1']), bound({ spec: { nodeAffinity: { required } } })], roll)).toEqual(
    findings,
  );
});

it.each([
  [[], ['no-driver']],
  [[{ name: 'disk.csi.example' }], []],
])('a volume is mounted where each node has the drivers %j', (drivers, findings) => {
  const csiNodes = ['n1', 'n2'].map((name) => resource('storage.k8s.io/v1', 'CSINode', name, { spec: { drivers } }));
  const parts = [nodes(2), mounting(['n1']), volume('data'), csiNodes];
  expect(findingsOf(parts, empty('n1'), ANY_DOWNTIME)).toEqual(findings);
});

describe('a claim that waits for its first pod', () => {
  const storageClass = resource('storage.k8s.io/v1', 'StorageClass', 'standard', {
    provisioner: 'disk.csi.example',
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  const selected = (name) => ({ annotations: { 'volume.kubernetes.io/selected-node': name } });
  it.each([
    ['with nothing more', {}, {}, []],
    ['for which an open node is chosen', selected('n2'), {}, []],
    ['for which a cordoned node is chosen', selected('n1'), {}, ['no-node']],
    ['that is being deleted', { deletionTimestamp: '2025-01-01T00:00:00Z' }, {}, ['volume data']],
    ['that selects among existing volumes', {}, { selector: { matchLabels: { tier: 'fast' } } }, ['volume data']],
  ])('%s', (_, metadata, spec, findings) => {
    const claim = resource('v1', 'PersistentVolumeClaim', 'shop/data', {
      metadata,
      spec: { accessModes: ['ReadWriteOnce'], storageClassName: 'standard', ...spec },
    });
    const parts = [nodes(2), api(['n2']), mounting([]), storageClass, claim];
    expect(findingsOf(parts, [cordon('n1'), ...start])).toEqual(findings);
  });
});

it.each([
  ['gold', ['quota-exceeded']],
  ['silver', []],
  [undefined, []],
])(
  'a quota on the claims of the attributes class gold, and a new claim of %s',
  (volumeAttributesClassName, findings) => {
    const matchExpressions = [{ scopeName: 'VolumeAttributesClass', operator: 'In', values: ['gold'] }];
    const limit = resource('v1', 'ResourceQuota', 'shop/gold', {
      spec: { hard: { persistentvolumeclaims: '0' }, scopeSelector: { matchExpressions } },
    });
    const spec = { accessModes: ['ReadWriteOnce'], storageClassName: 'standard', volumeAttributesClassName };
    const raw = { spec: { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec }] } };
    const parts = [nodes(1), api(['n1']), statefulSet('db', { on: [], raw }), limit];
    expect(findingsOf(parts, [scale('statefulset/db', 1), wait()])).toEqual(findings);
  },
);
