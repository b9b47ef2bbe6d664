import { describe } from 'vitest';
import {
  can,
  cordon,
  DB,
  does,
  drain,
  empty,
  node,
  nodes,
  proves,
  refusedBy,
  refutes,
  restart,
  scale,
  statefulSet,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];

describe('settled', () => {
  refutes(
    'a drain with no wait',
    shop,
    [cordon('n1'), drain('n1'), cordon('n3')],
    [does(3, 'settled: not-awaited', WEB, { causedBy: 2 })],
  );
  refutes('a rollout with no wait', shop, [restart('web')], [does(1, 'settled: not-awaited', WEB, { causedBy: 1 })]);
  refutes(
    'a drain that may have moved a pod again',
    shop,
    [...empty('n1'), cordon('n3'), drain('n3')],
    [can(5, 'settled: not-awaited', WEB, { causedBy: 5 })],
  );
  proves('a scale-down with no wait, which starts no pod', shop, [scale('web', 1)]);
  proves('a drain of a node with nothing to move', shop, [cordon('n3'), drain('n3')]);

  const both = [...shop, statefulSet('db', { on: ['n1', 'n2'] })];
  const moving = [cordon('n1'), drain('n1')];
  proves('waits that name all that moves', both, [...moving, wait('web'), wait('statefulset/db')]);
  refutes(
    'a wait for the Deployments only',
    both,
    [...moving, wait('web')],
    [can(3, 'settled: not-awaited', DB, { causedBy: 2 })],
  );
  refutes(
    'a wait for the StatefulSets only',
    both,
    [...moving, wait('statefulset/db')],
    [can(3, 'settled: not-awaited', WEB, { causedBy: 2 })],
  );
  refutes(
    'a pod that nothing awaits and that has no node',
    [nodes(1), web(['n1'], { hostPort: 80 })],
    [scale('web', 2)],
    [
      can(1, 'placement: no-node', WEB, refusedBy({ 'host-port': 1 })),
      does(1, 'settled: not-awaited', WEB, { causedBy: 1 }),
    ],
  );
});
