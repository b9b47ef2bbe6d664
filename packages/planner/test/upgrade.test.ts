import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { barePod, budget, cluster, deployment, downtime, job, node, nodes, statefulSet } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { forecast, forecastSchema, planWave } from '../src/index.js';
import { brief } from './support.js';

const namesOf = (count, prefix = 'n') => Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`);

function inputOf(parts, options) {
  const snapshot = toSnapshot(cluster(...parts));
  return { snapshot, nodes: snapshot.nodes.map(({ name }) => name), maintain: true, ...options };
}

/** Each wave must pass a check of its own. */
function waveOf(parts, options) {
  const input = inputOf(parts, options);
  const { wave, blocked } = planWave(input);
  if (wave) expect(check({ ...input, plan: wave.plan }).result).toBe('Proved');
  return { ...wave, steps: brief(wave?.plan.steps), blocked };
}

/** Each node is in one wave, or is blocked. */
function forecastOf(parts, options) {
  const input = inputOf(parts, options);
  const result = forecastSchema.parse(forecast(input));
  const met = [...result.waves.flatMap((wave) => wave.nodes), ...result.blocked.map((one) => one.node)];
  expect(met.sort()).toEqual(input.nodes.toSorted());
  return { ...result, widths: result.waves.map((wave) => wave.nodes.length) };
}

/** Nodes of 1000m, each with one pod of each of three workloads. */
const filled = (count, cpu) => [
  nodes(count, { cpu: 1000 }),
  ['a', 'b', 'c'].map((name) => deployment(name, { on: namesOf(count), cpu })),
];

describe('a wave', () => {
  test('is as wide as it may be', () => {
    expect(waveOf(filled(8, 10), { width: 3 }).nodes).toHaveLength(3);
  });

  test('is as wide as the kernel proves, and one more node is not proved', () => {
    const parts = filled(10, 200);
    const { nodes: taken } = waveOf(parts, { width: 10 });
    expect(taken).toHaveLength(4);
    expect(waveOf(parts, { width: 5, nodes: namesOf(5) }).nodes).toHaveLength(4);
  });

  test('drains its nodes in one step, and maintains them in one', () => {
    const { plan } = waveOf(filled(8, 10), { width: 2 });
    expect(plan.steps.filter(({ nodes: several }) => several)).toMatchObject([
      { op: 'drain', nodes: ['n1', 'n2'] },
      { op: 'maintain', nodes: ['n1', 'n2'] },
    ]);
  });

  test('keeps to the limits of the policy', () => {
    const policy = { limits: { maxUnschedulableNodes: 2 } };
    expect(waveOf(filled(8, 10), { width: 5, policy }).nodes).toHaveLength(2);
  });

  test('restarts a lone pod, and gives a temporary replica to one that a restart would stop', () => {
    const parts = [nodes(2), deployment('web', { on: ['n1'] }), deployment('api', { on: ['n1'], maxUnavailable: 1 })];
    expect(waveOf(parts, { nodes: ['n1'], width: 1 }).steps).toEqual([
      ...['cordon n1', 'scale shop/api 2', 'rollout-restart shop/web', 'wait', 'drain n1', 'wait'],
      ...['scale shop/api 1', 'maintain n1', 'uncordon n1', 'wait'],
    ]);
  });

  test('steers pods to the nodes that are done, and opens the others before the maintenance', () => {
    expect(waveOf(filled(3, 10), { nodes: ['n2', 'n3'], width: 1 }).steps).toEqual([
      ...['cordon n2', 'cordon n3', 'drain n2', 'wait', 'uncordon n3', 'maintain n2', 'uncordon n2'],
    ]);
  });

  test('does not steer where the nodes that are done lack the room', () => {
    expect(waveOf(filled(3, 200), { nodes: ['n2', 'n3'], width: 1 }).steps).not.toContain('cordon n3');
  });

  test('leaves a retired node cordoned, and only that one', () => {
    const { steps } = waveOf(filled(3, 10), { nodes: ['n2', 'n3'], width: 1, retire: true, maintain: false });
    expect(steps).toEqual(['cordon n2', 'cordon n3', 'drain n2', 'wait', 'uncordon n3']);
  });

  test('takes nodes that share no StatefulSet, where it can choose', () => {
    const parts = [nodes(5), statefulSet('db', { on: ['n1', 'n2', 'n3'] })];
    expect(waveOf(parts, { width: 3 }).nodes).toEqual(['n1', 'n4', 'n5']);
  });

  test.for([
    ['bare-pod', barePod('debug', { on: ['n1'] })],
    ['job-out-of-retries', job('report', { on: ['n1'], backoffLimit: 0 })],
    ['no-ready-pod', statefulSet('db', { on: ['n1'] })],
    ['empty-dir', deployment('web', { on: ['n1'], emptyDir: 'keys' })],
    ['no-ready-pod', deployment('web', { on: ['n1'], cpu: 1500 })],
    ['budget-blocks', [statefulSet('db', { on: ['n1', 'n5'] }), budget('db', { maxUnavailable: 0 })]],
  ])('goes around a node that is blocked by %s', ([reason, part]) => {
    const small = namesOf(5).map((name, index) => node(name, { cpu: index === 0 ? 2000 : 1000 }));
    const { nodes: taken, blocked } = waveOf([small, part], { nodes: namesOf(4), width: 4 });
    expect(taken).toEqual(['n2', 'n3', 'n4']);
    expect(blocked).toMatchObject([{ node: 'n1', blockers: [{ reason }] }]);
  });

  test('does only the harm that was accepted, and with no wave it gives advice', () => {
    const parts = [nodes(3), statefulSet('db', { on: ['n1'] }), statefulSet('queue', { on: ['n2'] })];
    const accepted = [{ statefulset: 'shop/db', field: 'downtime', to: true }];
    const { nodes: taken, plan } = waveOf(parts, { nodes: ['n1', 'n2'], width: 2, accepted });
    expect([taken, plan.goal.at(-1)]).toEqual([['n1'], accepted[0]]);
    const { blocked } = waveOf(parts, { nodes: ['n2'], width: 2, accepted });
    expect(blocked[0].blockers[0].lifts).toContainEqual({
      change: 'replicas',
      object: 'statefulset/shop/queue',
      to: 2,
    });
  });
});

describe('a forecast', () => {
  test('starts with one node, and counts pods and time', () => {
    const { widths, waves, seconds } = forecastOf(filled(7, 10), {
      parallel: 3,
      startSeconds: 10,
      maintainSeconds: 60,
    });
    expect(widths).toEqual([1, 3, 3]);
    expect(waves[0]).toMatchObject({ podsMoved: 3, restarts: 0, temporaryReplicas: 0, seconds: 70 });
    expect(seconds).toBe(210);
  });

  test('moves each pod once, but for those of the first node', () => {
    const { waves } = forecastOf(filled(4, 10), { parallel: 1 });
    expect(waves.reduce((total, { podsMoved }) => total + podsMoved, 0)).toBe(12 + 3);
  });

  test('names the harm that its waves do', () => {
    const parts = [nodes(3), deployment('web', { on: ['n2'], recreate: true, emptyDir: 'keys' })];
    expect(forecastOf(parts, { parallel: 2, acceptDowntime: true, acceptDataLoss: true }).accepted).toEqual([
      downtime('web'),
      { deployment: 'shop/web', field: 'dataLoss', to: true },
    ]);
    const refused = forecastOf(parts, { parallel: 2, acceptDowntime: true });
    expect(refused).toMatchObject({ accepted: [], blocked: [{ node: 'n2', blockers: [{ reason: 'empty-dir' }] }] });
  });

  test('takes nodes with local volumes one StatefulSet pod at a time', () => {
    const sets = [
      statefulSet('a', { on: ['n1', 'n2'], volumes: 'node' }),
      statefulSet('b', { on: ['n3', 'n4'], volumes: 'node' }),
    ];
    expect(forecastOf([nodes(4), sets], { parallel: 4 }).widths).toEqual([1, 2, 1]);
  });

  test('says which nodes to add, and with them and no fewer a pool can be retired', () => {
    const old = namesOf(4, 'old');
    const parts = [
      [...old, 'new1'].map((name) => node(name, { cpu: 1000, zone: 'a' })),
      deployment('web', { on: [...old, ...old], cpu: 450 }),
    ];
    const retire = { nodes: old, retire: true, maintain: false, parallel: 2 };
    const { addNodes, blocked } = forecastOf(parts, retire);
    expect(blocked).toHaveLength(3);
    expect(addNodes).toEqual([{ count: 3, like: 'new1', zone: 'a' }]);
    expect(forecastOf(parts, { ...retire, newNodes: addNodes }).blocked).toEqual([]);
    expect(forecastOf(parts, { ...retire, newNodes: [{ count: 2, like: 'new1' }] }).blocked).toHaveLength(1);
  });
});
