import { toSnapshot } from '@planproof/snapshot';
import { cluster, deployment, node, nodes } from '@planproof/testkit';
import { expect, test } from 'vitest';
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
