import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  barePod,
  budget,
  can,
  cordon,
  DB,
  deleted,
  deployment,
  does,
  drain,
  empty,
  finished,
  job,
  leavesOpen,
  limitRange,
  maintain,
  NO_STEP,
  node,
  nodes,
  pending,
  proves,
  quota,
  refusedBy,
  refutes,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  terminating,
  times,
  uncordon,
  unknown,
  upgrade,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from './support.js';

const BELOW = 'budget: below-minimum';
const ZERO = 'never-zero: no-ready-pod';
const short = (needed, found, facts = {}) => ({ needed, found, related: [WEB], ...facts });
const roll = (name = 'web') => [restart(name), wait()];
const resize = (replicas, name = 'web') => [scale(name, replicas), wait()];
const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];
const DB_BUDGET = 'budget/shop/db';

describe('the rollout of a Deployment', () => {
  const rolled = (count, options, ...more) => [nodes(2), web(times(count, 'n1'), options), ...more];
  proves('a lone pod, since 25% rounds down to none', rolled(1, {}), roll());
  refutes('a lone pod that may be unavailable', rolled(1, { maxUnavailable: 1 }), roll(), [can(1, ZERO, WEB)]);
  refutes(
    'a lone pod where both limits come to zero, which Kubernetes reads as one down',
    rolled(1, { maxSurge: 0, maxUnavailable: '10%' }),
    roll(),
    [can(1, ZERO, WEB)],
  );
  refutes('Recreate', rolled(3, { recreate: true }), roll(), [does(1, ZERO, WEB)]);
  proves('Recreate with downtime', rolled(3, { recreate: true }), roll(), ANY_DOWNTIME);
  proves('Recreate of pods that are all sick', [nodes(1), web([sick('n1')], { recreate: true })], roll());
  proves('a limit that a budget matches', rolled(4, {}, budget('web', { minAvailable: 3 })), roll());
  refutes(
    'one that it does not, though Kubernetes never asks',
    rolled(4, {}, budget('web', { minAvailable: 4 })),
    roll(),
    [can(1, BELOW, WEB_BUDGET, short(4, 3))],
  );
  refutes(
    'a limit that has grown with the replicas',
    rolled(4, {}, budget('web', { maxUnavailable: 1 })),
    [...resize(8), ...roll()],
    [can(3, BELOW, WEB_BUDGET, short(7, 6))],
  );
  refutes(
    'two rollouts under one budget',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [restart('web'), ...roll('api')],
    [can(2, BELOW, WEB_BUDGET, short(7, 6, { related: [API, WEB], causedBy: 1 }))],
  );
  proves(
    'them in turn',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [...roll(), ...roll('api')],
  );
  refutes(
    'a scale-up that raises the minimum while another member rolls',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [restart('web'), ...resize(5, 'api')],
    [can(2, BELOW, WEB_BUDGET, short(8, 7, { related: [API, WEB], causedBy: 1 }))],
  );
  proves(
    'a scale-up that raises the minimum and removes no pod',
    rolled(2, {}, budget('web', { minAvailable: '100%' })),
    resize(4),
  );

  const pair = [nodes(3), web(['n1', 'n2'], { maxSurge: 0, maxUnavailable: 1 })];
  refutes(
    'a rollout that spends the slack of an unwaited drain',
    pair,
    [cordon('n1'), drain('n1'), ...roll()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  proves('it after a wait', pair, [...empty('n1'), ...roll()]);
  refutes(
    'a paced drain during a rollout, as the status of the budget lags',
    [...pair, budget('web', { minAvailable: 1 })],
    [cordon('n1'), restart('web'), drain('n1', 'budgets'), wait()],
    [can(3, BELOW, WEB_BUDGET, short(1, 0, { causedBy: 2 })), can(3, ZERO, WEB, { causedBy: 2 })],
  );
  refutes(
    'a drain with a floor during a rollout',
    pair,
    [cordon('n1'), restart('web'), drain('n1', 'floors'), wait()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  refutes(
    'a drain after a rollout, which can have put both pods on the node',
    pair,
    [...roll(), ...empty('n3')],
    [can(4, ZERO, WEB)],
  );
  proves('maintenance of a node that a rollout has emptied', pair, [cordon('n1'), ...roll(), maintain('n1')]);
  refutes(
    'it before the old pods are gone',
    pair,
    [cordon('n1'), restart('web'), maintain('n1'), wait()],
    [can(3, 'cordon-first: not-empty', 'node/n1', { found: 1 })],
  );
  proves('maintenance of a node that a second rollout has emptied', pair, [
    ...roll(),
    cordon('n3'),
    ...roll(),
    maintain('n3'),
  ]);

  refutes('a paused Deployment', rolled(2, { paused: true }), roll(), [does(1, 'progress: paused', WEB)]);
  refutes('it with no replicas', [...rolled(0, { paused: true }), api(['n1'])], roll(), [
    can(1, 'progress: paused', WEB),
  ]);
  proves(
    'a drain of a paused one, whose pods come back from their own ReplicaSet',
    [
      nodes(2),
      web(
        [
          { node: 'n1', old: true },
          { node: 'n2', old: true },
        ],
        { paused: true },
      ),
    ],
    empty('n1'),
  );
  refutes(
    'a rollout of a pod on a dead node, which never goes',
    [node('n0', { dead: true }), nodes(1), web(['n0', 'n1'])],
    roll(),
    [can(1, 'progress: node-not-ready', 'node/n0')],
  );
  refutes(
    'one beside an old pod that never goes',
    [node('n0', { dead: true }), nodes(1), web([terminating('n0'), 'n1'])],
    roll(),
    [can(1, 'progress: sick-pod-blocks', WEB)],
  );

  it('moves nothing for the image that is there', () => {
    expect(verdictOf(rolled(1, { recreate: true }), [setImage('web', 'registry.example/web:1')])).toMatchObject({
      result: 'Proved',
      workloads: [],
    });
  });

  refutes('Recreate beside a sick pod', [nodes(1), web(['n1', sick('n1')], { recreate: true })], roll(), [
    can(1, ZERO, WEB),
  ]);
  refutes(
    'Recreate before a drain is awaited',
    [nodes(2), web(['n1', 'n2'], { recreate: true })],
    [cordon('n1'), drain('n1'), ...roll()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
});

describe('changes that overlap', () => {
  const podSpec = { containers: ['app', 'proxy', 'logs'].map((name) => ({ name, image: `${name}:1` })) };
  const shop = [nodes(2), web(['n1', 'n2'], { podSpec })];
  const set = (container, tag = 2, name = 'web') => ({ ...setImage(name, `${container}:${tag}`), container });
  const overlaps = (step, object = WEB) => [unknown(step, 'overlapping-rollouts', object)];
  leavesOpen('two restarts', shop, [restart('web'), ...roll()], overlaps(2));
  leavesOpen('a scale during a rollout', shop, [restart('web'), ...resize(3)], overlaps(2));
  leavesOpen('a rollout during a scale-down', shop, [scale('web', 1), ...roll()], overlaps(2));
  leavesOpen(
    'it with a scale-up between them',
    shop,
    [...resize(4), scale('web', 2), scale('web', 3), ...roll()],
    overlaps(5),
  );
  proves('a rollout during a scale-up', shop, [scale('web', 3), ...roll()]);
  proves('images of several containers in a row, as one rollout', shop, [
    set('app'),
    set('proxy'),
    set('logs'),
    wait(),
  ]);
  leavesOpen('them with a step between', shop, [set('app'), cordon('n1'), set('proxy'), wait()], overlaps(3));
  leavesOpen(
    'two images for one container',
    shop,
    [set('app'), set('proxy'), set('app', 1), set('app'), wait()],
    overlaps(3),
  );
  leavesOpen(
    'images in a row for a Parallel StatefulSet',
    db(['n1', 'n2'], { podSpec, parallel: true }),
    [set('app', 2, DB), set('proxy', 2, DB), wait()],
    overlaps(2, DB),
  );
  const underWay = [nodes(3), web([{ node: 'n1', old: true }, 'n2'])];
  leavesOpen('a drain during a rollout that the snapshot shows', underWay, empty('n1'), overlaps(2));
  proves('one that does not touch it', underWay, empty('n3'));

  const stuck = [nodes(2), web([{ node: 'n1', old: true }, sick('n2')], { replicas: 1 })];
  const goal = [{ deployment: 'shop/web', field: 'image', container: 'app', to: 'registry.example/web:1' }];
  leavesOpen('a wait for a rollout that is stuck in the snapshot', stuck, [wait('web')], overlaps(1));
  leavesOpen('a goal that only the template of that rollout meets', stuck, [wait()], overlaps(NO_STEP), { goal });

  const recreated = [
    nodes(1),
    web(['n1'], { recreate: true }),
    budget('web', { minAvailable: 1 }),
    api(['n1'], { recreate: true }),
  ];
  refutes(
    'a rollout that a second one can overtake before it does its harm',
    recreated,
    [restart('web'), restart('web'), restart('api')],
    [
      can(1, BELOW, WEB_BUDGET, short(1, 0)),
      can(1, ZERO, WEB),
      does(3, ZERO, API),
      does(3, 'settled: not-awaited', API, { causedBy: 3 }),
      can(3, 'settled: not-awaited', WEB, { causedBy: 1 }),
      ...overlaps(2),
    ],
  );
  const flux = { raw: { metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } } }, recreate: true };
  refutes(
    'one beside another kind of unknown',
    [nodes(1), web(['n1'], flux)],
    [setImage('web', 'web:2'), wait()],
    [can(1, ZERO, WEB), unknown(1, 'gitops', WEB, 'Flux')],
  );

  const back = [setImage('web', 'registry.example/web:0'), wait()];
  const oldPod = { node: 'n1', old: true };
  proves('a step back from a rollout of which no pod is ready', stuck, back);
  leavesOpen('one to a third image', stuck, [setImage('web', 'registry.example/web:2'), wait()], overlaps(1));
  leavesOpen('one from a rollout that has a ready pod', underWay, back, overlaps(1));
  leavesOpen(
    'one after a drain has touched it',
    [nodes(3), web([oldPod, oldPod, sick('n2')], { replicas: 2 })],
    [...empty('n2'), ...back],
    overlaps(2),
  );
  refutes(
    'one that can take the last ready pod',
    [nodes(2), web([oldPod, sick('n2')], { replicas: 1, maxUnavailable: 1 })],
    back,
    [can(1, ZERO, WEB)],
  );
});

describe('the rollout of a StatefulSet', () => {
  proves('two pods, one at a time', db(['n1', 'n2']), roll(DB));
  refutes('a lone pod', db(['n1']), roll(DB), [does(1, ZERO, DB)]);
  refutes(
    'pods under a budget that allows none down',
    [...db(['n1', 'n2']), budget('db', { maxUnavailable: 0 })],
    roll(DB),
    [does(1, BELOW, DB_BUDGET, short(2, 1, { related: [DB] }))],
  );
  const atOnce = (maxUnavailable) => ({ raw: { spec: { updateStrategy: { rollingUpdate: { maxUnavailable } } } } });
  proves('two of three at a time', db(['n1', 'n2', 'n3'], atOnce(2)), roll(DB));
  refutes('three of three', db(['n1', 'n2', 'n3'], atOnce(3)), roll(DB), [can(1, ZERO, DB)]);
  refutes('Parallel pods, which roll while a lower one is down', db([sick('n1'), 'n2'], { parallel: true }), roll(DB), [
    can(1, ZERO, DB),
  ]);
  proves('them with a third', db([sick('n1'), 'n2', 'n3'], { parallel: true }), roll(DB));
  refutes('ordered pods beside a sick one', db(['n1', 'n2', sick('n3')]), roll(DB), [
    can(1, 'progress: sick-pod-blocks', DB),
  ]);
  refutes('OnDelete', db(['n1', 'n2'], { onDelete: true }), roll(DB), [does(1, 'progress: on-delete', DB)]);
  proves('OnDelete with no replicas', [...db([], { onDelete: true }), web(['n1'])], roll(DB));
  refutes('a partition', db(['n1', 'n2'], { partition: 1 }), roll(DB), [does(1, 'progress: partition', DB)]);

  // The template has grown since the pods were made.
  const small = (node) => ({
    node,
    old: true,
    raw: { spec: { containers: [{ name: 'app', resources: { requests: { cpu: '100m' } } }] } },
  });
  const grown = (options) => db([small('n1'), small('n2')], { cpu: 5000, ...options });
  refutes('an eviction under OnDelete, which brings the new template', grown({ onDelete: true }), empty('n1'), [
    does(3, 'capacity: no-room', DB, refusedBy({ cordoned: 1, cpu: 2 })),
  ]);
  proves('one below a partition, which brings the old one', grown({ partition: 2 }), empty('n1'));
});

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
  proves(
    'of the sick pod, and then a drain of its node',
    [nodes(2), web([sick('n1'), 'n2'])],
    [...resize(1), cordon('n1'), maintain('n1')],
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
  proves(
    'that is sure to leave the ready pod',
    [nodes(2), web(['n1', sick('n2')])],
    [...resize(1), { op: 'wait', pre: [{ node: 'n1', field: 'podsOnNode', equals: 1 }] }],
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

describe('quota', () => {
  const shop = (limits, options = {}) => [nodes(2), web(['n1', 'n2'], options), quota('q', limits)];
  const over = (name, needed, found) => ({ related: ['quota/shop/q'], name, needed, found });
  const OVER = 'quota: quota-exceeded';
  proves('a scale-up to the limit', shop({ pods: 4, cpu: 400 }), resize(4));
  refutes('one pod more', shop({ pods: 4 }), resize(5), [does(2, OVER, WEB, over('pods', 5, 4))]);
  refutes('one millicore more', shop({ cpu: 399 }), resize(4), [does(2, OVER, WEB, over('requests.cpu', 400, 399))]);
  refutes('a surge pod at the limit', shop({ pods: 2 }), roll(), [does(2, OVER, WEB, over('pods', 3, 2))]);
  proves('it with room for one', shop({ pods: 3 }, { maxSurge: 2 }), roll());
  proves('a rollout at the limit that takes a pod down first', shop({ pods: 2 }, { maxUnavailable: 1 }), roll());
  proves('replacements at the limit', shop({ pods: 2 }), upgrade(['n1', 'n2'], 'floors'));
  refutes('replacements under a quota that is overdrawn', shop({ pods: 1 }), empty('n1'), [
    does(3, OVER, WEB, over('pods', 2, 1)),
  ]);
  proves(
    'a scale-up into what a scale-down freed',
    [...shop({ pods: 3 }), api(['n1'])],
    [scale('web', 1), ...resize(2, 'api')],
  );
  refutes(
    'two scale-ups that fit only one at a time',
    [...shop({ pods: 4 }), api(['n1'])],
    [scale('web', 3), ...resize(2, 'api')],
    [can(3, OVER, API, over('pods', 5, 4)), can(3, OVER, WEB, over('pods', 5, 4))],
  );
  refutes(
    'a replacement whose share a pod that was held back can take',
    [...shop({ pods: 3 }), api(['n2'], { replicas: 2 })],
    empty('n1'),
    [can(3, OVER, WEB, over('pods', 4, 3))],
  );
  proves(
    'a scale-up in another namespace',
    [...shop({ pods: 2 }), deployment('pay/api', { on: ['n1'] })],
    resize(5, 'pay/api'),
  );
  refutes('a container that omits a request which a quota counts', shop({ cpu: 4000 }, { cpu: 0 }), empty('n1'), [
    does(2, 'quota: quota-needs-value', WEB, { related: ['quota/shop/q'], name: 'requests.cpu' }),
  ]);
  proves(
    'it if a LimitRange fills it in',
    [...shop({ cpu: 4000 }, { cpu: 0 }), limitRange([{ type: 'Container', defaultRequest: { cpu: '100m' } }])],
    empty('n1'),
  );
  refutes(
    'a pod below the least that a LimitRange takes',
    [nodes(2), web(['n1', 'n2']), limitRange([{ type: 'Container', min: { cpu: '101m' } }])],
    empty('n1'),
    [does(2, 'quota: limit-range', WEB, { name: 'cpu' })],
  );

  const counting = (resource, hard, used) => ({
    raw: { spec: { hard: { [resource]: hard } }, status: { used: { [resource]: used } } },
  });
  refutes(
    'a pod whose share a finished one holds',
    [...shop(counting('count/pods', '3', '3')), job('report', { on: [finished('n1')] })],
    resize(3),
    [does(2, OVER, WEB, over('count/pods', 4, 3))],
  );
  const SETS = 'count/replicasets.apps';
  proves('a rollout with room for its ReplicaSet', shop(counting(SETS, '2', '1')), roll());
  refutes(
    'a second rollout',
    shop(counting(SETS, '2', '1')),
    [...roll(), ...roll()],
    [can(3, OVER, WEB, over(SETS, 3, 2))],
  );
  const podSpec = { containers: ['app', 'proxy'].map((name) => ({ name, image: `${name}:1` })) };
  refutes(
    'a second image, which makes a ReplicaSet of its own',
    shop(counting(SETS, '2', '1'), { podSpec }),
    [setImage('web', 'app:2'), { ...setImage('web', 'proxy:2'), container: 'proxy' }, wait()],
    [can(2, OVER, WEB, over(SETS, 3, 2))],
  );
  const claims = [...db(['n1'], { volumes: 'anywhere' }), quota('q', counting('persistentvolumeclaims', '2', '1'))];
  proves('a new claim within the limit', claims, resize(2, DB));
  refutes('one claim more', claims, resize(3, DB), [does(2, OVER, DB, over('persistentvolumeclaims', 3, 2))]);

  proves('a surge pod that just fits a limit on CPU', shop({ cpu: 300 }), roll());
  refutes('one that is a millicore over', shop({ cpu: 299 }), roll(), [
    does(2, OVER, WEB, over('requests.cpu', 300, 299)),
  ]);

  proves(
    'a scale-up into the share of a pod that was given up',
    [...shop({ pods: 3 }), barePod('debug', { on: ['n1'] })],
    [...empty('n1'), ...resize(3)],
    { accept: [deleted('debug')] },
  );
  const heldBack = [...shop({ pods: 3 }), node('n3'), api(['n2'], { replicas: 2 })];
  const service = [cordon('n3'), maintain('n3'), uncordon('n3')];
  proves('maintenance of a node that a pod which the quota holds back cannot be on', heldBack, service);
  refutes(
    'it once a scale-down has made room',
    heldBack,
    [...resize(1), ...service],
    [can(4, 'cordon-first: not-empty', 'node/n3', { found: 1 })],
  );
});
