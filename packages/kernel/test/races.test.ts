// Steps whose effects can come in either order, and proofs that must not outlive their grounds.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  autoscaler,
  budget,
  can,
  cordon,
  DB,
  does,
  drain,
  empty,
  leavesOpen,
  node,
  nodes,
  proves,
  quota,
  refuses,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  terminating,
  uncordon,
  unknown,
  verdictOf,
  WEB,
  wait,
  web,
} from './support.js';

const db = (on, options = {}) => statefulSet('db', { on, ...options });

describe('a drain beside a scale-down', () => {
  const raced = (object) => [unknown(3, 'overlapping-rollouts', object)];
  const cached = [nodes(3), db(['n1', 'n2', 'n3'], { emptyDir: 'cache' })];
  leavesOpen('that meets the dropped ordinal', cached, [scale(DB, 2), ...empty('n3')], raced(DB));
  proves('that comes after a wait', cached, [scale(DB, 2), wait(), ...empty('n3')]);
  leavesOpen(
    'that meets an ordinal which stays',
    [nodes(3), db(['n1', 'n2', 'n3'], { parallel: true })],
    [scale(DB, 2), ...empty('n1')],
    [unknown(4, 'overlapping-rollouts', DB)],
    ANY_DOWNTIME,
  );
  leavesOpen(
    'that meets the sick pod',
    [nodes(3), web([sick('n1'), 'n2'])],
    [scale('web', 1), ...empty('n1')],
    raced(WEB),
  );
  const limited = (part) => [nodes(3), part(['n1', 'n2', 'n3'], { parallel: true }), quota('all', { pods: 2 })];
  leavesOpen(
    'of a StatefulSet under a quota',
    limited(db),
    [scale(DB, 2), ...empty('n1')],
    [unknown(4, 'overlapping-rollouts', DB)],
    ANY_DOWNTIME,
  );
  proves('of a Deployment under a quota', limited(web), [scale('web', 2), ...empty('n1')], ANY_DOWNTIME);
  leavesOpen(
    'of the ordinals that it then drops',
    [nodes(3), db(['n1', 'n2', 'n2'], { parallel: true })],
    [cordon('n2'), drain('n2'), scale(DB, 1), wait()],
    [unknown(4, 'overlapping-rollouts', DB)],
  );
  proves('that meets ready pods only', [nodes(3), web(['n1', 'n2', 'n3'])], [scale('web', 2), ...empty('n1')]);
});

describe('a sick pod that needs a healthy one for its eviction', () => {
  const parts = (on, options) => [nodes(2), db(on, options), budget('db', { maxUnavailable: 2 })];
  refutes(
    'if that one can go first, and then waits for it',
    parts([sick('n1'), 'n1']),
    empty('n1'),
    [can(2, 'progress: sick-pod-blocks', DB)],
    ANY_DOWNTIME,
  );
  proves(
    'if that one comes back out of order',
    parts([sick('n1'), 'n1'], { parallel: true }),
    empty('n1'),
    ANY_DOWNTIME,
  );
  proves('if the budget keeps one', parts([sick('n1'), 'n1', 'n2']), empty('n1', 'budgets'), ANY_DOWNTIME);
  refuses(
    'if the budget keeps none at the lowest count',
    [...parts([sick('n1'), 'n1', 'n2']), autoscaler('db', { min: 2, max: 3 })],
    empty('n1', 'budgets'),
    'sick-pod-blocks',
    ANY_DOWNTIME,
  );
  proves('if that one is on another node', parts([sick('n1'), 'n2']), empty('n1'), ANY_DOWNTIME);
});

describe('a pod that admission refuses', () => {
  const parts = [nodes(1), web(['n1'], { cpu: 0 }), quota('all', { cpu: 1000 })];
  const refusal = (finding) =>
    finding(1, 'quota: quota-needs-value', WEB, { name: 'requests.cpu', related: ['quota/shop/all'] });
  refutes('in each run', parts, [scale('web', 3), wait()], [refusal(does)]);
  refutes('in some runs, before a scale-down', parts, [scale('web', 3), scale('web', 1), wait()], [refusal(can)]);
});

describe('a proof of room gains nothing from a node that no pod can use', () => {
  const parts = [node('n1'), node('far', { cpu: 1e6, taints: ['kept'] }), web(['n1'], { cpu: 1000 }), api(['n1'])];
  const [proof, tooMany] = [
    [scale('web', 2), wait()],
    [scale('web', 5), wait()],
  ];
  refuses('when it opens after the proof', parts, [cordon('far'), ...proof, uncordon('far'), ...tooMany], 'no-room');
  refuses('when it closes and opens again', parts, [...proof, cordon('far'), uncordon('far'), ...tooMany], 'no-room');
  refuses(
    'when the proof is made as it closes',
    [...parts.slice(0, 2), web(['n1'], { cpu: 1000, priority: 100 }), api(['n1'])],
    [scale('web', 2), cordon('far'), uncordon('far'), ...tooMany],
    'preempts',
  );
  proves('and loses nothing', parts, [...proof, cordon('far'), uncordon('far'), scale('web', 3), wait()]);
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

describe('a pod whose partner the drain sees go', () => {
  const parts = (partner) => [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'a' }),
    node('n3', { zone: 'b', cordoned: true }),
    web([partner]),
    api([sick('n1')], { near: [{ app: 'web', by: 'zone' }] }),
  ];
  const stuck = (partner) => verdictOf(parts(partner), empty('n1')).failures.find(({ reason }) => reason === 'no-node');
  it('can land before that', () => expect(stuck(terminating('n1'))).toMatchObject({ object: API, certain: false }));
});

describe('a failure after a rollout that may not end', () => {
  const parts = [node('n1', { dead: true }), node('n2'), node('n3'), api([sick('n3'), terminating('n1')])];
  const stuck = (...first) =>
    verdictOf(parts, [cordon('n3'), ...first, cordon('n2'), drain('n3'), wait()]).failures.find(
      ({ reason }) => reason === 'no-node',
    );
  it('is not certain, since the rollout can begin', () => expect(stuck(restart('api')).certain).toBe(false));
  it('is certain with no rollout', () => expect(stuck().certain).toBe(true));
});

describe('a pod with no node, after another failure that is not certain', () => {
  const parts = [nodes(1), node('n2', { cordoned: true }), db(['n1', 'n1'], { partition: 1 })];
  const certainty = (steps, others = []) =>
    Object.fromEntries(
      verdictOf([...parts, ...others], steps, ANY_DOWNTIME).failures.map(({ reason, certain }) => [reason, certain]),
    );
  it('is not certain after a rollout that a partition stops halfway', () =>
    expect(certainty([restart(DB), ...empty('n1')])).toEqual({ partition: false, 'no-node': false }));
  it('stays certain after a rollout that never begins', () =>
    expect(certainty([restart('web'), ...empty('n1')], [web([sick('n2')], { paused: true })])).toEqual({
      paused: false,
      'no-node': true,
    }));
});
