import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  autoscaler,
  barePod,
  budget,
  cordon,
  DB,
  deleted,
  downtime,
  empty,
  maintain,
  node,
  nodes,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  timelinesOf,
  verdictOf,
  WEB,
  wait,
  web,
} from '../support.js';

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

describe('approval', () => {
  const parts = [
    nodes(3),
    web(['n1', 'n2']),
    api(['n2', 'n2']),
    barePod('debug', { on: ['n3'] }),
    node('idle', { cordoned: true }),
  ];
  const policy = { approvalRequiredFor: ['image', 'scale-down', 'critical', 'drain'], criticalWorkloads: ['shop/web'] };
  it.each([
    ['a cordon', [cordon('n1')], []],
    ['a scale-up', [scale('api', 3), wait()], []],
    ['a restart', [restart('api'), wait()], []],
    ['a scale-down', [scale('api', 1)], ['scale-down']],
    ['a scale-down that is only on the way', [scale('api', 3), wait(), scale('api', 2)], ['scale-down']],
    ['a new image', [setImage('api', 'api:2'), wait()], ['image']],
    ['maintenance', [maintain('idle'), wait()], ['drain']],
    ['a restart of a critical workload', [restart('web'), wait()], ['critical']],
    ['a drain that moves one', empty('n1'), ['drain', 'critical']],
  ])('of %s', (_, steps, approval) => {
    expect(verdictOf(parts, steps, { policy }).approval).toEqual(approval);
  });

  it('is always needed by default', () => {
    expect(verdictOf(parts, empty('n1')).approval).toEqual(['always']);
  });

  it.each([downtime('api'), deleted('debug')])('is needed for accepted harm under any policy: %j', (harm) => {
    expect(verdictOf(parts, empty('n3'), { policy: { approvalRequiredFor: [] }, accept: [harm] }).approval).toEqual([
      'harm',
    ]);
  });

  it('does not count the steps of the rollback', () => {
    expect(verdictOf(parts, [scale('api', 3), wait()], { policy, rollback: [scale('api', 2)] }).approval).toEqual([]);
  });
});
