import { toSnapshot } from '@planproof/snapshot';
import { cluster, deployment, node, nodes } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { checkLoss } from '../../src/index.js';

const strandedBy = (lost, ...parts) => checkLoss({ snapshot: toSnapshot(cluster(...parts)), nodes: [lost] }).stranded;

test.for([
  ['each', 0, []],
  ['only the last', 129, []],
  ['no', 130, ['deployment/shop/web']],
])('among many nodes, %s one has room', ([, small, stranded]) => {
  const sized = nodes(130).map(({ name }, index) => node(name, { cpu: index < small ? 100 : 1000 }));
  expect(strandedBy('lost', sized, node('lost'), deployment('web', { on: ['lost'], cpu: 500 }))).toEqual(stranded);
});

test('in a crowd, the failure of one pod is that of its like, and not of a smaller one', () => {
  const large = Array.from({ length: 310 }, (_, index) =>
    deployment(`large-${index}`, { on: ['lost'], cpu: 2000, memory: 0 }),
  );
  const parts = [node('lost', { cpu: 700_000, pods: 400 }), node('left', { cpu: 1000, pods: 400 })];
  const stranded = strandedBy('lost', parts, large, deployment('small', { on: ['lost'], cpu: 10, memory: 0 }));
  expect(stranded).toHaveLength(310);
  expect(stranded).not.toContain('deployment/shop/small');
});

describe.for([
  ['anti-affinity', (app) => ({ apart: [{ app, by: 'zone' }] })],
  ['a spread', (app) => ({ spread: [{ app, by: 'zone' }] })],
])('in a crowd, a pod that fails by %s', ([, constraint]) => {
  const small = { on: ['lost'], cpu: 1, memory: 0 };
  const crowd = Array.from({ length: 310 }, (_, index) => deployment(`crowd-${index}`, { ...small, cpu: 2 }));
  const parts = [
    node('lost', { zone: 'a', pods: 400 }),
    node('left', { zone: 'b', pods: 400 }),
    deployment('there', { on: ['left', 'left'] }),
    deployment('a-stuck', { ...small, ...constraint('there') }),
    deployment('b-like', { ...small, ...constraint('there') }),
    deployment('c-other', { ...small, ...constraint('nowhere') }),
    deployment('d-free', small),
  ];

  test('takes its like with it, and no pod of its size that counts other pods, or none', () =>
    expect(strandedBy('lost', parts, crowd)).toEqual(['deployment/shop/a-stuck', 'deployment/shop/b-like']));
});
