import { describe, expect, it } from 'vitest';
import {
  API,
  api,
  BELOW,
  budget,
  can,
  cordon,
  DB,
  DB_BUDGET,
  does,
  drain,
  empty,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refusedBy,
  refuses,
  refutes,
  resize,
  restart,
  scale,
  short,
  sick,
  statefulSet,
  uncordon,
  unknown,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];

describe('a scale-down', () => {
  const four = (options) => [nodes(2), web(['n1', 'n1', 'n2', 'n2']), budget('web', options)];
  proves('to the minimum of a budget', four({ minAvailable: 3 }), resize(3));
  refutes('below it', four({ minAvailable: 3 }), resize(2), [does(1, BELOW, WEB_BUDGET, short(3, 2))]);
  proves('under a percentage, which follows the count', four({ minAvailable: '100%' }), resize(1));
  proves(
    'that takes only a sick pod of a short budget',
    [nodes(1), web(['n1', sick('n1')]), budget('web', { minAvailable: 2 })],
    resize(1),
  );
  refutes(
    'that takes a ready one too',
    [nodes(1), web(['n1', 'n1', sick('n1')]), budget('web', { minAvailable: 2 })],
    resize(1),
    [can(1, BELOW, WEB_BUDGET, short(2, 1))],
  );
  refutes(
    'and then a drain, since either pod may be left',
    [nodes(2), web(['n1', 'n2'])],
    [...resize(1), ...empty('n1')],
    [can(4, ZERO, WEB)],
  );
  refuses(
    'and then maintenance of the node of a pod that can have recovered',
    [nodes(2), web([sick('n1'), 'n2'])],
    [...resize(1), cordon('n1'), maintain('n1')],
    'not-empty',
  );
  refutes(
    'and a paced drain that spend the same slack',
    [nodes(2), web(['n1', 'n2', 'n2']), budget('web', { minAvailable: 2 })],
    [cordon('n1'), scale('web', 2), drain('n1', 'budgets'), wait()],
    [
      can(3, BELOW, WEB_BUDGET, short(2, 1, { causedBy: 2 })),
      can(3, 'progress: budget-blocks', WEB_BUDGET, short(2, 2)),
    ],
  );
  refutes('of a pod on a dead node', [node('n0', { dead: true }), nodes(1), web(['n0', 'n1'])], resize(1), [
    can(1, 'progress: node-not-ready', 'node/n0'),
  ]);

  proves('of a StatefulSet, which frees the node of its highest pod', db(['n1', 'n2']), [
    ...resize(1, DB),
    cordon('n2'),
    maintain('n2'),
  ]);
  refutes('that leaves only a sick pod', db([sick('n1'), 'n2'], { parallel: true }), resize(1, DB), [can(1, ZERO, DB)]);
  proves('that takes only the sick pod', [...db(['n1', sick('n2')]), budget('db', { minAvailable: 2 })], resize(1, DB));
  proves(
    'that takes only a pod with no node',
    [...db(['n1', pending()]), budget('db', { minAvailable: 2 })],
    resize(1, DB),
  );
  refutes(
    'that takes a ready pod and a sick one',
    [...db(['n1', 'n2', sick('n3')]), budget('db', { minAvailable: 2 })],
    resize(1, DB),
    [can(1, BELOW, DB_BUDGET, short(2, 1, { related: [DB] }))],
  );
  refutes('of ordered pods above a sick one', db([sick('n1'), 'n2', 'n3']), resize(2, DB), [
    can(1, 'progress: sick-pod-blocks', DB),
  ]);
  refutes('of two sick ordered pods', db(['n1', sick('n2'), sick('n3')]), resize(1, DB), [
    can(1, 'progress: sick-pod-blocks', DB),
  ]);
  refutes(
    'that leaves only a pod which is not back yet',
    db(['n1', 'n2']),
    [cordon('n1'), drain('n1'), ...resize(1, DB)],
    [can(3, ZERO, DB, { causedBy: 2 }), unknown(4, 'overlapping-rollouts', DB)],
  );

  refutes(
    'below a budget while a moved pod is on its way',
    [nodes(2), web(['n1', 'n2', 'n2']), budget('web', { minAvailable: 2 })],
    [cordon('n1'), drain('n1'), ...resize(1)],
    [can(3, BELOW, WEB_BUDGET, short(2, 1, { causedBy: 2 }))],
  );
  refutes(
    'below one beside a pending pod',
    [nodes(1), web(['n1', 'n1', pending()]), budget('web', { minAvailable: 2 })],
    resize(1),
    [can(1, BELOW, WEB_BUDGET, short(2, 1))],
  );
  refutes(
    'and a scale-up that raises the minimum meanwhile',
    [nodes(1), web(['n1', 'n1']), api(['n1']), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })],
    [scale('web', 1), ...resize(3, 'api')],
    [can(2, BELOW, WEB_BUDGET, short(3, 2, { related: [API, WEB], causedBy: 1 }))],
  );
  refutes(
    'that may leave either sick pod',
    [nodes(3), web(['n1', sick('n2'), sick('n3')])],
    [...resize(2), cordon('n2'), maintain('n2'), uncordon('n2')],
    [can(4, 'cordon-first: not-empty', 'node/n2', { found: 1 })],
  );
  refuses(
    'that counts on which pod it leaves',
    [nodes(2), web(['n1', sick('n2')])],
    [...resize(1), { op: 'wait', pre: [{ node: 'n1', field: 'podsOnNode', equals: 1 }] }],
    'pre-fails',
  );
  const dead = node('n0', { dead: true });
  refutes('that may take a pod on a dead node', [dead, nodes(1), web(['n0', sick('n1'), 'n1'])], resize(2), [
    can(1, 'progress: node-not-ready', 'node/n0'),
  ]);
  refutes('of a StatefulSet whose highest pod is on one', [dead, ...db(['n1', 'n0'])], resize(1, DB), [
    can(1, 'progress: node-not-ready', 'node/n0'),
  ]);
});

describe('a scale-up', () => {
  refutes('of ordered pods above a sick one', db(['n1', sick('n2')]), resize(3, DB), [
    can(1, 'progress: sick-pod-blocks', DB),
  ]);
  proves('of Parallel pods above a sick one', db(['n1', sick('n2')], { parallel: true }), resize(3, DB));
  proves('of a StatefulSet to the last node that has room', db(['n1'], { cpu: 3000 }), resize(3, DB));
  refutes('to one pod more', db(['n1'], { cpu: 3000 }), resize(4, DB), [
    can(2, 'capacity: no-room', DB, refusedBy({ cpu: 3 })),
  ]);
  proves('from zero', [nodes(1), web([]), api(['n1'])], resize(2));
  refutes(
    'and a paced drain before a percentage has caught up',
    [nodes(2), web(['n1', 'n2']), budget('web', { minAvailable: '50%' })],
    [cordon('n1'), scale('web', 4), drain('n1', 'budgets'), wait()],
    [can(3, BELOW, WEB_BUDGET, short(2, 1, { causedBy: 2 }))],
  );
  proves(
    'it under a plain count',
    [nodes(2), web(['n1', 'n2']), budget('web', { minAvailable: 2 })],
    [cordon('n1'), scale('web', 4), drain('n1', 'budgets'), wait()],
  );

  it('moves nothing for the count that is there', () => {
    expect(verdictOf([nodes(1), web(['n1'])], [scale('web', 1)])).toMatchObject({ result: 'Proved', workloads: [] });
  });
});

describe('a pod that is not Ready in the snapshot, and can be by the time its controller picks one to delete', () => {
  const parts = (pod) => [nodes(3), web([pod, 'n2'], { maxSurge: 1, maxUnavailable: 1 })];
  const after = (change, node) => [cordon(node), ...change, drain(node), wait()];
  for (const [name, change] of [
    ['scale-down', [scale('web', 1), wait()]],
    ['rollout', [restart('web')]],
  ]) {
    refuses(`a drain of its node after a ${name}`, parts(sick('n1')), after(change, 'n1'), 'no-ready-pod');
  }
  proves('that drain with no change before it', parts(sick('n1')), after([], 'n1'));
});
