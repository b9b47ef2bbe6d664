import { cluster, deployment, nodes } from '@planproof/testkit';
import { expect, test } from 'vitest';
import { snapshotOf } from '../src/snapshot.js';

test('a snapshot is made again when an object is replaced, added or removed, and only then', () => {
  let objects = cluster(nodes(2), deployment('web', { on: ['n1'] }));
  const mirror = { all: () => [...objects] };
  const first = snapshotOf(mirror);
  expect(snapshotOf(mirror)).toBe(first);

  const n2 = objects.find(({ metadata }) => metadata.name === 'n2');
  objects = objects.map((one) => (one === n2 ? { ...n2, spec: { unschedulable: true } } : one));
  expect(snapshotOf(mirror).nodes.map(({ unschedulable }) => unschedulable)).toEqual([false, true]);
  objects = [...objects, { ...n2, metadata: { ...n2.metadata, name: 'n3' } }];
  expect(snapshotOf(mirror).nodes).toHaveLength(3);
  objects = objects.slice(0, -1);
  expect(snapshotOf(mirror).nodes).toHaveLength(2);
});
