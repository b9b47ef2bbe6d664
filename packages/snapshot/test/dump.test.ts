import { hash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { DUMP_COMMAND, SnapshotBuilder, SnapshotError, toSnapshot } from '../src/index.js';
import {
  autoscaler,
  barePod,
  budget,
  cluster,
  container,
  daemonSet,
  deployment,
  job,
  limitRange,
  node,
  nodes,
  quota,
  replicaSet,
  resource,
  snapshotOf,
  statefulSet,
  volume,
  web,
} from './support.js';

const on = ['n1', 'n2', 'n3'];
const whole = cluster(
  nodes(3),
  web(on),
  deployment('pay/api', { on }),
  statefulSet('db', { on }),
  daemonSet('logs', { on }),
  job('report', { on }),
);
const without = (isLeftOut) => whole.filter((object) => !isLeftOut(object));

function refusalOf(objects) {
  try {
    toSnapshot(objects);
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    return { message: error.message, index: error.index };
  }
}

describe('a part of a cluster is refused', () => {
  it.each([
    ['Node', 'no nodes'],
    ['Pod', 'no pods'],
    ['ReplicaSet', 'no ReplicaSets'],
    ['Deployment', 'no Deployments'],
    ['StatefulSet', 'no StatefulSets'],
    ['DaemonSet', 'no DaemonSets'],
    ['Job', 'no Jobs'],
  ])('without the kind %s', (missing, cause) => {
    expect(refusalOf(without(({ kind }) => kind === missing))?.message).toContain(`the dump holds ${cause}`);
  });

  it('with the pods of one namespace', () => {
    expect(
      refusalOf(without(({ kind, metadata }) => kind === 'Pod' && metadata.namespace === 'pay'))?.message,
    ).toContain('no pod of pay');
  });

  it('with one node of three, though not for a node that has just gone', () => {
    expect(refusalOf(without(({ kind, metadata }) => kind === 'Node' && metadata.name !== 'n1'))?.message).toContain(
      'node',
    );
    expect(refusalOf(without(({ kind, metadata }) => kind === 'Node' && metadata.name === 'n1'))).toBeUndefined();
  });

  it('and the command for a whole one asks for the fields that show GitOps', () => {
    expect(DUMP_COMMAND).toContain('--show-managed-fields');
  });
});

describe('kinds that a cluster can lack are listed', () => {
  const optional = [
    budget('web', { minAvailable: 1 }),
    quota('q', { pods: 9 }),
    limitRange([]),
    autoscaler('web', { min: 1, max: 2 }),
  ];
  it.each([
    [[], ['PodDisruptionBudget', 'ResourceQuota', 'LimitRange', 'HorizontalPodAutoscaler']],
    [optional, []],
    [[...optional, volume('files')], ['CSINode']],
  ])('case %#', (more, absent) => {
    expect(snapshotOf(nodes(1), web(['n1']), more).absentKinds).toEqual(absent);
  });
});

describe('a malformed object is refused, with its place in the dump', () => {
  const pod = (spec) =>
    resource('v1', 'Pod', 'shop/odd', { spec: { containers: [container('app')], ...spec }, status: {} });
  it.each([
    [null, 'object'],
    ['text', 'object'],
    [{ metadata: { name: 'odd' } }, 'kind'],
    [
      resource('v1', 'Node', 'odd', { status: { allocatable: { cpu: 'four' } } }),
      'Node odd is not as Kubernetes writes it: status.allocatable.cpu: not a quantity',
    ],
    [resource('policy/v1', 'PodDisruptionBudget', 'shop/odd', { spec: { minAvailable: 'half' } }), 'spec.minAvailable'],
    [resource('apps/v1', 'Deployment', 'shop/odd', { spec: { replicas: 1 } }), 'template'],
    [pod({ containers: [container('app', { cpu: '-1' })] }), 'not a quantity'],
    [resource('v1', 'Namespace', 'odd', { metadata: { name: 'odd', labels: { tier: 1 } } }), 'metadata.labels.tier: '],
    [
      resource('v1', 'Namespace', 'odd', { metadata: { name: 'odd', labels: { tier: null } } }),
      'metadata.labels.tier: ',
    ],
    [{ apiVersion: 'v1', kind: 'Namespace' }, 'metadata: '],
    [pod({ tolerations: 'all' }), 'tolerations'],
    [pod({ containers: 'app' }), 'Pod odd'],
    [pod({ priority: Number.POSITIVE_INFINITY }), 'spec.priority: '],
    [pod({ tolerations: [{ operator: 'Exists', tolerationSeconds: Number.NaN }] }), 'tolerationSeconds: '],
    [{ ...whole.find(({ kind }) => kind === 'Node'), spec: { unschedulable: true } }, 'Node n1 is in the dump twice'],
  ])('case %#', (object, cause) => {
    expect(refusalOf([...whole, object])).toEqual({ message: expect.stringContaining(cause), index: whole.length });
  });
});

describe('the snapshot stays the same', () => {
  it.each([
    ['in any order', whole.toReversed()],
    ['with objects that come twice', [...whole, ...whole]],
    ['with kinds that do not matter', [...whole, resource('v1', 'ConfigMap', 'shop/settings', { data: {} })]],
    [
      'with a custom resource that has the name of a kind',
      [...whole, resource('longhorn.io/v1beta2', 'Node', 'n1', { spec: { disks: {} } })],
    ],
  ])('%s', (_, objects) => {
    expect(toSnapshot(objects)).toEqual(toSnapshot(whole));
  });
});

it('reads null as a missing field, before and after the schemas are compiled', () => {
  const withUnset = (unset) => {
    const podSpec = {
      containers: [container('app', {}, {}, { resources: unset })],
      nodeSelector: unset,
      priority: unset,
    };
    const raw = { metadata: { annotations: unset, ownerReferences: unset }, status: unset };
    return snapshotOf(node('n1', { raw: { spec: { taints: unset } } }), web(['n1'], { podSpec, raw }));
  };
  const expected = withUnset(undefined);
  for (let round = 0; round < 200; round++) expect(withUnset(null)).toEqual(expected);
});

it('has the same digest with the SHA-256 of the platform, and takes the one that it is given', () => {
  const builder = new SnapshotBuilder();
  for (const object of cluster(nodes(1), web(['n1']), node('n2', { labels: { site: 'Zürich 😀' } })))
    builder.add(object);
  expect(builder.finish((text) => hash('sha256', text))).toEqual(builder.finish());
  expect(builder.finish(() => 'given').digest).toBe('sha256:given');
});

it('keeps no text that can be secret, not even in its digest', () => {
  const withSecret = (secret) => {
    const annotations = {
      note: secret,
      'kubectl.kubernetes.io/last-applied-configuration': secret,
      'argocd.argoproj.io/tracking-id': secret,
    };
    const fields = {
      env: [{ name: secret, value: secret }],
      envFrom: [{ secretRef: { name: 'keys' } }],
      command: [secret],
      args: [secret],
      readinessProbe: { httpGet: { httpHeaders: [{ name: 'Authorization', value: secret }] } },
    };
    const podSpec = {
      containers: [container('app', {}, {}, fields)],
      initContainers: [container('setup', {}, {}, fields)],
      volumes: [{ name: 'keys', secret: { secretName: secret } }],
      imagePullSecrets: [{ name: secret }],
    };
    const options = {
      on: [{ node: 'n1', raw: { metadata: { annotations }, status: { message: secret } } }],
      podSpec,
      raw: { metadata: { annotations } },
    };
    const workloads = [deployment, statefulSet, replicaSet, daemonSet, job, barePod].map((make, index) =>
      make(`app-${index}`, options),
    );
    return snapshotOf(
      node('n1', { raw: { metadata: { annotations } } }),
      workloads,
      resource('v1', 'Secret', 'shop/keys', { data: { key: secret } }),
    );
  };
  expect(JSON.stringify(withSecret('hunter2'))).not.toContain('hunter2');
  expect(withSecret('hunter2')).toEqual(withSecret('swordfish'));
});
