// Each row is refused by one clause of the kernel alone: without that clause, the plan would be Proved.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  autoscaler,
  budget,
  cordon,
  DB,
  deployment,
  drain,
  empty,
  node,
  nodes,
  pending,
  proves,
  quota,
  refuses,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  times,
  uncordon,
  verdictOf,
  wait,
  web,
  webhook,
} from './support.js';

const only = (name) => ({ nodeSelector: { 'kubernetes.io/hostname': name } });
const shared = (bounds) => budget('web', { apps: ['web', 'api'], ...bounds });
const POD_NAME = 'statefulset.kubernetes.io/pod-name';
const overPods = (values, bounds) =>
  budget('db', {
    ...bounds,
    raw: {
      spec: { selector: { matchLabels: undefined, matchExpressions: [{ key: POD_NAME, operator: 'In', values }] } },
    },
  });

describe('what a plan names', () => {
  refuses('a drain of a node that does not exist', [nodes(2), web(['n1'])], empty('n9'), 'missing-object');
  refuses('a node that no glob of the policy names', [nodes(2), web(['n2'])], [cordon('n1')], 'node-not-managed', {
    policy: { managedNodes: ['n2'] },
  });
});

describe('a shared budget', () => {
  refuses(
    'a paced drain of its larger member, whose pods it lets go',
    [nodes(3), web(['n1', 'n1']), api(['n2']), shared({ maxUnavailable: 2 })],
    empty('n1', 'budgets'),
    'no-ready-pod',
  );
  const oneThenOther = [cordon('n1'), cordon('n2'), drain('n1', 'budgets'), drain('n2', 'budgets'), wait()];
  refuses(
    'a paced drain of one member while it has forgotten the other',
    [nodes(3), api(['n1']), web(['n2', 'n3']), shared({ maxUnavailable: 1 })],
    oneThenOther,
    'below-minimum',
    ANY_DOWNTIME,
  );
  refuses(
    'it if that is so only at the lowest count of an autoscaler',
    [nodes(3), api(['n1', 'n3']), autoscaler('api', { min: 1, max: 2 }), web(['n2']), shared({ maxUnavailable: 1 })],
    oneThenOther,
    'below-minimum',
    ANY_DOWNTIME,
  );
  refuses(
    'a drain whose sick pod waits for a member that has no node',
    [nodes(2), api([sick('n1')]), web(['n1'], only('n1')), shared({ minAvailable: 0 })],
    [cordon('n1'), drain('n1', 'budgets'), uncordon('n1'), wait()],
    'no-node',
    ANY_DOWNTIME,
  );
});

describe('a budget over some of the pods of a workload', () => {
  const db = (on) => statefulSet('db', { on, parallel: true });
  refuses(
    'a drain that leaves it only a sick pod',
    [nodes(3), db(['n1', sick('n2'), 'n3']), overPods(['db-0', 'db-1'], { minAvailable: 1 })],
    empty('n1'),
    'below-minimum',
  );
  const relabelled = { node: 'n1', raw: { metadata: { labels: { [POD_NAME]: 'db-1' } } } };
  refuses(
    'a paced drain of a pod that it will not count again, and of one that it will',
    [nodes(3), db([relabelled, 'n1', 'n2']), overPods(['db-1'], { minAvailable: 1 })],
    empty('n1', 'budgets'),
    'budget-blocks',
  );

  it('gives the workload no floor', () => {
    const parts = [nodes(4), db(['n1', 'n2', 'n3', 'n4']), overPods(['db-0', 'db-1', 'db-2'], { minAvailable: 2 })];
    expect(verdictOf(parts, empty('n1', 'budgets')).workloads).toMatchObject([{ floor: 1 }]);
  });
});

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

describe('a webhook whose backend is autoscaled', () => {
  const notItself = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } } };
  refuses(
    'a wait for a pod that it must admit, if it is down at its lowest count',
    [
      nodes(2),
      deployment('system/gate', { on: ['n1', 'n2'], ...only('n1') }),
      autoscaler('system/gate', { min: 1, max: 2 }),
      webhook('gate', notItself),
      web(['n1']),
    ],
    [cordon('n1'), drain('n1'), wait('web'), uncordon('n1'), wait()],
    'no-node',
    ANY_DOWNTIME,
  );
});

describe('a rollout', () => {
  refuses(
    'one under a partition, at zero replicas',
    [nodes(1), web(['n1']), statefulSet('db', { on: [], partition: 1 })],
    [restart(DB), wait()],
    'partition',
  );

  const setUp = { initContainers: [{ name: 'set-up', image: 'registry.example/set-up:1' }] };
  const failed = [nodes(3), web([{ node: 'n1', old: true }, sick('n2')], { replicas: 1, podSpec: setUp })];
  const goBack = setImage('web', 'registry.example/web:0');
  proves('the way back from one that has failed', failed, [goBack, wait()]);
  refuses('a third image', failed, [setImage('web', 'registry.example/web:9'), wait()], 'overlapping-rollouts');
  const old = { node: 'n1', old: true };
  refuses(
    'the way back, with no room for as many more pods as the failed one may have made since the snapshot',
    [
      node('n1', { cpu: 7000 }),
      api(['n1'], { cpu: 1000 }),
      web([old, old, sick('n1')], { replicas: 2, maxSurge: 2, maxUnavailable: 0, cpu: 1000, priority: 100 }),
    ],
    [goBack, wait()],
    'preempts',
  );
});

describe('a surge pod that a full quota refuses', () => {
  const parts = [nodes(3), web(['n1', 'n2']), api(['n2', 'n3'], { maxUnavailable: 1 }), quota('q', { pods: 4 })];
  it.each([
    ['is stuck in each run if nothing else moves', [restart('web'), wait()], true],
    ['can take the place of an evicted pod', [cordon('n1'), drain('n1'), restart('web'), wait()], false],
    [
      'can take that of a pod which another rollout removes',
      [restart('api'), restart('web'), wait('api'), wait()],
      false,
    ],
  ])('%s', (_, steps, certain) => {
    const { failures } = verdictOf(parts, steps);
    expect(failures.filter(({ rule }) => rule === 'quota')).toMatchObject([{ object: 'deployment/shop/web', certain }]);
  });
});
