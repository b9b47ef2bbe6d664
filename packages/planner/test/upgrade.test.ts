import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { barePod, budget, cluster, deployment, downtime, job, node, nodes, statefulSet } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { forecast, forecastSchema, planWave, StartTimes } from '../src/index.js';
import { orderOf } from '../src/upgrade/order.js';
import { waveTask } from '../src/upgrade/wave.js';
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

describe('the estimate of room', () => {
  const names = namesOf(90);
  const zoned = names.map((name, index) => node(name, { cpu: 1000, zone: 'abc'[index % 3] }));
  const plain = deployment('web', { on: names.flatMap((name) => Array(6).fill(name)), cpu: 50 });
  const tied = statefulSet('db', { on: names, cpu: 50, volumes: 'zone' });

  function likelyWidthOf(parts, options) {
    const input = inputOf(parts, options);
    return orderOf(waveTask(input, input.nodes, []), 80, []).likelyWidth;
  }

  test.for([
    ['the whole pool', [zoned, plain]],
    ['the zone of a volume', [zoned, plain, tied]],
  ])('in %s is a wave that is proved, and a tenth more is not', ([, parts]) => {
    const likelyWidth = likelyWidthOf(parts);
    const input = inputOf(parts);
    const { plan } = waveOf(parts, { width: 80 });
    expect(plan.steps.find(({ op }) => op === 'drain').nodes).toHaveLength(likelyWidth);

    const more = names.slice(0, Math.ceil(1.1 * likelyWidth));
    const steps = [...more.map((name) => ({ op: 'cordon', node: name })), { op: 'drain', nodes: more, pace: 'floors' }];
    const { failures } = check({ ...input, plan: { ...plan, steps: [...steps, { op: 'wait' }], rollback: undefined } });
    expect(failures.map(({ reason }) => reason)).toContain('no-room');
  });

  test('sets no limit where an autoscaler adds nodes', () => {
    expect(likelyWidthOf([zoned, plain, tied], { policy: { assume: { elasticNodes: ['n*'] } } })).toBe(80);
  });

  test('passes over a node whose pods are too much, for one that fits', () => {
    const heavy = deployment('heavy', { on: Array(9).fill('n2'), cpu: 100 });
    const light = deployment('light', { on: ['n1', 'n3', 'n4'].flatMap((name) => Array(4).fill(name)), cpu: 100 });
    expect(waveOf([nodes(4, { cpu: 1000 }), heavy, light], { nodes: namesOf(3), width: 2 }).nodes).not.toContain('n2');
  });
});

describe('the start time of pods', () => {
  const at = (seconds) => new Date(1000 * seconds).toISOString();
  const pod = (seconds, { status = 'True', restartCount = 0, owner = 'ReplicaSet' } = {}) => ({
    kind: 'Pod',
    metadata: { creationTimestamp: at(0), ownerReferences: [{ kind: owner }] },
    status: {
      conditions: [{ type: 'Ready', status, lastTransitionTime: at(seconds) }],
      containerStatuses: [{ restartCount }],
    },
  });
  function secondsOf(...objects) {
    const starts = new StartTimes();
    objects.forEach(starts.add);
    return starts.seconds;
  }

  test('is the time within which nine in ten were ready', () => {
    expect(secondsOf(...[100, 9, 8, 7, 6, 5, 4, 3, 2, 1].map((seconds) => pod(seconds)))).toBe(9);
  });

  test.for([
    ['is not ready', pod(5, { status: 'False' })],
    ['has restarted', pod(5, { restartCount: 1 })],
    ['became ready again a day later', pod(86_400)],
    ['started with its node', pod(5, { owner: 'DaemonSet' })],
    ['has no status', { kind: 'Pod', metadata: {} }],
  ])('is not taken from a pod that %s', ([, object]) => {
    expect(secondsOf(object)).toBeUndefined();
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

  test.each([
    [{ hasDoneNode: false, again: [] }, [1, 3, 3]],
    [{ hasDoneNode: true, again: [] }, [3, 3, 1]],
    [{ hasDoneNode: true, again: ['n5', 'n6'] }, [1, 1, 3, 2]],
  ])('of a resume with %j has waves of %j nodes', (resume, expected) => {
    const { widths, waves } = forecastOf(filled(7, 10), { parallel: 3, resume });
    expect(widths).toEqual(expected);
    expect(
      waves
        .flatMap((wave) => wave.nodes)
        .slice(0, resume.again.length)
        .sort(),
    ).toEqual(resume.again);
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
