import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  autoscaler,
  BELOW,
  barePod,
  budget,
  can,
  cordon,
  DB,
  does,
  drain,
  empty,
  nodes,
  OPERATOR,
  only,
  proves,
  refuses,
  refutes,
  restart,
  short,
  sick,
  statefulSet,
  times,
  uncordon,
  upgrade,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const shared = (bounds) => budget('web', { apps: ['web', 'api'], ...bounds });
const POD_NAME = 'statefulset.kubernetes.io/pod-name';
const overPods = (values, bounds) =>
  budget('db', {
    ...bounds,
    raw: {
      spec: { selector: { matchLabels: undefined, matchExpressions: [{ key: POD_NAME, operator: 'In', values }] } },
    },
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
    can(2, 'progress: budget-blocks', 'budget/shop/primary', { needed: 1, found: 1, related: [DB] }),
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
