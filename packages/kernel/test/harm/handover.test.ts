import { describe, expect, it } from 'vitest';
import {
  BELOW,
  barePod,
  budget,
  can,
  cordon,
  deleted,
  deployment,
  drain,
  empty,
  NO_ROOM,
  node,
  nodes,
  OPERATOR,
  pending,
  proves,
  refutes,
  sick,
  three,
  timelinesOf,
  upgrade,
  verdictOf,
  wait,
  web,
} from './support.js';

const PG = 'cluster/shop/pg';
const [PRIMARY, REPLICAS] = ['budget/shop/pg', 'budget/shop/replicas'];
const handover = (...names) => ({ policy: { assume: { recreated: ['Cluster'], handover: names } } });
const options = handover('shop/pg');
const database = (on, more = {}) => [
  barePod('pg', { on, primary: 0, owner: OPERATOR, ...more }),
  budget('pg', { minAvailable: 1, selects: { role: 'primary' } }),
];
const replicas = (minAvailable) => budget('replicas', { apps: ['pg'], minAvailable, selects: { role: 'replica' } });
const noStandby = (step = 2) => [can(step, 'progress: no-standby', PRIMARY, { related: [PG] })];

describe('a primary', () => {
  const paced = empty('n1', 'budgets');
  refutes('alone', [nodes(3), database(['n1'])], paced, noStandby(), options);
  refutes('whose peer is not ready', [nodes(3), database(['n1', sick('n2')])], paced, noStandby(), options);
  refutes(
    'whose peer would come back to the drained node',
    [nodes(3), database(['n1', 'n1'], { tolerates: ['*'] })],
    paced,
    noStandby(),
    { policy: { ...options.policy, allowDowntime: ['*'] } },
  );
  it('is listed with its bounds, and the handover as an assumption', () => {
    const verdict = verdictOf([nodes(3), database(['n1', 'n2'])], paced, options);
    expect(verdict.workloads).toMatchObject([{ object: PG, readyBefore: 2, lowestReady: 1, floor: 0 }]);
    expect(verdict.assumptions).toContainEqual({ code: 'handover', subject: PRIMARY });
  });
});

describe("the standbys' own PodDisruptionBudget", () => {
  const parts = (minAvailable) => [nodes(4), database(three), replicas(minAvailable)];
  const facts = (found) => ({ needed: 2, found, related: [PG] });

  proves('that can spare the old primary', parts(1), empty('n1', 'budgets'), options);
  proves('that with no pace', parts(1), empty('n1'), options);
  refutes(
    'that cannot',
    parts(2),
    empty('n1', 'budgets'),
    [can(2, 'progress: budget-blocks', REPLICAS, facts(2))],
    options,
  );
  refutes('that with no pace', parts(2), empty('n1'), [can(2, BELOW, REPLICAS, facts(1))], options);
  proves('that needs none', [nodes(3), database(['n1', 'n2']), replicas(0)], empty('n1'), options);
});

describe('a Deployment with a leader', () => {
  const leading = (on) => [
    nodes(3),
    deployment('pg', { on, primary: 0 }),
    budget('pg', { minAvailable: 1, selects: { role: 'primary' } }),
  ];
  const assumed = { policy: { assume: { handover: ['shop/pg'] } } };
  proves('hands over to its other pod', leading(['n1', 'n2']), empty('n1', 'budgets'), assumed);
});

describe("an operator's pods", () => {
  const parts = [nodes(3), barePod('pg', { on: ['n1', 'n2'], owner: OPERATOR })];
  it('have a timeline with no budget', () =>
    expect(timelinesOf(verdictOf(parts, empty('n1'), handover()))).toEqual({ [PG]: { 2: 1, 4: 2 } }));
  it('and a bare pod has none', () => {
    const bare = [nodes(2), barePod('debug', { on: ['n1'] })];
    expect(verdictOf(bare, empty('n1'), { accept: [deleted('debug')] }).workloads).toEqual([]);
  });
});

describe('the room of a pod that is tied to its node', () => {
  const manager = barePod('manager', { on: ['n1'], owner: OPERATOR, labels: { node: 'n1' }, cpu: 3000 });
  const tied = [manager, barePod('peer', { on: ['n2'], owner: OPERATOR, labels: { node: 'n2' }, cpu: 3000 })];
  const waiting = (more) => [nodes(2), tied, web([pending()], more)];
  const taken = can(4, NO_ROOM, 'cluster/shop/manager', { refusals: [{ cause: 'resource', nodes: 1 }] });

  refutes('goes to a Pending pod', waiting({ cpu: 1001 }), upgrade(['n1']), [taken], handover());
  proves('is enough for both', waiting({ cpu: 1000 }), upgrade(['n1']), {
    policy: { ...handover().policy, allowDowntime: ['*'] },
  });
  proves(
    'is not for a pod of other nodes',
    waiting({ cpu: 2000, nodeSelector: { 'kubernetes.io/hostname': 'n2' } }),
    upgrade(['n1']),
    handover(),
  );
  proves(
    'is not for a pod that has landed',
    [nodes(2), node('n3'), node('n4'), tied, web(['n3', 'n4'], { cpu: 2000 })],
    [cordon('n1'), cordon('n3'), drain('n3'), wait(), ...upgrade(['n1']).slice(1)],
    handover(),
  );
});
