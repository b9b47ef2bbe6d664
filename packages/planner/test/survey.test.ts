import { checkLoss, policySchema } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { barePod, budget, cluster, deployment, node, nodes, quota, statefulSet } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { judgeGate, survey, surveySchema } from '../src/index.js';

const surveyed = (parts, options = {}) =>
  surveySchema.parse(survey({ snapshot: toSnapshot(cluster(...parts)), ...options }));
const answers = ({ nodes: all }) => all.map((one) => one.drain);
const lossOf = ({ losses }, domain) => losses.find((loss) => loss.domain === domain);

const ZONED = ['a', 'a', 'b', 'b'].map((zone, index) => node(`n${index + 1}`, { zone, labels: { pool: zone } }));
const POSTGRES = { apiVersion: 'db.example/v1', kind: 'Postgres' };

describe('drains', () => {
  test('each node is plain, planned, blocked or unknown', () => {
    const result = surveyed([
      nodes(4),
      deployment('web', { on: ['n2'] }),
      statefulSet('db', { on: ['n3'] }),
      barePod('pg', { on: ['n4'], owner: POSTGRES }),
    ]);
    expect(result.nodes).toMatchObject([
      { object: 'node/n1', drain: 'plain', blockers: [] },
      { drain: 'planned', blockers: [], atRisk: ['deployment/shop/web'] },
      { drain: 'blocked', blockers: [{ reason: 'no-ready-pod', object: 'statefulset/shop/db' }] },
      { drain: 'unknown', blockers: [{ trigger: 'unknown-owner' }] },
    ]);
  });

  test('the advice on one volume does not give up another of the same name', () => {
    const parts = [
      nodes(3),
      deployment('web', { on: ['n1', 'n2'], emptyDir: 'data' }),
      deployment('db', { on: ['n2', 'n3'], emptyDir: 'data' }),
    ];
    expect(surveyed(parts).advice.map(({ lift }) => lift.line)).toEqual([
      'scratchVolumes: [shop/db/data]',
      'scratchVolumes: [shop/web/data]',
    ]);
    expect(answers(surveyed(parts, { policy: { scratchVolumes: ['shop/web/data'] } }))).toEqual([
      'plain',
      'blocked',
      'blocked',
    ]);
  });

  test('the loss of data blocks a node, unless the policy calls it scratch', () => {
    const parts = [nodes(3), deployment('web', { on: ['n1', 'n2'], emptyDir: 'keys' })];
    expect(answers(surveyed(parts))).toEqual(['blocked', 'blocked', 'plain']);
    expect(answers(surveyed(parts, { policy: { scratchVolumes: ['keys'] } }))).toEqual(['plain', 'plain', 'plain']);
  });
});

describe('advice', () => {
  const held = (name, on) => [statefulSet(name, { on }), budget(name, { maxUnavailable: 0 })];

  test('the change that frees the most nodes is first', () => {
    const { advice } = surveyed(
      [nodes(6), held('small', ['n4', 'n5']), held('large', ['n1', 'n2', 'n3', 'n4'])].flat(),
    );
    expect(advice).toEqual([
      {
        lift: { change: 'budget', object: 'budget/shop/large', line: 'maxUnavailable: 1' },
        helps: ['n1', 'n2', 'n3', 'n4'],
        frees: ['n1', 'n2', 'n3'],
      },
      { lift: expect.objectContaining({ object: 'budget/shop/small' }), helps: ['n4', 'n5'], frees: ['n5'] },
    ]);
  });

  test('a replica that could not run is not advised', () => {
    const ledger = statefulSet('ledger', { on: ['n1'] });
    expect(surveyed([nodes(2), ledger]).advice).toMatchObject([{ lift: { change: 'replicas', to: 2 } }]);
    expect(surveyed([nodes(2), statefulSet('ledger', { on: ['n1'], apart: [{ by: 'node' }] })]).advice).toEqual([]);
  });

  test('a node to add is one that can hold the pod', () => {
    const { advice } = surveyed([node('big', { cpu: 8000 }), nodes(2), deployment('web', { on: ['big'], cpu: 6000 })]);
    expect(advice).toMatchObject([{ lift: { change: 'node', add: [{ count: 1, like: 'big' }] }, frees: ['big'] }]);
  });

  test('a second replica is advised only where it keeps the workload up', () => {
    const { secondReplicas } = surveyed([
      nodes(2),
      deployment('web', { on: ['n1'] }),
      deployment('pinned', { on: ['n1'], nodeSelector: { 'kubernetes.io/hostname': 'n1' } }),
      deployment('ledger', { on: ['n1'], recreate: true }),
    ]);
    expect(secondReplicas).toEqual(['deployment/shop/web']);
  });
});

describe('losses', () => {
  const parts = [ZONED, deployment('web', { on: ['n1', 'n2'] }), statefulSet('db', { on: ['n2', 'n3'] })];

  test("are the kernel's, for each node and each zone", () => {
    const result = surveyed(parts);
    expect(result.losses.map(({ domain }) => domain).join()).toBe('node/n1,node/n2,node/n3,node/n4,zone/a,zone/b');
    expect(lossOf(result, 'zone/a')).toEqual({
      domain: 'zone/a',
      down: ['deployment/shop/web'],
      stranded: ['statefulset/shop/db'],
    });
    const snapshot = toSnapshot(cluster(...parts));
    expect(lossOf(result, 'node/n2')).toMatchObject(checkLoss({ snapshot, nodes: ['n2'] }));
  });

  test('tell their progress, for the zones too', () => {
    const told = [];
    surveyed(parts, { onProgress: (part, share) => told.push(`${part} ${share}`) });
    expect(told.slice(-3)).toEqual(['nodes 1', 'zones 0', 'zones 0.5']);
  });

  test('a zone fails as a whole, though the survey is of one of its nodes', () => {
    expect(lossOf(surveyed(parts, { nodes: ['n1'] }), 'zone/a').down).toEqual(['deployment/shop/web']);
  });
});

describe('stuck', () => {
  test.for([
    ['no-node', [deployment('web', { on: ['n1'], nodeSelector: { disk: 'ssd' } })]],
    ['no-room', [deployment('web', { on: nodes(12).map(({ name }) => name), cpu: 3000, maxUnavailable: 0 })]],
    ['quota-exceeded', [deployment('web', { on: ['n1'] }), quota('q', { pods: 1 })]],
    ['paused', [deployment('web', { on: ['n1'], paused: true })]],
  ])('%s', ([reason, parts]) => {
    const others = ['a', 'b', 'c'].map((name) => deployment(`other/${name}`, { on: ['n2'] }));
    expect(surveyed([nodes(12), others, ...parts]).stuck).toMatchObject([{ object: 'deployment/shop/web', reason }]);
  });

  test('workloads that could not all restart at once are not stuck, nor is one that restarts with downtime', () => {
    const parts = ['a', 'b', 'c'].map((name) => deployment(name, { on: ['n1'] }));
    const ledger = deployment('other/ledger', { on: ['n1'], recreate: true });
    expect(surveyed([nodes(20), parts, ledger, quota('q', { pods: 4 })])).toMatchObject({ stuck: [], notJudged: [] });
  });

  test.for([
    [{}, []],
    [{ nodeSelector: { disk: 'ssd' } }, ['no-node']],
  ])('an OnDelete StatefulSet with %j is stuck only if a deleted pod would stay away: %j', ([options, reasons]) => {
    const { stuck, notJudged } = surveyed([
      nodes(2),
      statefulSet('db', { on: ['n1', 'n2'], onDelete: true, ...options }),
    ]);
    expect([stuck.map(({ reason }) => reason), notJudged]).toEqual([reasons, []]);
  });

  test('a workload that the model does not cover is named', () => {
    const web = deployment('web', { on: ['n1'], podSpec: { schedulerName: 'volcano' } });
    expect(surveyed([nodes(2), web]).notJudged).toMatchObject([
      { object: 'deployment/shop/web', trigger: 'other-scheduler' },
    ]);
  });
});

describe('narrowed', () => {
  const parts = [
    ZONED,
    deployment('web', { on: ['n1', 'n3'] }),
    statefulSet('db', { on: ['n2', 'n3'] }),
    budget('db', { maxUnavailable: 0 }),
    statefulSet('other/queue', { on: ['n1'] }),
  ];

  test('a node keeps its true answer, and lists only the blockers of the namespace', () => {
    const result = surveyed(parts, { namespace: 'shop' });
    expect(result.nodes.map(({ drain: answer, blockers }) => [answer, blockers.length])).toEqual([
      ['blocked', 0],
      ['blocked', 1],
      ['blocked', 1],
    ]);
    expect(lossOf(result, 'node/n1').down).toEqual([]);
  });

  test.for(['statefulset/shop/db', 'budget/shop/db'])('%s is on two nodes, and blocks both', (object) => {
    expect(surveyed(parts, { object }).nodes).toMatchObject([
      { object: 'node/n2', blockers: [{ object: 'budget/shop/db' }] },
      { object: 'node/n3', blockers: [{ object: 'budget/shop/db' }] },
    ]);
  });
});

describe('a gate', () => {
  const SOUND = deployment('web', { on: ['n1', 'n3'] });
  const judged = (gate, parts, policy = {}) => judgeGate(surveyed(parts, { policy }), policySchema.parse(policy), gate);

  test.for([
    ['planned', deployment('api', { on: ['n1'] }), ['node/n1']],
    ['blocked', statefulSet('api', { on: ['n1'] }), ['node/n1']],
    ['node-loss', deployment('api', { on: ['n1'] }), ['deployment/shop/api']],
    ['zone-loss', deployment('api', { on: ['n1', 'n2'] }), ['deployment/shop/api']],
    ['stuck', deployment('api', { on: ['n1', 'n3'], paused: true }), ['deployment/shop/api']],
  ])('%s', ([gate, flawed, failing]) => {
    expect(judged(gate, [ZONED, SOUND])).toEqual({ gate, failing: [], unknown: [] });
    expect(judged(gate, [ZONED, SOUND, flawed])).toEqual({ gate, failing, unknown: [] });
  });

  test('passes a loss that the policy allows', () => {
    const parts = [ZONED, deployment('api', { on: ['n1'] })];
    expect(judged('node-loss', parts, { allowDowntime: ['shop/api'] }).failing).toEqual([]);
  });

  test('does not pass what it cannot judge', () => {
    expect(judged('blocked', [ZONED, barePod('pg', { on: ['n4'], owner: POSTGRES })]).unknown).toEqual(['node/n4']);
    expect(judged('zone-loss', [nodes(2), deployment('web', { on: ['n1', 'n2'] })]).unknown).toHaveLength(2);
  });
});
