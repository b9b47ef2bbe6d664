import { describe, expect, it } from 'vitest';
import { stepSchema } from '../../src/index.js';
import {
  ANY_DOWNTIME,
  budget,
  cordon,
  drain,
  empty,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refuses,
  restart,
  scale,
  sick,
  statefulSet,
  times,
  uncordon,
  verdictOf,
  wait,
  web,
} from '../support.js';

describe('the pods that a drain can find', () => {
  refuses(
    'an old and a new one, where only those of one revision keep apart',
    [nodes(4), web(['n1', 'n2'], { apart: [{ by: 'node', perRevision: true }] })],
    [restart('web'), ...empty('n1')],
    'no-ready-pod',
  );
  refuses(
    'more than its node has room for, after a scale-down',
    [node('n1', { cpu: 1000 }), node('n2'), web([...times(3, 'n1'), 'n2'], { cpu: 500 })],
    [scale('web', 3), wait(), ...empty('n1')],
    'no-ready-pod',
  );
  refuses(
    'one whose lower ordinal may still be Pending, though an earlier drain may have moved that',
    [nodes(3), statefulSet('db', { on: [pending(), 'n1'] })],
    [...empty('n2'), ...empty('n1')],
    'sick-pod-blocks',
    ANY_DOWNTIME,
  );
});

describe('a drain before a scale-down has acted', () => {
  const steps = [scale('web', 2), ...empty('n1')];
  proves('one of healthy pods', [nodes(4), web(['n1', 'n2', 'n3'])], steps);
  refuses(
    'one that can leave the sick pod to stay',
    [nodes(4), web(['n1', 'n2', sick('n3')])],
    steps,
    'overlapping-rollouts',
  );
});

describe('a drain of several nodes', () => {
  const both = ['n1', 'n2'];
  const empty = (pace = undefined) => [...both.map(cordon), drain(both, pace), wait()];

  proves('one that leaves a pod', [nodes(3), web(['n1', 'n2', 'n3'])], empty());
  refuses('one that takes all pods at once', [nodes(3), web(both)], empty(), 'no-ready-pod');
  proves('that under one floor', [nodes(3), web(both)], empty('floors'));
  const kept = [nodes(3), web(['n1', 'n2', 'n3']), budget('web', { minAvailable: 2 })];
  refuses('one that overdraws a budget', kept, empty(), 'below-minimum');
  proves('that at its pace', kept, empty('budgets'));
  refuses(
    'pods that fit one by one, but not together',
    [nodes(3), web(both, { cpu: 3000 })],
    empty('floors'),
    'no-room',
  );
  refuses(
    'a node that is not cordoned',
    [nodes(3), web(['n3'])],
    [cordon('n1'), drain(both), cordon('n2')],
    'not-cordoned',
  );
  refuses('a node that does not exist', [nodes(1), web(['n1'])], [cordon('n1'), drain(both)], 'missing-object');

  it('counts a moved pod once, though it can be on either node', () => {
    const steps = [cordon('n4'), drain('n4'), wait(), ...empty()];
    const { result, workloads } = verdictOf([nodes(4), web(['n4', 'n3', 'n3'])], steps);
    expect([result, workloads[0].lowestReady]).toEqual(['Proved', 2]);
  });
});

describe('maintenance of several nodes', () => {
  const both = ['n1', 'n2'];
  const empty = (pace = undefined) => [...both.map(cordon), drain(both, pace), wait()];

  const parts = [nodes(3), web(['n1', 'n2', 'n3'])];
  proves('empty ones', parts, [...empty(), maintain(both), ...both.map(uncordon)]);
  refuses('one with a pod', parts, [...both.map(cordon), drain('n1'), wait(), maintain(both)], 'not-empty');
});

it.each([
  [{}, 'exactly one'],
  [{ node: 'n1', nodes: ['n2'] }, 'exactly one'],
  [{ nodes: ['n1', 'n1'] }, 'twice'],
  [{ nodes: [] }, 'Too small'],
])('refuses a step that names %j', (names, message) => {
  for (const op of ['drain', 'maintain'])
    expect(stepSchema.safeParse({ op, ...names }).error?.message).toContain(message);
});
