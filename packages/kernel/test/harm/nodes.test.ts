import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  budget,
  can,
  cordon,
  daemonSet,
  downtime,
  drain,
  empty,
  harmsOf,
  maintain,
  node,
  nodes,
  proves,
  refuses,
  refutes,
  restart,
  scale,
  staticPod,
  three,
  two,
  uncordon,
  WEB,
  wait,
  web,
} from './support.js';

describe('a node that is being removed', () => {
  const leaving = node('old', { taints: ['ToBeDeletedByClusterAutoscaler'] });
  const cluster = (on, ...more) => [nodes(3), leaving, web(on), ...more];
  const floorOfOne = budget('web', { minAvailable: 1 });

  refutes('to count its pod', cluster(['n1', 'old']), empty('n1'), [
    can(2, 'never-zero: no-ready-pod', WEB, { name: 'old' }),
  ]);
  refuses('a budget that counts it', cluster(['n1', 'n1', 'old'], floorOfOne), empty('n1', 'budgets'), 'no-ready-pod');
  refuses('a scale-down that can keep it', cluster(['n1', 'old']), [scale('web', 1), wait()], 'no-ready-pod');
  refuses('to take its last pod', cluster(['old']), empty('old'), 'no-ready-pod');
  refuses(
    'a rollout that counts it',
    [nodes(3), leaving, web(['n1', 'old'], { maxUnavailable: 1 })],
    [restart('web'), wait()],
    'no-ready-pod',
  );
  proves('a drain beside a pod that stays', cluster(['n1', 'n2', 'old']), empty('n1'));
  proves('a drain that its pods have no part in', cluster(['old'], api(two)), empty('n1'));
  proves('its own drain first', cluster(['n1', 'old']), [cordon('n1'), ...empty('old'), drain('n1', 'floors'), wait()]);
});

describe.each([
  ['other-os', node('odd', { labels: { 'kubernetes.io/os': 'windows' } }), { name: 'windows' }],
  ['node-leaving', node('odd', { deleting: true }), {}],
])('a node where a pod never runs: %s', (reason, odd, facts) => {
  const parts = [nodes(2), odd, web(two)];
  refutes('a move', parts, empty('n1'), [can(3, `placement: ${reason}`, WEB, { related: ['node/odd'], ...facts })]);
  proves('a move while it is cordoned', parts, [cordon('odd'), ...empty('n1'), uncordon('odd')]);
  proves('a pod too large for it', [nodes(2), { ...odd, cpu: 50 }, web(two)], empty('n1'));
});

describe('a workload that tolerates everything', () => {
  const parts = [nodes(3), web(two, { tolerates: ['*'] })];
  const maintenance = [...empty('n1'), maintain('n1'), uncordon('n1')];

  refuses('by default', parts, maintenance, 'pod-returns');
  refuses('to call its node drained with no drain', parts, [cordon('n1')], 'goal-not-reached', {
    accept: [downtime('web'), { node: 'n1', field: 'drained', to: true }],
  });
  refuses(
    'maintenance that its budget cannot spare',
    [...parts, budget('web', { minAvailable: 1 })],
    [...empty('n1', 'budgets'), cordon('n2'), drain('n2', 'budgets'), wait(), maintain('n2')],
    'below-minimum',
    ANY_DOWNTIME,
  );
  it('may return where it may have downtime', () => {
    expect(harmsOf(parts, maintenance, { accept: [downtime('web')] })).toContainEqual({
      kind: 'returns',
      object: WEB,
      acceptedBy: 'goal',
      related: ['node/n1'],
    });
  });
});

describe('what maintenance stops', () => {
  const maintenance = [...empty('n1'), maintain('n1'), uncordon('n1')];
  const agent = (minAvailable) => [nodes(3), daemonSet('agent', { on: three }), budget('agent', { minAvailable })];
  const etcd = (on) => [nodes(3), ...on.map((name) => staticPod(`etcd-${name}`, { on: [name] }))];

  refuses("a DaemonSet's pod that its budget needs", agent(3), maintenance, 'below-minimum');
  proves('one that it can spare', agent(2), maintenance);
  refuses('a static pod that a quorum needs', etcd(two), maintenance, 'below-min-ready', {
    policy: { minReady: { '*/etcd': 'majority' } },
  });
  it('is named if it is the only one', () => {
    expect(harmsOf(etcd(['n1']), maintenance)).toEqual([{ kind: 'downtime', object: 'staticpod/shop/etcd' }]);
    expect(harmsOf(etcd(three), maintenance)).toEqual([]);
  });
});
