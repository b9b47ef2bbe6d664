// An autoscaled workload is checked at each count in its range, from the first step of a plan that moves it.
import { describe } from 'vitest';
import {
  API,
  api,
  autoscaler,
  budget,
  can,
  cordon,
  DB,
  drain,
  empty,
  maintain,
  node,
  nodes,
  proves,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  uncordon,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from './support.js';

const ZERO = 'never-zero: no-ready-pod';
const BELOW = 'budget: below-minimum';
const BLOCKS = 'progress: budget-blocks';
const roll = [restart('web'), wait()];
const short = (needed, found) => ({ needed, found, related: [WEB] });
const zones = (...names) => names.map((zone, index) => node(`n${index + 1}`, { zone }));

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
