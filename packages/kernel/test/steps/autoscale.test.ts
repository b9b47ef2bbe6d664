import { describe } from 'vitest';
import {
  API,
  api,
  autoscaler,
  BELOW,
  budget,
  can,
  cordon,
  DB,
  db,
  drain,
  empty,
  maintain,
  node,
  nodes,
  proves,
  refuses,
  refutes,
  restart,
  roll,
  scale,
  sick,
  statefulSet,
  uncordon,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
  zones,
} from '../support.js';

const BLOCKS = 'progress: budget-blocks';
const short = (needed, found) => ({ needed, found, related: [WEB] });

describe('the pods that an autoscaler may add', () => {
  const lone = (bounds, options = {}, second = {}) => [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'a', ...second }),
    web(['n1'], options),
    autoscaler('web', { min: 1, max: 2 }),
    budget('web', bounds),
  ];
  const rigid = lone({ maxUnavailable: 0 });
  proves('a drain of another node, in a plan that never moves the workload', rigid, empty('n2'));
  refutes('it before a rollout', rigid, [...empty('n2'), ...roll], [can(2, BELOW, WEB_BUDGET, short(2, 1))]);
  refutes('it when paced', rigid, [...empty('n2', 'budgets'), ...roll], [can(2, BLOCKS, WEB_BUDGET, short(2, 2))]);
  refutes(
    'it where the spread of today allows no pod there',
    lone({ maxUnavailable: 0 }, { spread: [{ by: 'zone' }] }),
    [...empty('n2', 'budgets'), ...roll],
    [can(2, BLOCKS, WEB_BUDGET, short(2, 2))],
  );
  proves('it if the node is cordoned in the snapshot', lone({ maxUnavailable: 0 }, {}, { cordoned: true }), [
    uncordon('n2'),
    ...empty('n2'),
    uncordon('n2'),
    ...roll,
  ]);
  proves('it after a rollout that has taken them off the node', rigid, [cordon('n2'), ...roll, drain('n2')]);
  refutes(
    'it after a rollout that can put them there',
    lone({ maxUnavailable: 0 }, {}, { cordoned: true }),
    [uncordon('n2'), ...roll, ...empty('n2', 'budgets'), uncordon('n2')],
    [can(5, BLOCKS, WEB_BUDGET, short(1, 1))],
  );
  proves('it under a budget that only the count of today cannot spare a pod in', lone({ minAvailable: 1 }), [
    ...empty('n2', 'budgets'),
    ...roll,
  ]);
  proves('it with floors', lone({ minAvailable: 0 }), [...empty('n2', 'floors'), ...roll]);
  refutes(
    'maintenance with no drain',
    rigid,
    [cordon('n2'), maintain('n2'), uncordon('n2'), ...roll],
    [can(2, 'cordon-first: not-empty', 'node/n2', { found: 1 })],
  );
  refutes(
    'a drain of one beside a sick pod',
    [nodes(2), web([sick('n1')]), autoscaler('web', { min: 1, max: 2 })],
    [...empty('n2'), ...roll],
    [can(2, ZERO, WEB)],
  );
  refutes(
    'a drain of a later ordinal, in a zone where no volume of today is',
    [
      zones('a', 'a', 'b'),
      statefulSet('db', { on: ['n1', 'n2'], volumes: 'zone' }),
      autoscaler('db', { min: 2, max: 4 }),
      budget('db', { maxUnavailable: 1 }),
    ],
    [...empty('n1', 'budgets'), ...empty('n3')],
    [can(5, BELOW, 'budget/shop/db', { needed: 3, found: 2, related: [DB] })],
  );
});

describe('the pods that an autoscaler may remove', () => {
  const apart = (min) => [
    zones('a', 'b', 'c', 'a', 'c'),
    web(['n1', 'n2', 'n3'], { apart: [{ by: 'zone' }] }),
    autoscaler('web', { min, max: 3 }),
  ];
  const steps = [...empty('n1'), cordon('n5'), maintain('n5')];
  proves('maintenance in a zone that a rival holds', apart(3), steps);
  refutes('it if that rival may be gone', apart(2), steps, [
    can(5, 'cordon-first: not-empty', 'node/n5', { found: 1 }),
  ]);
});

describe('a budget that is shared with a sick, autoscaled workload', () => {
  const shared = (maxUnavailable) => [
    nodes(3),
    web([sick('n1'), sick('n2')]),
    api(['n3']),
    autoscaler('web', { min: 1, max: 2 }),
    budget('shared', { apps: ['web', 'api'], maxUnavailable }),
  ];
  const steps = [scale('api', 0)];
  const options = { policy: { allowScaleToZero: ['shop/api'] } };
  proves('the loss of its last healthy pod, if it needs none at any count', shared('100%'), steps, options);
  refutes(
    'it, if it needs one at the highest count',
    shared(1),
    steps,
    [can(1, BELOW, 'budget/shop/shared', { needed: 1, found: 0, related: [API, WEB] })],
    options,
  );
});

describe('an autoscaled workload', () => {
  const BELOW = 'budget: below-minimum';
  const ZERO = 'never-zero: no-ready-pod';
  const short = (needed, found, facts = {}) => ({ needed, found, related: [WEB], ...facts });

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

describe('a pod that an autoscaler can remove', () => {
  const steps = [...empty('n1'), ...empty('n2')];
  const gathered = [can(5, 'never-zero: no-ready-pod', API)];
  const kinds = [
    ['its room', (on) => [web(on, { cpu: 3500 }), api(['n1', 'n2'], { cpu: 300 })]],
    ['its place', (on) => [web(on, { apart: [{ app: 'api', by: 'node' }] }), api(['n1', 'n2'])]],
  ];
  for (const [what, workloads] of kinds) {
    const parts = (min) => [nodes(6), workloads(['n2', 'n3', 'n4']), autoscaler('web', { min, max: 3 })];
    refutes(`leaves ${what} to a pod that has moved`, parts(2), steps, gathered);
    proves(`keeps ${what} at the lowest count`, parts(3), steps);
  }
});

describe.each([
  ['sick', sick('n1')],
  ['starting', { node: 'n1', state: 'sick', raw: { status: { phase: 'Pending' } } }],
])('a scale-down to an ordinal that was %s', (_, pod) => {
  const parts = [nodes(2), db([pod], { parallel: true })];
  const replaced = [cordon('n1'), scale(DB, 2), wait(), drain('n1')];
  refuses('before its new pod is ready', parts, [...replaced, scale(DB, 1), wait()], 'no-ready-pod');
  proves('once that is ready', parts, [...replaced, wait(), scale(DB, 1), wait()]);
});
