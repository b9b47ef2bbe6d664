import { describe, expect, it } from 'vitest';
import {
  budget,
  can,
  cordon,
  crashing,
  DB,
  drain,
  empty,
  harmsOf,
  nodes,
  proves,
  refuses,
  refutes,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  three,
  upgrade,
  verdictOf,
  WEB,
  wait,
  web,
} from './support.js';

describe('a crash loop', () => {
  const lone = [nodes(3), web([crashing('n1')])];

  it('is named, and its new pod is never counted', () => {
    expect(harmsOf(lone, [cordon('n1'), drain('n1')])).toMatchObject([{ kind: 'crash-loop', object: WEB }]);
  });
  proves('an upgrade that meets its new pod again', lone, upgrade(three));
  const pair = (first) => [nodes(3), web([first, 'n2'])];
  const bothNodes = [cordon('n1'), cordon('n2'), drain('n1'), wait(), drain('n2'), wait()];
  refuses('to count on its new pod', pair(crashing('n1')), bothNodes, 'no-ready-pod');
  proves('the same with a pod that is only not ready', pair(sick('n1')), bothNodes);
  refuses('a restart', lone, [restart('web'), wait()], 'crash-loop');
  refuses('more such pods', lone, [scale('web', 2), wait()], 'crash-loop');
  refuses(
    'the same image by way of no pods',
    lone,
    [scale('web', 0), restart('web'), scale('web', 1)].flatMap((step) => [step, wait()]),
    'crash-loop',
    { policy: { allowScaleToZero: ['*'] } },
  );
  const set = (on) => [nodes(3), statefulSet('db', { on, parallel: true })];
  const resizeSet = (count) => [scale('statefulset/db', count), wait()];
  refuses(
    'to bring back the ordinal that crashed',
    set(['n1', crashing('n2')]),
    [1, 2].flatMap(resizeSet),
    'crash-loop',
  );
  it('but not a sound one', () => {
    const reasons = verdictOf(set([crashing('n1'), 'n2', 'n3']), [2, 3].flatMap(resizeSet)).failures.map(
      ({ reason }) => reason,
    );
    expect(reasons).not.toContain('crash-loop');
  });
  proves('a new image', lone, [setImage('web', 'web:2'), wait()]);
});

describe('minReady', () => {
  const votes = [nodes(5), statefulSet('db', { on: three, parallel: true })];
  const majority = { policy: { minReady: { 'shop/db': 'majority' }, allowDowntime: ['*'] } };
  const both = (pace) => [cordon('n1'), cordon('n2'), drain('n1', pace), drain('n2', pace), wait()];

  refutes(
    'two of three at once',
    votes,
    both('budgets'),
    [can(4, 'budget: below-min-ready', DB, { needed: 2, found: 1, causedBy: 3 })],
    majority,
  );
  proves('the same at the pace of its floor', votes, both('floors'), majority);
  refuses('a scale below the old majority', votes, [scale('statefulset/db', 1), wait()], 'below-min-ready', majority);
  refuses('a floor that lets no pod go', votes, empty('n1', 'floors'), 'floor-blocks', {
    policy: { minReady: { 'shop/db': 3, '*': 1 } },
  });
});

describe('a count that goes down and back', () => {
  const parts = [nodes(3), web(three, { apart: [{ by: 'node' }] })];
  const around = (replicas, ...steps) => [scale('web', replicas), wait(), ...steps, scale('web', 3), wait()];

  proves('around a rollout', parts, around(2, restart('web'), wait()));
  refuses('around nothing', parts, around(2), 'change-not-in-goal');
  refuses(
    'below a budget',
    [...parts, budget('web', { minAvailable: 3 })],
    around(2, restart('web'), wait()),
    'below-minimum',
  );
  refuses('by way of zero', parts, around(0, restart('web'), wait()), 'scale-to-zero');
});

describe('the length of a wait', () => {
  const slow = [nodes(3), web(three, { maxSurge: 1, maxUnavailable: 0, raw: { spec: { minReadySeconds: 100 } } })];
  const within = (timeoutSeconds) => ({ op: 'wait', timeoutSeconds });

  refutes(
    'three rounds in the time of three',
    slow,
    [restart('web'), within(300)],
    [can(2, 'progress: wait-too-short', WEB, { needed: 300, found: 300 })],
  );
  proves('three rounds in more', slow, [restart('web'), within(301)]);
  refuses('a moved pod', slow, [...empty('n1'), cordon('n2'), drain('n2', 'floors'), within(60)], 'wait-too-short');
});
