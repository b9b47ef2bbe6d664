import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  autoscaler,
  barePod,
  budget,
  can,
  cordon,
  DB,
  does,
  downtime,
  drain,
  empty,
  maintain,
  node,
  nodes,
  OPERATOR,
  pending,
  proves,
  refutes,
  replicaSet,
  restart,
  scale,
  sick,
  statefulSet,
  timelinesOf,
  times,
  uncordon,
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
const bothAtOnce = (pace = undefined) => [cordon('n1'), cordon('n2'), drain('n1', pace), drain('n2', pace), wait()];

describe('a drain', () => {
  const shop = [nodes(3), web(['n1', 'n2']), budget('web', { minAvailable: 1 })];
  refutes('two drains with no wait between them', shop, bothAtOnce(), [
    does(4, BELOW, WEB_BUDGET, short(1, 0, { causedBy: 3 })),
    does(4, ZERO, WEB, { causedBy: 3 }),
  ]);
  proves('them with a wait', shop, [cordon('n2'), ...empty('n1'), drain('n2'), wait()]);
  proves('them at the pace of the budget', shop, bothAtOnce('budgets'));
  refutes('them at that pace with no budget', [nodes(3), web(['n1', 'n2'])], bothAtOnce('budgets'), [
    can(4, ZERO, WEB, { causedBy: 3 }),
  ]);
  proves('them at the pace of floors', [nodes(3), web(['n1', 'n2'])], bothAtOnce('floors'));
  refutes(
    'a second drain that can find both pods',
    shop,
    [...empty('n1'), ...empty('n2')],
    [can(5, BELOW, WEB_BUDGET, short(1, 0)), can(5, ZERO, WEB)],
  );
  refutes(
    'two drains with maintenance between them, in which a pod can come back',
    [nodes(3), web(['n1', 'n2'])],
    [cordon('n1'), cordon('n2'), drain('n1'), maintain('n1'), drain('n2'), wait()],
    [can(5, ZERO, WEB, { causedBy: 3 })],
  );
  refutes(
    'them with a paced drain of other pods between them',
    [nodes(4), web(['n1', 'n2']), api(['n3', 'n3'])],
    [cordon('n1'), cordon('n2'), cordon('n3'), drain('n1'), drain('n3', 'floors'), drain('n2'), wait()],
    [can(6, ZERO, WEB, { causedBy: 4 })],
  );

  for (const [name, options] of [
    ['anti-affinity', { apart: [{ by: 'node' }] }],
    ['a host port', { hostPort: 80 }],
    ['an even spread', { spread: [{ by: 'node' }] }],
    ['their size', { cpu: 2001 }],
  ])
    proves(
      `an upgrade of pods that ${name} keeps apart`,
      [nodes(3), web(['n1', 'n2'], options)],
      upgrade(['n1', 'n2', 'n3']),
    );
  refutes('one of pods that just fit together', [nodes(3), web(['n1', 'n2'], { cpu: 2000 })], upgrade(['n1', 'n2']), [
    can(6, ZERO, WEB),
  ]);
  refutes(
    'one of pods that a skew of two lets meet',
    [nodes(3), web(['n1', 'n2'], { spread: [{ by: 'node', maxSkew: 2 }] })],
    upgrade(['n1', 'n2', 'n3']),
    [can(6, ZERO, WEB)],
  );
  refutes(
    'one where a node lacks the key that keeps them apart',
    [node('n1', { zone: 'a' }), node('n2', { zone: 'b' }), node('n3'), web(['n1', 'n2'], { apart: [{ by: 'zone' }] })],
    upgrade(['n1', 'n2', 'n3']),
    [can(10, ZERO, WEB)],
  );
  refutes(
    'one of pods that are kept from other pods only',
    [nodes(5), web(['n1', 'n2'], { apart: [{ app: 'api', by: 'node' }] }), api(['n4'])],
    [cordon('n2'), ...empty('n1'), drain('n2'), wait(), ...empty('n3')],
    [can(8, ZERO, WEB)],
  );
  refutes(
    'a drain of pods that break their anti-affinity now',
    [nodes(3), web(['n1', 'n1'], { apart: [{ by: 'node' }] })],
    empty('n1'),
    [does(2, ZERO, WEB)],
  );
  refutes(
    'a drain of a node that was opened while pods still looked for one',
    [nodes(2), node('n3', { cordoned: true }), web(['n1'])],
    [scale('web', 2), wait(), cordon('n1'), drain('n1', 'floors'), uncordon('n3'), wait(), ...upgrade(['n3'])],
    [can(8, ZERO, WEB)],
  );
  proves(
    'it if the node was opened after the wait',
    [nodes(2), node('n3', { cordoned: true }), web(['n1'])],
    [scale('web', 2), wait(), ...empty('n1', 'floors'), uncordon('n3'), ...upgrade(['n3'])],
  );

  const five = (options) => [nodes(2), web(['n1', 'n1', 'n2', 'n2', 'n2']), budget('web', options)];
  for (const options of [
    { minAvailable: 3 },
    { minAvailable: '60%' },
    { maxUnavailable: 2 },
    { maxUnavailable: '21%' },
  ])
    proves(`the loss of two pods in five under ${JSON.stringify(options)}`, five(options), empty('n1'));
  for (const options of [
    { minAvailable: 4 },
    { minAvailable: '61%' },
    { maxUnavailable: 1 },
    { maxUnavailable: '20%' },
  ])
    refutes(`the loss of two pods in five under ${JSON.stringify(options)}`, five(options), empty('n1'), [
      does(2, BELOW, WEB_BUDGET, short(4, 3)),
    ]);
  refutes('a loss under a budget that is short already', five({ minAvailable: 9 }), empty('n1'), [
    does(2, BELOW, WEB_BUDGET, short(9, 3)),
  ]);
  refutes(
    'it whatever downtime is allowed',
    five({ minAvailable: 4 }),
    empty('n1'),
    [does(2, BELOW, WEB_BUDGET, short(4, 3))],
    { ...ANY_DOWNTIME, accept: [downtime('web')] },
  );
  refutes('the loss of the only ready pod', [nodes(2), web(['n1', sick('n2')])], empty('n1'), [does(2, ZERO, WEB)]);
  refutes('it beside a pending pod, which can start first', [nodes(2), web(['n1', pending()])], empty('n1'), [
    can(2, ZERO, WEB),
  ]);
  proves('the loss of a sick pod', [nodes(2), web([sick('n1')])], empty('n1'));
  refutes('the loss of a lone ReplicaSet pod', [nodes(2), replicaSet('web', { on: ['n1'] })], empty('n1'), [
    does(2, ZERO, 'replicaset/shop/web'),
  ]);
  refutes('the loss of a lone StatefulSet pod', [nodes(2), statefulSet('db', { on: ['n1'] })], empty('n1'), [
    does(2, ZERO, DB),
  ]);
  refutes(
    'a drain before added pods are awaited',
    [nodes(2), web(['n1'])],
    [cordon('n1'), scale('web', 2), drain('n1'), wait()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  proves(
    'it after they are',
    [nodes(2), web(['n1'])],
    [cordon('n1'), scale('web', 2), wait(), drain('n1'), wait(), scale('web', 1)],
  );
  refutes(
    'it if they were added before the cordon',
    [nodes(2), web(['n1'])],
    [scale('web', 2), wait(), ...empty('n1')],
    [can(4, ZERO, WEB)],
  );

  refutes(
    'the loss of a ready pod beside a sick one',
    [nodes(2), web(['n1', sick('n1'), 'n2']), budget('web', { minAvailable: 2 })],
    empty('n1'),
    [can(2, BELOW, WEB_BUDGET, short(2, 1))],
  );
});

describe('a budget over several workloads', () => {
  const shared = (options) => budget('web', { apps: ['web', 'api'], ...options });
  const related = [API, WEB];
  const spread = [nodes(3), web(['n1', 'n2']), api(['n1', 'n2'])];
  proves('a drain that leaves the minimum', [...spread, shared({ minAvailable: 2 })], empty('n1'));
  refutes('one that does not', [...spread, shared({ minAvailable: 3 })], empty('n1'), [
    does(2, BELOW, WEB_BUDGET, short(3, 2, { related })),
  ]);
  proves('it when paced', [...spread, shared({ maxUnavailable: 1 })], empty('n1', 'budgets'));

  const apart = [nodes(2), web(['n1', 'n1']), api(['n2', 'n2'])];
  refutes(
    'a paced drain that the others cover, so that one member goes down',
    [...apart, shared({ minAvailable: 2 })],
    empty('n1', 'budgets'),
    [can(2, ZERO, WEB)],
  );
  proves('it if the minimum needs one of its pods', [...apart, shared({ minAvailable: 3 })], empty('n1', 'budgets'));

  const lone = [nodes(2), statefulSet('a', { on: ['n1'] }), statefulSet('b', { on: ['n1'] })];
  const owners = ['statefulset/shop/a', 'statefulset/shop/b'];
  refutes(
    'a paced drain in which the budget forgets an owner that has no pod',
    [...lone, budget('web', { apps: ['a', 'b'], maxUnavailable: 1 })],
    empty('n1', 'budgets'),
    [can(2, BELOW, WEB_BUDGET, short(1, 0, { related: owners }))],
    ANY_DOWNTIME,
  );
  proves(
    'it if the minimum is a plain count',
    [...lone, budget('web', { apps: ['a', 'b'], minAvailable: 1 })],
    empty('n1', 'budgets'),
    ANY_DOWNTIME,
  );
  proves(
    'it if only one of them is evicted',
    [
      nodes(2),
      statefulSet('a', { on: ['n1'] }),
      statefulSet('b', { on: ['n2'] }),
      budget('web', { apps: ['a', 'b'], maxUnavailable: 1 }),
    ],
    empty('n1', 'budgets'),
    ANY_DOWNTIME,
  );

  const withBare = [nodes(2), web(['n1', 'n1']), barePod('api', { on: ['n2'] }), shared({ maxUnavailable: 1 })];
  refutes(
    'a paced drain that a bare pod lets take all, as it is healthy and not expected',
    withBare,
    empty('n1', 'budgets'),
    [can(2, ZERO, WEB)],
  );

  const role = (node, role) => ({ node, raw: { metadata: { labels: { role } } } });
  const ofRole = (role, minAvailable) =>
    budget('primary', { minAvailable, raw: { spec: { selector: { matchLabels: { app: undefined, role } } } } });
  const database = [
    nodes(3),
    statefulSet('db', { on: [role('n1', 'primary'), role('n2', 'replica'), role('n3', 'replica')] }),
  ];
  const primary = [...database, ofRole('primary', 1)];
  refutes('the eviction of a primary that has its own budget', primary, empty('n1', 'budgets'), [
    can(2, 'progress: budget-blocks', 'budget/shop/primary', { needed: 1, found: 0, related: [DB] }),
  ]);
  proves('it if the operator hands over', primary, empty('n1', 'budgets'), {
    policy: { assume: { handover: ['shop/primary'] } },
  });
  proves('that of a replica', primary, empty('n2', 'budgets'));
  proves('that of one of two replicas that have a budget', [...database, ofRole('replica', 1)], empty('n2'));
  refutes(
    'that of both',
    [...database, ofRole('replica', 1)],
    [cordon('n3'), ...empty('n2'), drain('n3'), wait()],
    [can(5, BELOW, 'budget/shop/primary', { needed: 1, found: 0, related: [DB] })],
  );

  const replicas = [role('n1', 'replica'), role('n2', 'replica'), role('n3', 'primary')];
  const operated = (minAvailable) => [
    nodes(4),
    barePod('pg', { on: replicas, owner: OPERATOR }),
    ofRole('replica', minAvailable),
  ];
  const recreated = { policy: { assume: { recreated: ['Cluster'] } } };
  proves(
    'an upgrade of replicas that come back with their role',
    operated(1),
    upgrade(['n1', 'n2'], 'budgets'),
    recreated,
  );
  refutes(
    'it if the budget needs both',
    operated(2),
    empty('n1', 'budgets'),
    [can(2, 'progress: budget-blocks', 'budget/shop/primary', { needed: 2, found: 2, related: ['cluster/shop/pg'] })],
    recreated,
  );

  proves(
    'a paced drain in which each member keeps a pod, though none is sure to by the budget',
    [nodes(2), web(['n1', 'n2']), api(['n1', 'n1', 'n2']), shared({ maxUnavailable: 2 })],
    empty('n1', 'budgets'),
  );
  proves(
    'one in which the budget keeps a pod of the member that is wholly on the node',
    [nodes(2), web(['n1', 'n1']), api(['n1', 'n2']), shared({ maxUnavailable: 1 })],
    empty('n1', 'budgets'),
  );
  refutes(
    'one in which it forgets one member of two',
    [nodes(2), web(['n1']), api(['n1', 'n2']), shared({ maxUnavailable: 1 })],
    empty('n1', 'budgets'),
    [can(2, BELOW, WEB_BUDGET, short(2, 1, { related }))],
    ANY_DOWNTIME,
  );
  refutes(
    'one while another member rolls',
    [nodes(2), web(times(4, 'n2')), api(['n1', 'n2']), shared({ maxUnavailable: 1 })],
    [cordon('n1'), restart('web'), drain('n1', 'budgets'), wait()],
    [can(3, BELOW, WEB_BUDGET, short(5, 4, { related, causedBy: 2 }))],
    ANY_DOWNTIME,
  );
});

describe('excuses', () => {
  const lone = [nodes(2), web(['n1'])];
  const accept = [downtime('web')];
  const goesDown = [does(2, ZERO, WEB)];
  refutes('downtime by default', lone, empty('n1'), goesDown);
  proves('downtime in the goal', lone, empty('n1'), { accept });
  proves('downtime in the policy', lone, empty('n1'), { policy: { allowDowntime: ['shop/w*'] } });
  proves('it for a protected workload too', lone, empty('n1'), {
    policy: { allowDowntime: ['*'], protectedWorkloads: ['*'] },
  });
  refutes('downtime that is meant for another', [...lone, api(['n2'])], empty('n1'), goesDown, {
    accept: [downtime('api')],
    policy: { allowDowntime: ['shop/api'] },
  });
  refutes('downtime under allowScaleToZero', lone, empty('n1'), goesDown, { policy: { allowScaleToZero: ['*'] } });
  refutes('downtime in the goal for a protected workload', lone, empty('n1'), goesDown, {
    accept,
    policy: { protectedWorkloads: ['shop/web'] },
  });
  refutes('any downtime of a critical workload', lone, empty('n1'), goesDown, {
    accept,
    policy: { allowDowntime: ['*'], criticalWorkloads: ['shop/web'] },
  });

  const stop = [scale('web', 0)];
  const stops = [does(1, 'never-zero: scale-to-zero', WEB)];
  refutes('a scale to zero by default', lone, stop, stops);
  refutes('it under allowDowntime', lone, stop, stops, ANY_DOWNTIME);
  proves('it under allowScaleToZero', lone, stop, { policy: { allowScaleToZero: ['shop/web'] } });
  proves('it with downtime in the goal', lone, stop, { accept });
  refutes('it for a critical workload', lone, stop, stops, {
    accept,
    policy: { allowScaleToZero: ['*'], criticalWorkloads: ['*'] },
  });
  refutes(
    'it under a budget',
    [...lone, budget('web', { minAvailable: 1 })],
    stop,
    [does(1, BELOW, WEB_BUDGET, short(1, 0))],
    { accept },
  );

  const operated = [nodes(2), barePod('pg', { on: ['n1'], owner: OPERATOR })];
  const assume = { recreated: ['Cluster'] };
  proves('downtime of the pod of an operator', operated, empty('n1'), { policy: { assume } });
  refutes('it if that is critical', operated, empty('n1'), [can(2, ZERO, 'cluster/shop/pg')], {
    policy: { assume, criticalWorkloads: ['shop/pg'] },
  });
});

describe('an autoscaled workload', () => {
  const scaled = (min, max, ...more) => [nodes(3), web(['n1', 'n2', 'n3']), autoscaler('web', { min, max }), ...more];
  proves('a drain that leaves a pod at the lowest count', scaled(2, 9), empty('n1'));
  refutes('one that does not', scaled(1, 9), empty('n1'), [can(2, ZERO, WEB)]);
  refutes(
    'one that can find the added pods on the node',
    scaled(3, 4, budget('web', { maxUnavailable: 1 })),
    empty('n1'),
    [can(2, BELOW, WEB_BUDGET, short(3, 2))],
  );
  proves('it when paced', scaled(3, 4, budget('web', { maxUnavailable: 1 })), empty('n1', 'budgets'));
  refutes(
    'a paced drain that blocks at the lowest count',
    scaled(2, 4, budget('web', { minAvailable: 2 })),
    empty('n1', 'budgets'),
    [can(2, 'progress: budget-blocks', WEB_BUDGET, short(2, 2))],
  );
  proves('a rollout that keeps its budget at each count', scaled(3, 7, budget('web', { maxUnavailable: 1 })), [
    restart('web'),
    wait(),
  ]);
  refutes(
    'one whose 25% is two pods at the highest',
    scaled(3, 8, budget('web', { maxUnavailable: 1 })),
    [restart('web'), wait()],
    [can(1, BELOW, WEB_BUDGET, short(7, 6))],
  );
  refutes(
    'a drain under a shared budget whose other member can shrink',
    [...scaled(1, 3), api(['n4', 'n1']), node('n4'), budget('web', { apps: ['web', 'api'], minAvailable: 3 })],
    empty('n4'),
    [can(2, BELOW, WEB_BUDGET, short(3, 2, { related: [API, WEB] }))],
  );
  refutes(
    'a paced one whose other member can grow, and cover for it',
    [...scaled(3, 4), api(['n4', 'n4']), node('n4'), budget('web', { apps: ['web', 'api'], minAvailable: 4 })],
    empty('n4', 'budgets'),
    [can(2, ZERO, API)],
  );

  refutes(
    'Recreate of one that is at zero today',
    [nodes(1), api(['n1']), web([], { recreate: true }), autoscaler('web', { min: 1, max: 2 })],
    [restart('web'), wait()],
    [can(1, ZERO, WEB)],
  );
});

describe('the outcome of each workload', () => {
  it('lists what the plan disturbs, and nothing else', () => {
    const parts = [
      nodes(2),
      web(['n1', 'n1', 'n1', 'n2', sick('n2')]),
      api(['n2']),
      budget('web', { minAvailable: 2 }),
    ];
    const timeline = [
      { step: 2, ready: 2 },
      { step: 4, ready: 4 },
    ];
    expect(verdictOf(parts, empty('n1', 'budgets')).workloads).toEqual([
      { object: WEB, readyBefore: 4, lowestReady: 2, floor: 2, timeline, losesData: [] },
    ]);
  });

  const four = [nodes(2), web(['n1', 'n1', 'n1', 'n2'])];
  it.each([
    ['a drain', four, empty('n1'), { 2: 1, 4: 4 }],
    ['a paced drain with no budget', four, empty('n1', 'budgets'), { 2: 1, 4: 4 }],
    [
      'a paced drain that needs no pause',
      [...four, budget('web', { minAvailable: 1 })],
      empty('n2', 'budgets'),
      { 2: 3, 4: 4 },
    ],
    ['a drain with a floor', [nodes(2), web(['n1', 'n1'])], empty('n1', 'floors'), { 2: 1, 4: 2 }],
    ['a rollout', four, [restart('web'), wait()], { 1: 3, 3: 4 }],
    ['two rollouts', four, [restart('web'), wait(), restart('web'), wait()], { 1: 3, 5: 4 }],
    ['a rollout with the new pod first', [nodes(1), web(['n1', 'n1'])], [restart('web'), wait()], { 1: 2 }],
    [
      'a rollout that replaces a sick pod',
      [nodes(1), web(['n1', sick('n1')])],
      [restart('web'), wait()],
      { 1: 1, 3: 2 },
    ],
    ['a scale-up', four, [scale('web', 6), wait()], { 1: 4, 3: 6 }],
    ['a scale-up beside a sick pod', [nodes(1), web(['n1', sick('n1')])], [scale('web', 3), wait()], { 1: 1, 3: 2 }],
    ['a scale-down', four, [scale('web', 2), wait()], { 1: 2 }],
    [
      'a scale-down that leaves a sick pod',
      [nodes(1), web(['n1', sick('n1'), sick('n1')])],
      [scale('web', 2), wait()],
      { 1: 1 },
    ],
    [
      'a scale-down that takes the sick pod, and a scale-up',
      [nodes(1), web(['n1', sick('n1')])],
      [scale('web', 1), wait(), scale('web', 2), wait()],
      { 1: 1, 5: 2 },
    ],
    [
      'a drain under an autoscaler, at its lowest count',
      [...four, autoscaler('web', { min: 2, max: 6 })],
      empty('n2'),
      { 2: 1, 4: 2 },
    ],
  ])('bounds the ready pods through %s', (_, parts, steps, timeline) => {
    expect(timelinesOf(verdictOf(parts, steps))).toEqual({ [WEB]: timeline });
  });

  it.each([
    ['one pod', four, empty('n2'), {}, 1],
    ['nothing, with downtime', four, empty('n2'), ANY_DOWNTIME, 0],
    ['nothing, at zero replicas', four, [scale('web', 0)], { policy: { allowScaleToZero: ['*'] } }, 0],
    [
      'its share of a shared budget',
      [...four, api(['n1']), budget('web', { apps: ['web', 'api'], minAvailable: 4 })],
      empty('n2'),
      {},
      3,
    ],
    [
      'its budget at the lowest count',
      [...four, autoscaler('web', { min: 3, max: 6 }), budget('web', { maxUnavailable: 1 })],
      empty('n2', 'budgets'),
      {},
      2,
    ],
  ])('gives a floor of %s', (_, parts, steps, options, floor) => {
    expect(verdictOf(parts, steps, options).workloads).toMatchObject([{ floor }]);
  });

  it('leaves the rollback out', () => {
    const verdict = verdictOf([nodes(1), web(['n1'])], [scale('web', 2), wait()], {
      rollback: [scale('web', 1), wait()],
    });
    expect(verdict.workloads).toMatchObject([{ readyBefore: 1, lowestReady: 1 }]);
    expect(timelinesOf(verdict)).toEqual({ [WEB]: { 1: 1, 3: 2 } });
  });

  it.each([
    ['a drain that replaces one of two sick pods', web([sick('n1'), sick('n2'), 'n2']), empty('n1'), { 2: 1, 4: 2 }],
    [
      'a rollout that takes the sick pod first',
      web(['n1', 'n1', sick('n1')], { maxUnavailable: 1 }),
      [restart('web'), wait()],
      { 1: 2, 3: 3 },
    ],
    [
      'a StatefulSet that drops its sick pod, and grows again',
      statefulSet('db', { on: ['n1', sick('n2')] }),
      [scale(DB, 1), wait(), scale(DB, 2), wait()],
      { 1: 1, 5: 2 },
    ],
  ])('follows sick pods through %s', (_, workload, steps, timeline) => {
    expect(Object.values(timelinesOf(verdictOf([nodes(2), workload], steps)))).toEqual([timeline]);
  });
});
