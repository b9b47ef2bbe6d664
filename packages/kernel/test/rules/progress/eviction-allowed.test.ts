import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  autoscaler,
  barePod,
  budget,
  can,
  DB,
  daemonSet,
  deleted,
  does,
  empty,
  job,
  node,
  nodes,
  pending,
  proves,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  terminating,
  upgrade,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from '../../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];

describe('progress of a drain', () => {
  const blocks = (needed, found, related = [WEB]) => ({ needed, found, related });
  const BLOCKS = 'progress: budget-blocks';
  const three = (options) => [nodes(3), web(['n1', 'n2', 'n3']), budget('web', options)];
  for (const options of [{ minAvailable: 2 }, { maxUnavailable: 1 }, { minAvailable: '66%' }, { maxUnavailable: '1%' }])
    proves(`a paced drain under ${JSON.stringify(options)}`, three(options), empty('n1', 'budgets'));
  for (const options of [{ minAvailable: 3 }, { maxUnavailable: 0 }, { minAvailable: '67%' }, { maxUnavailable: '0%' }])
    refutes(`a paced drain under ${JSON.stringify(options)}`, three(options), empty('n1', 'budgets'), [
      does(2, BLOCKS, WEB_BUDGET, blocks(3, 3)),
    ]);
  proves('it once a replica was added', three({ minAvailable: 3 }), [
    scale('web', 4),
    wait(),
    ...empty('n1', 'budgets'),
  ]);
  refutes(
    'it if the minimum grows with the replicas',
    three({ minAvailable: '100%' }),
    [scale('web', 4), wait(), ...empty('n1', 'budgets')],
    [can(4, BLOCKS, WEB_BUDGET, blocks(4, 4))],
  );
  proves(
    'a drain that touches no pod of a spent budget',
    [...three({ minAvailable: 3 }), node('n4')],
    empty('n4', 'budgets'),
  );
  refutes(
    'a drain whose slack a sick pod has taken',
    [nodes(3), web(['n1', 'n2', sick('n3')]), budget('web', { maxUnavailable: 1 })],
    empty('n1', 'budgets'),
    [does(2, BLOCKS, WEB_BUDGET, blocks(2, 2))],
  );
  refutes(
    'it after a wait, which heals no pod that was sick before',
    [nodes(4), web(['n1', 'n2', sick('n3')]), api(['n4', 'n2']), budget('web', { maxUnavailable: 1 })],
    [...empty('n4'), wait('web'), ...empty('n1', 'budgets')],
    [does(6, BLOCKS, WEB_BUDGET, blocks(2, 2))],
  );
  proves(
    'it after the sick pod was replaced',
    [nodes(3), web(['n1', 'n2', sick('n3')]), budget('web', { maxUnavailable: 1 })],
    [...empty('n3', 'budgets'), ...empty('n1', 'budgets')],
  );

  const lone = (place, options) => [nodes(2), web([place]), budget('web', options)];
  const starting = { node: 'n1', state: 'sick', raw: { status: { phase: 'Pending' } } };
  for (const pace of ['none', 'budgets'])
    refutes(
      `the eviction of a sick lone pod at the pace ${pace}`,
      lone(sick('n1'), { maxUnavailable: 1 }),
      empty('n1', pace),
      [can(2, BLOCKS, WEB_BUDGET, blocks(0, 0))],
    );
  proves('it under AlwaysAllow', lone(sick('n1'), { minAvailable: 1, alwaysAllow: true }), empty('n1', 'budgets'));
  proves(
    'that of a pod in the phase Pending, which skips the budget',
    lone(starting, { minAvailable: 1 }),
    empty('n1', 'budgets'),
  );
  proves(
    'that of a sick pod while the budget is met',
    [nodes(2), web([sick('n1'), 'n2']), budget('web', { minAvailable: 1 })],
    empty('n1', 'budgets'),
  );
  refutes(
    'it while the budget is short',
    [nodes(2), web([sick('n1'), 'n2']), budget('web', { minAvailable: 2 })],
    empty('n1', 'budgets'),
    [can(2, BLOCKS, WEB_BUDGET, blocks(2, 1))],
  );

  const overlapping = [budget('web', { minAvailable: 0 }), budget('all', { apps: ['web'], minAvailable: 0 })];
  refutes('the eviction of a pod with two budgets', [...shop, overlapping], empty('n1'), [
    does(2, 'progress: budgets-overlap', WEB, { related: ['budget/shop/all', WEB_BUDGET] }),
  ]);
  proves('it for a pod in the phase Pending', [nodes(2), web([starting, 'n2']), overlapping], empty('n1'));

  const withJob = (place, options) => [
    ...shop,
    job('report', { on: [place] }),
    budget('web', { apps: ['web', 'report'], ...options }),
  ];
  const NO_SCALE = 'progress: budget-has-no-scale';
  refutes(
    'an eviction under a budget that needs the scale of a Job',
    withJob('n3', { maxUnavailable: 2 }),
    empty('n1', 'budgets'),
    [does(2, NO_SCALE, WEB_BUDGET, { related: [WEB, 'job/shop/report'] })],
  );
  proves('it if the budget is a plain count', withJob('n3', { minAvailable: 2 }), empty('n1', 'budgets'));
  const broken = (options) => budget('web', { maxUnavailable: 2, apps: ['web', 'logs'], ...options });
  proves(
    'that of a sick pod under such a budget with AlwaysAllow',
    [nodes(2), web([sick('n1'), 'n2']), daemonSet('logs', { on: ['n2'] }), broken({ alwaysAllow: true })],
    empty('n1', 'budgets'),
  );

  refutes('a drain that keeps a floor under a lone pod', [nodes(2), web(['n1'])], empty('n1', 'floors'), [
    does(2, 'progress: floor-blocks', WEB),
  ]);
  refutes('it under the only ready pod', [nodes(2), web(['n1', sick('n2')])], empty('n1', 'floors'), [
    can(2, 'progress: floor-blocks', WEB),
  ]);
  refutes(
    'it under a pod that an autoscaler can leave alone',
    [...shop, autoscaler('web', { min: 1, max: 2 })],
    empty('n1', 'floors'),
    [can(2, 'progress: floor-blocks', WEB)],
  );
  proves('it with two pods on the node', [nodes(2), web(['n1', 'n1'])], empty('n1', 'floors'));
  proves('it under a lone pod that may be down', [nodes(2), web(['n1'])], empty('n1', 'floors'), ANY_DOWNTIME);
  proves('it under a lone pod that is sick', [nodes(2), web([sick('n1')])], empty('n1', 'floors'));

  const dead = node('n0', { dead: true });
  refutes('a drain of a dead node, whose pods never go', [dead, nodes(1), web(['n0', 'n1'])], empty('n0'), [
    does(2, 'progress: node-not-ready', 'node/n0'),
  ]);
  proves('that of a dead node with no pod', [dead, ...shop], empty('n0'));
  proves('a drain beside a dead node', [dead, nodes(2), web(['n0', 'n1', 'n2'])], empty('n1'));
  const held = { ...terminating('n1'), raw: { metadata: { finalizers: ['example.com/hold'] } } };
  refutes('a drain of a pod that a finalizer holds', [...shop, barePod('old', { on: [held] })], empty('n1'), [
    can(2, 'progress: pod-stuck', 'pod/shop/old'),
  ]);
  refutes(
    'a drain of pods that ignore the cordon',
    [nodes(2), web(['n1', 'n2'], { tolerates: ['*'] })],
    upgrade(['n1']),
    [can(2, 'progress: pod-returns', WEB, { related: ['node/n1'] })],
  );
  proves(
    'it if the node no longer suits them',
    [
      node('n1'),
      node('n2', { labels: { pool: 'b' } }),
      web(['n1', 'n2'], { tolerates: ['*'], nodeSelector: { pool: 'b' } }),
    ],
    empty('n1'),
  );

  const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];
  refutes('the eviction of a pod that comes back only after a sick one', db([sick('n1'), 'n2', 'n3']), empty('n2'), [
    can(2, 'progress: sick-pod-blocks', DB),
  ]);
  refutes('it after one that has no node', db([pending(), 'n2', 'n3']), empty('n2'), [
    can(2, 'progress: sick-pod-blocks', DB),
  ]);
  proves('it if the sick pod comes later', db(['n1', 'n2', sick('n3')]), empty('n2'));
  proves('it if the sick pod goes too', db([sick('n2'), 'n2', 'n3']), empty('n2'));
  proves('it for a Parallel StatefulSet', db([sick('n1'), 'n2', 'n3'], { parallel: true }), empty('n2'));

  refutes(
    'a paced drain of a node that a pending pod may have reached',
    [nodes(2), web(['n1', pending()]), budget('web', { minAvailable: 2 })],
    empty('n2', 'budgets'),
    [can(2, BLOCKS, WEB_BUDGET, blocks(2, 1))],
  );
  refutes(
    'one that blocks only if a rollout has put a pod there',
    [...shop, budget('web', { minAvailable: 2 })],
    [restart('web'), wait(), ...empty('n3', 'budgets')],
    [can(4, BLOCKS, WEB_BUDGET, blocks(2, 2))],
  );
  proves(
    'that of a pod in the phase Pending under a budget that allows nothing',
    [nodes(2), web([starting, 'n2']), daemonSet('logs', { on: ['n2'] }), broken({})],
    empty('n1', 'budgets'),
  );
  refutes(
    'a floor under a lone pod that may be on the node',
    [nodes(2), web(['n1'])],
    [restart('web'), wait(), ...empty('n2', 'floors')],
    [can(4, 'progress: floor-blocks', WEB)],
  );
});

describe('a sick pod under a budget that keeps none', () => {
  const blocks = [can(2, 'progress: budget-blocks', 'budget/shop/shared', { needed: 1, found: 0 })];
  const shared = (...apps) => budget('shared', { apps, minAvailable: 0 });
  const giving = (...pods) => ({ accept: pods.map((pod) => deleted(pod)), policy: { allowDowntime: ['*'] } });
  const ailing = [nodes(2), web([sick('n1')]), barePod('debug', { on: ['n1'] })];

  refutes(
    'a drain that can first evict the one healthy pod, which is given up',
    [...ailing, shared('web', 'debug')],
    empty('n1'),
    blocks,
    giving('debug'),
  );
  refutes(
    'it if both are of one Job',
    [nodes(2), job('report', { on: ['n1', sick('n1')], backoffLimit: 0 }), shared('report')],
    empty('n1'),
    blocks,
    giving('report-0', 'report-1'),
  );
  proves(
    'it if the healthy pod stays, and the other is not under the budget',
    [...ailing, api(['n2']), shared('web', 'api')],
    empty('n1'),
    giving('debug'),
  );
});
