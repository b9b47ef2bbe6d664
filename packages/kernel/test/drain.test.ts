import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  autoscaler,
  barePod,
  budget,
  can,
  cordon,
  DB,
  daemonSet,
  deleted,
  does,
  drain,
  empty,
  finished,
  job,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  staticPod,
  terminating,
  uncordon,
  upgrade,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from './support.js';

const shop = [nodes(3), web(['n1', 'n2'])];

describe('cordon-first', () => {
  refutes(
    'a drain of an open node, once',
    shop,
    [drain('n1'), wait(), uncordon('n1')],
    [does(1, 'cordon-first: not-cordoned', 'node/n1')],
  );
  refutes(
    'maintenance of an open node',
    shop,
    [maintain('n3'), uncordon('n3')],
    [does(1, 'cordon-first: not-cordoned', 'node/n3')],
  );
  refutes(
    'a drain after the cordon was lifted',
    shop,
    [cordon('n1'), uncordon('n1'), drain('n1'), wait(), uncordon('n1')],
    [does(3, 'cordon-first: not-cordoned', 'node/n1')],
  );
  proves(
    'a drain of a node that was cordoned before',
    [node('n1', { cordoned: true }), node('n2'), web(['n1', 'n2'])],
    [drain('n1'), wait()],
  );
  refutes(
    'maintenance of a node with pods',
    [nodes(2), web(['n1', 'n1', terminating('n1')])],
    [cordon('n1'), maintain('n1'), uncordon('n1')],
    [does(2, 'cordon-first: not-empty', 'node/n1', { found: 2 })],
  );
  refutes(
    'maintenance of a node that a moved pod may be on',
    shop,
    [...empty('n1'), cordon('n3'), maintain('n3'), uncordon('n3')],
    [can(5, 'cordon-first: not-empty', 'node/n3', { found: 1 })],
  );
  proves('it if the node was cordoned before the pod moved', shop, [
    cordon('n3'),
    ...empty('n1'),
    maintain('n3'),
    uncordon('n3'),
  ]);
  proves('it if the node was opened after the pod came to rest', shop, [
    cordon('n3'),
    ...empty('n1'),
    uncordon('n3'),
    cordon('n3'),
    drain('n1'),
    uncordon('n1'),
  ]);
  proves(
    'maintenance beside DaemonSet, mirror and finished pods',
    [
      ...shop,
      daemonSet('logs', { on: ['n1'], emptyDir: 'buffer' }),
      staticPod('etcd', { on: ['n1'] }),
      barePod('done', { on: [finished('n1')] }),
    ],
    [...empty('n1'), maintain('n1'), uncordon('n1')],
  );

  const service = [cordon('n3'), maintain('n3'), uncordon('n3')];
  const mayHoldOne = (step) => [can(step, 'cordon-first: not-empty', 'node/n3', { found: 1 })];
  refutes(
    'maintenance of a drained node that a new pod which ignores cordons may be on',
    [nodes(3), web(['n1'], { tolerates: ['*'] })],
    [...empty('n3'), scale('web', 2), wait(), ...service],
    mayHoldOne(7),
  );
  refutes(
    'that of a node which was opened to a pod that a wait left pending',
    [nodes(2), node('n3', { cordoned: true }), web(['n1', pending()])],
    [scale('web', 3), wait(), uncordon('n3'), ...service],
    mayHoldOne(5),
  );
  proves(
    'it once the added pod of a StatefulSet is gone',
    [nodes(3), statefulSet('db', { on: ['n1'] })],
    [scale(DB, 2), wait(), scale(DB, 1), wait(), ...service],
  );
});

describe('no-orphans', () => {
  const debug = barePod('debug', { on: ['n1'] });
  refutes('the eviction of a bare pod', [...shop, debug], empty('n1'), [
    does(2, 'no-orphans: bare-pod', 'pod/shop/debug'),
  ]);
  proves('it if the goal gives the pod up', [...shop, debug], empty('n1'), { accept: [deleted('debug')] });
  refutes(
    'it if the goal gives up another',
    [...shop, debug, barePod('shell', { on: ['n1'] })],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('shell')] },
  );
  proves('a drain that leaves the bare pod alone', [...shop, debug], empty('n2'));
  proves(
    'a drain of a bare pod that is on its way out',
    [...shop, barePod('debug', { on: [terminating('n1')] })],
    empty('n1'),
  );
  proves(
    'that a bare pod which was given up needs no room',
    [nodes(2), barePod('debug', { on: ['n1'], cpu: 3000 }), web(['n1', 'n2'], { cpu: 1000 })],
    empty('n1'),
    { accept: [deleted('debug')] },
  );

  const report = (on, backoffLimit, raw = undefined) => [nodes(3), job('report', { on, backoffLimit, raw })];
  const spent = (needed, found) => ({ related: ['job/shop/report'], needed, found });
  const OUT = 'no-orphans: job-out-of-retries';
  proves('the eviction of a Job with one retry', report(['n1'], 1), empty('n1'));
  refutes('that of one with none', report(['n1'], 0), empty('n1'), [does(2, OUT, 'pod/shop/report-0', spent(1, 0))]);
  proves('it if the goal gives the pod up', report(['n1'], 0), empty('n1'), { accept: [deleted('report-0')] });
  refutes('that of one which has used its retries', report(['n1'], 2, { status: { failed: 2 } }), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);
  refutes('two evictions for one retry', report(['n1', 'n1'], 1), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(2, 1)),
    does(2, OUT, 'pod/shop/report-1', spent(2, 1)),
  ]);
  refutes('an upgrade that can chase one pod past its retries', report(['n1'], 2), upgrade(['n1', 'n2', 'n3']), [
    can(10, OUT, 'job/shop/report', spent(1, 0)),
  ]);
  proves('it with a retry for each node', report(['n1'], 3), upgrade(['n1', 'n2', 'n3']));
  const onEviction = (action) => ({
    spec: { podFailurePolicy: { rules: [{ action, onPodConditions: [{ type: 'DisruptionTarget' }] }] } },
  });
  proves('the eviction of a Job that ignores it', report(['n1'], 0, onEviction('Ignore')), upgrade(['n1', 'n2']));
  refutes('that of a Job that fails on it', report(['n1'], 6, onEviction('FailJob')), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);
  refutes('that of an index with no retry', report(['n1'], 6, { spec: { backoffLimitPerIndex: 0 } }), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);

  refutes(
    'the loss of a protected pod, which the goal cannot give up',
    [...shop, debug],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('debug')], policy: { protectedWorkloads: ['shop/debug'] } },
  );
  refutes(
    'that of a critical one',
    [...shop, debug],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('debug')], policy: { criticalWorkloads: ['shop/debug'] } },
  );
  refutes(
    'the failure of a Job whose other pod the goal does not give up',
    report(['n1', 'n2'], 0),
    empty('n1'),
    [does(2, OUT, 'pod/shop/report-1', spent(1, 0))],
    { accept: [deleted('report-0')] },
  );

  refutes(
    'that of a Job whose retry is gone only if an earlier pod is found again',
    report(['n1', 'n2'], 1),
    [...empty('n1'), cordon('n2'), drain('n2'), wait()],
    [can(5, OUT, 'job/shop/report', spent(2, 0)), can(5, OUT, 'pod/shop/report-1', spent(2, 0))],
  );
  refutes(
    'that of a bare pod which was pending, and may be on the node',
    [...shop, barePod('debug', { on: [pending()] })],
    empty('n3'),
    [can(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
  );
});

describe('local-data', () => {
  const cached = (emptyDir) => [nodes(3), web(['n1', 'n2'], { emptyDir })];
  const dropping = (node) => [cordon(node), { ...drain(node), deleteEmptyDirData: true }, wait()];
  refutes('the loss of an emptyDir', cached('cache'), empty('n1'), [
    does(2, 'local-data: empty-dir', WEB, { related: ['cache'] }),
  ]);
  proves('it if the drain says so', cached('cache'), dropping('n1'));
  refutes(
    'a later drain that does not, and may find the new pod',
    cached('cache'),
    [...dropping('n1'), ...empty('n3')],
    [can(5, 'local-data: empty-dir', WEB, { related: ['cache'] })],
  );
  proves('the loss of a service mesh volume', cached('istio-envoy'), empty('n1'));
  proves('the loss of one that the policy calls scratch', cached('cache'), empty('n1'), {
    policy: { scratchVolumes: ['ca*'] },
  });

  it.each([
    ['a drain', 'cache', dropping('n1'), ['cache']],
    ['a rollout', 'cache', [restart('web'), wait()], ['cache']],
    ['a scale-up', 'cache', [scale('web', 3), wait()], []],
    ['a drain of scratch space', 'istio-envoy', dropping('n1'), []],
  ])('lists what %s empties', (_, emptyDir, steps, losesData) => {
    expect(verdictOf(cached(emptyDir), steps).workloads).toMatchObject([{ object: WEB, losesData }]);
  });

  it('lists a Job only if it loses data or has a budget', () => {
    const jobs = [job('a', { on: ['n1'] }), job('b', { on: ['n1'], emptyDir: 'work' }), job('c', { on: ['n1', 'n2'] })];
    const { workloads } = verdictOf([nodes(2), jobs, budget('c', { minAvailable: 1 })], dropping('n1'));
    expect(workloads.map(({ object, floor }) => [object, floor])).toEqual([
      ['job/shop/b', 0],
      ['job/shop/c', 1],
    ]);
  });
});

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
