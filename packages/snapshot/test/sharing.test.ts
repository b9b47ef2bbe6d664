// The reader shares equal parts of pods, and compiles its schemas once it has seen many objects.

import { barePod, cluster, daemonSet, deployment, node, nodes, terminating } from '@planproof/testkit';
import { expect, test } from 'vitest';
import { SnapshotBuilder, toSnapshot } from '../src/index.js';

const cpuOfPods = ({ workloads, shapes, resources }) =>
  workloads
    .flatMap(({ groups }) => groups.flatMap(({ pods }) => pods))
    .map(({ shape }) => shapes[shape].requests[resources.indexOf('cpu')]);
const asking = (requests) => ({
  node: 'n1',
  raw: { spec: { containers: [{ name: 'app', resources: { requests } }] } },
});

test('a pod that differs from the one before it by one key keeps its own size', () => {
  const on = [{ memory: '1Mi' }, { memory: '1Mi', cpu: '2' }, { memory: '1Mi' }, { cpu: '3' }].map(asking);
  expect(cpuOfPods(toSnapshot(cluster(nodes(1), deployment('web', { on }))))).toEqual([0, 2000, 0, 3000]);
});

test('a caller may change an object and add it again', () => {
  const objects = cluster(nodes(1), barePod('a', { on: ['n1'], cpu: 100 }));
  const builder = new SnapshotBuilder();
  for (const object of objects) builder.add(object);
  const pod = objects.find(({ kind }) => kind === 'Pod');
  pod.metadata.name = 'b';
  pod.spec.containers[0].resources.requests.cpu = '700m';
  builder.add(pod);
  expect(cpuOfPods(builder.finish())).toEqual([100, 700]);
});

test.for([0, 1200])('a bad field is named after %i good pods', (good) => {
  const on = [...Array(good).fill('n1'), { node: 'n1', raw: { status: { phase: 7 } } }];
  expect(() => toSnapshot(cluster(nodes(1), deployment('web', { on })))).toThrow(/web-5d9c-\d+ .* status\.phase: /);
});

test('the order of keys changes nothing', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const objects = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'], labels: { tier: 'front' } }));
  const mixed = objects.map((one) => (one.kind === 'ReplicaSet' ? one : JSON.parse(JSON.stringify(one), reversed)));
  expect(toSnapshot(mixed)).toEqual(toSnapshot(objects));
});

test("a DaemonSet's port stays taken while its first pod is replaced", () => {
  const proxy = daemonSet('proxy', { on: [terminating('n1'), 'n2'], hostPort: 80 });
  const { workloads, shapes, pools } = toSnapshot(
    cluster(nodes(2), node('n3'), proxy, deployment('web', { on: ['n3'], hostPort: 80 })),
  );
  const [shape] = workloads.find(({ kind }) => kind === 'deployment').groups[0].revisions;
  expect(pools[shapes[shape].pool].nodes).toEqual([2]);
});
