import { describe, expect, it } from 'vitest';
import { dataLossGoal } from '../src/index.js';
import * as t from './support.js';

const { can, does, proves, refutes, refuses, nodes, node, web, empty, upgrade, wait, cordon, drain, WEB, DB } = t;

const harmsOf = (parts, steps, options = {}) => {
  const { result, harms = [] } = t.verdictOf(parts, steps, options);
  expect(result).toBe('Proved');
  return harms;
};
const two = ['n1', 'n2'];
const three = ['n1', 'n2', 'n3'];

describe('data on the node', () => {
  const store = [nodes(3), web(two, { hostPath: '/srv/store' })];
  const losing = { accept: [dataLossGoal(WEB)] };
  const withFlag = [cordon('n1'), { ...drain('n1'), deleteEmptyDirData: true }, wait()];

  refuses('a drain', store, empty('n1'), 'node-data');
  refuses('a drain that accepts only emptyDirs', store, withFlag, 'node-data');
  refuses('a rollout', store, [t.restart('web'), wait()], 'node-data');
  refuses('a temporary replica', store, [t.scale('web', 3), wait(), t.scale('web', 2)], 'node-data');
  refuses('an ephemeral volume', [nodes(3), web(two, { ephemeral: true })], empty('n1'), 'node-data');
  refuses('the goal of a critical workload', store, empty('n1'), 'node-data', {
    ...losing,
    policy: { criticalWorkloads: ['shop/web'] },
  });
  proves('a drain of another node', store, empty('n3'));
  proves("the node's logs", [nodes(3), web(two, { hostPath: '/var/log' })], empty('n1'));

  it.each([
    ['goal', losing],
    ['policy', { policy: { allowDataLoss: ['shop/*'] } }],
  ])('is harm where the %s accepts it', (acceptedBy, options) => {
    expect(harmsOf(store, empty('n1'), options)).toMatchObject([{ kind: 'data-lost', object: WEB, acceptedBy }]);
  });

  it('needs a person where a step accepts it, unless it is scratch', () => {
    const approvalUnder = (policy) =>
      t.verdictOf([nodes(3), web(two, { emptyDir: 'files' })], withFlag, {
        policy: { approvalRequiredFor: [], ...policy },
      }).approval;
    expect([approvalUnder({}), approvalUnder({ scratchVolumes: ['files'] })]).toEqual([['harm'], []]);
  });
});

describe('claims that a scale-down deletes', () => {
  const db = (deletesClaims) => [nodes(3), t.statefulSet('db', { on: two, volumes: 'anywhere', deletesClaims })];
  const to = (replicas) => [t.scale('statefulset/db', replicas), wait()];
  const losing = { accept: [dataLossGoal(DB)] };

  refutes('their loss', db(true), to(1), [does(1, 'local-data: claim-deleted', DB, { related: ['data-db-1'] })]);
  proves('claims that are kept', db(undefined), to(1));
  proves('the claim of a temporary replica', db(true), [...to(3), ...to(2)]);
  proves('a loss that the goal accepts', db(true), to(1), losing);
  refuses('to tie a later pod to the old volume', db(true), to(1), 'volume', { ...losing, rollback: to(2) });
});

describe('a node that is being removed', () => {
  const leaving = node('old', { taints: ['ToBeDeletedByClusterAutoscaler'] });
  const cluster = (on, ...more) => [nodes(3), leaving, web(on), ...more];
  const floorOfOne = t.budget('web', { minAvailable: 1 });

  refutes('to count its pod', cluster(['n1', 'old']), empty('n1'), [can(2, 'never-zero: no-ready-pod', WEB)]);
  refuses('a budget that counts it', cluster(['n1', 'n1', 'old'], floorOfOne), empty('n1', 'budgets'), 'no-ready-pod');
  refuses('a scale-down that can keep it', cluster(['n1', 'old']), [t.scale('web', 1), wait()], 'no-ready-pod');
  refuses('to take its last pod', cluster(['old']), empty('old'), 'no-ready-pod');
  refuses(
    'a rollout that counts it',
    [nodes(3), leaving, web(['n1', 'old'], { maxUnavailable: 1 })],
    [t.restart('web'), wait()],
    'no-ready-pod',
  );
  proves('a drain beside a pod that stays', cluster(['n1', 'n2', 'old']), empty('n1'));
  proves('a drain that its pods have no part in', cluster(['old'], t.api(two)), empty('n1'));
  proves('its own drain first', cluster(['n1', 'old']), [cordon('n1'), ...empty('old'), drain('n1', 'floors'), wait()]);
});

describe.each([
  ['other-os', node('odd', { labels: { 'kubernetes.io/os': 'windows' } }), { name: 'windows' }],
  ['node-leaving', node('odd', { deleting: true }), {}],
])('a node where a pod never runs: %s', (reason, odd, facts) => {
  const parts = [nodes(2), odd, web(two)];
  refutes('a move', parts, empty('n1'), [can(3, `placement: ${reason}`, WEB, { related: ['node/odd'], ...facts })]);
  proves('a move while it is cordoned', parts, [cordon('odd'), ...empty('n1'), t.uncordon('odd')]);
  proves('a pod too large for it', [nodes(2), { ...odd, cpu: 50 }, web(two)], empty('n1'));
});

describe('a crash loop', () => {
  const lone = [nodes(3), web([t.crashing('n1')])];

  it('is named, and its new pod is never counted', () => {
    expect(harmsOf(lone, [cordon('n1'), drain('n1')])).toMatchObject([{ kind: 'crash-loop', object: WEB }]);
  });
  proves('an upgrade that meets its new pod again', lone, upgrade(three));
  const pair = (first) => [nodes(3), web([first, 'n2'])];
  const bothNodes = [cordon('n1'), cordon('n2'), drain('n1'), wait(), drain('n2'), wait()];
  refuses('to count on its new pod', pair(t.crashing('n1')), bothNodes, 'no-ready-pod');
  proves('the same with a pod that is only not ready', pair(t.sick('n1')), bothNodes);
  refuses('a restart', lone, [t.restart('web'), wait()], 'crash-loop');
  refuses('more such pods', lone, [t.scale('web', 2), wait()], 'crash-loop');
  proves('a new image', lone, [t.setImage('web', 'web:2'), wait()]);
});

describe('a handover', () => {
  const role = (node, name) => ({ node, raw: { metadata: { labels: { role: name } } } });
  const selector = { matchLabels: { role: 'primary' } };
  const database = (...standbys) => [
    nodes(4),
    t.barePod('pg', { on: [role('n1', 'primary'), ...standbys], owner: t.OPERATOR }),
    t.budget('pg', { minAvailable: 1, raw: { spec: { selector } } }),
  ];
  const options = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/pg'] } } };
  const paced = empty('n1', 'budgets');

  proves('with a standby on an open node', database('n2'), paced, options);
  proves('with a standby that the same drain moves', database('n1'), paced, options);
  refuses(
    'a primary that a cordon alone has moved',
    database('n2'),
    [cordon('n1'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
  proves('node by node', database('n2'), upgrade(three, 'budgets'), options);
  refuses('with no standby', database(), paced, 'no-standby', options);
  refuses('with a standby that is not ready', database(t.sick('n2')), paced, 'no-standby', options);
  refuses('with the standby on a cordoned node', database('n2'), [cordon('n2'), ...paced], 'no-standby', options);
  refuses(
    'to strand the standby of the new primary',
    database('n2'),
    [...paced, cordon('n3'), cordon('n4'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
});

describe("an operator's pod that is tied to its node", () => {
  const managers = (names) =>
    names.flatMap((name) => [
      t.barePod(`manager-${name}`, { on: [name], owner: t.OPERATOR, labels: { node: name }, cpu: 3000 }),
      t.budget(`manager-${name}`, { minAvailable: 1 }),
    ]);
  const options = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/manager-*'] } } };

  proves('an upgrade', [nodes(3), managers(three)], upgrade(three, 'budgets'), options);
  refuses(
    'to count it before its uncordon',
    [nodes(2), managers(two)],
    [...empty('n1', 'budgets'), ...empty('n2', 'budgets')],
    'no-standby',
    options,
  );
  refuses(
    'a Pending pod that can take its room',
    [nodes(3), managers(three), web([t.pending()], { cpu: 2000 })],
    upgrade(['n1'], 'budgets'),
    'no-room',
    options,
  );
  refuses(
    'to give away its room',
    [nodes(3), managers(three), web([], { cpu: 2000, replicas: 0 })],
    [...upgrade(['n1'], 'budgets'), t.scale('web', 1), wait()],
    'no-room',
    options,
  );
});

describe('minReady', () => {
  const votes = [nodes(5), t.statefulSet('db', { on: three, parallel: true })];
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
  refuses('a scale below the old majority', votes, [t.scale('statefulset/db', 1), wait()], 'below-min-ready', majority);
  refuses('a floor that lets no pod go', votes, empty('n1', 'floors'), 'floor-blocks', {
    policy: { minReady: { 'shop/db': 3, '*': 1 } },
  });
});

describe('placeholder pods', () => {
  const full = (spare = {}, own = {}) => [
    nodes(3),
    web(three, { cpu: 1500, ...own }),
    t.deployment('spare', { on: ['n2', 'n3'], cpu: 2000, priority: -1, ...spare }),
  ];
  const options = { policy: { allowDowntime: ['shop/spare'] } };

  it('give way where they may have downtime', () => {
    expect(harmsOf(full(), empty('n1'), options)).toEqual([
      { kind: 'preempted', object: 'deployment/shop/spare', acceptedBy: 'policy' },
    ]);
  });
  it('are not named where there is room', () => expect(harmsOf(full({ cpu: 100 }), empty('n1'), options)).toEqual([]));
  proves('on the drained node too', full({ on: three }), empty('n1'), options);
  refuses('where they may not', full(), empty('n1'), 'preempts');
  refuses('under a budget', [...full(), t.budget('spare', { minAvailable: 1 })], empty('n1'), 'preempts', options);
  refuses('of no lower priority', full({ priority: 0 }), empty('n1'), 'no-room', options);
  refuses(
    'for a pod that never preempts',
    full({}, { podSpec: { preemptionPolicy: 'Never' } }),
    empty('n1'),
    'no-room',
    options,
  );
  refuses('where their room is too little', full({ cpu: 500 }, { cpu: 3000 }), empty('n1'), 'no-room', options);
});

describe('a workload that tolerates everything', () => {
  const parts = [nodes(3), web(two, { tolerates: ['*'] })];
  const maintenance = [...empty('n1'), t.maintain('n1'), t.uncordon('n1')];

  refuses('by default', parts, maintenance, 'pod-returns');
  it('may return where it may have downtime', () => {
    expect(harmsOf(parts, maintenance, { accept: [t.downtime('web')] })).toContainEqual({
      kind: 'returns',
      object: WEB,
      acceptedBy: 'goal',
      related: ['node/n1'],
    });
  });
});

describe('what maintenance stops', () => {
  const maintenance = [...empty('n1'), t.maintain('n1'), t.uncordon('n1')];
  const agent = (minAvailable) => [nodes(3), t.daemonSet('agent', { on: three }), t.budget('agent', { minAvailable })];
  const etcd = (on) => [nodes(3), ...on.map((name) => t.staticPod(`etcd-${name}`, { on: [name] }))];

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

describe('a count that goes down and back', () => {
  const parts = [nodes(3), web(three, { apart: [{ by: 'node' }] })];
  const around = (replicas, ...steps) => [t.scale('web', replicas), wait(), ...steps, t.scale('web', 3), wait()];

  proves('around a rollout', parts, around(2, t.restart('web'), wait()));
  refuses('around nothing', parts, around(2), 'change-not-in-goal');
  refuses(
    'below a budget',
    [...parts, t.budget('web', { minAvailable: 3 })],
    around(2, t.restart('web'), wait()),
    'below-minimum',
  );
  refuses('by way of zero', parts, around(0, t.restart('web'), wait()), 'scale-to-zero');
});

describe('the length of a wait', () => {
  const slow = [nodes(3), web(three, { maxSurge: 1, maxUnavailable: 0, raw: { spec: { minReadySeconds: 100 } } })];
  const within = (timeoutSeconds) => ({ op: 'wait', timeoutSeconds });

  refutes(
    'three rounds in the time of three',
    slow,
    [t.restart('web'), within(300)],
    [can(2, 'progress: wait-too-short', WEB, { needed: 300, found: 300 })],
  );
  proves('three rounds in more', slow, [t.restart('web'), within(301)]);
  refuses('a moved pod', slow, [...empty('n1'), cordon('n2'), drain('n2', 'floors'), within(60)], 'wait-too-short');
});

describe('the other harms', () => {
  const marked = { node: 'n1', raw: { metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } } } };

  it.each([
    [{ kind: 'job-interrupted', count: 1 }, [t.job('export', { on: ['n1'], backoffLimit: 2 })], empty('n1')],
    [{ kind: 'do-not-disrupt' }, [web([marked, 'n2'])], empty('n1')],
    [{ kind: 'slow-stop', count: 900 }, [web(two, { podSpec: { terminationGracePeriodSeconds: 900 } })], empty('n1')],
    [
      { kind: 'two-writers', related: ['files'] },
      [web(['n1'], { claim: 'files' }), t.volume('files', { node: 'n1' })],
      [t.restart('web'), wait()],
    ],
  ])('%j is named, but not for a plan that spares it', (harm, parts, steps) => {
    expect(harmsOf([nodes(3), ...parts], steps)).toMatchObject([harm]);
    expect(harmsOf([nodes(3), ...parts], empty('n3'))).toEqual([]);
  });

  it('come in order: downtime, lost pods, data, Jobs', () => {
    const on = ['n1'];
    const parts = [nodes(2), t.job('a', { on }), t.barePod('b', { on }), web(on, { emptyDir: 'files' })];
    const accept = [t.deleted('b'), t.downtime('web'), dataLossGoal(WEB)];
    expect(harmsOf(parts, empty('n1'), { accept }).map(({ kind }) => kind)).toEqual([
      'downtime',
      'pod-lost',
      'data-lost',
      'job-interrupted',
    ]);
  });
});
