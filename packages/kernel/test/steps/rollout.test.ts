import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  BELOW,
  budget,
  can,
  cordon,
  DB,
  DB_BUDGET,
  does,
  drain,
  empty,
  maintain,
  node,
  nodes,
  proves,
  refusedBy,
  refuses,
  refutes,
  resize,
  restart,
  setImage,
  short,
  sick,
  statefulSet,
  terminating,
  times,
  verdictOf,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const roll = (name = 'web') => [restart(name), wait()];
const db = (on, options = {}) => [nodes(3), statefulSet('db', { on, ...options })];

describe('the rollout of a Deployment', () => {
  const rolled = (count, options, ...more) => [nodes(2), web(times(count, 'n1'), options), ...more];
  proves('a lone pod, since 25% rounds down to none', rolled(1, {}), roll());
  refutes('a lone pod that may be unavailable', rolled(1, { maxUnavailable: 1 }), roll(), [can(1, ZERO, WEB)]);
  refutes(
    'a lone pod where both limits come to zero, which Kubernetes reads as one down',
    rolled(1, { maxSurge: 0, maxUnavailable: '10%' }),
    roll(),
    [can(1, ZERO, WEB)],
  );
  refutes('Recreate', rolled(3, { recreate: true }), roll(), [does(1, ZERO, WEB)]);
  proves('Recreate with downtime', rolled(3, { recreate: true }), roll(), ANY_DOWNTIME);
  proves('Recreate of pods that are all sick', [nodes(1), web([sick('n1')], { recreate: true })], roll());
  proves('a limit that a budget matches', rolled(4, {}, budget('web', { minAvailable: 3 })), roll());
  refutes(
    'one that it does not, though Kubernetes never asks',
    rolled(4, {}, budget('web', { minAvailable: 4 })),
    roll(),
    [can(1, BELOW, WEB_BUDGET, short(4, 3))],
  );
  refutes(
    'a limit that has grown with the replicas',
    rolled(4, {}, budget('web', { maxUnavailable: 1 })),
    [...resize(8), ...roll()],
    [can(3, BELOW, WEB_BUDGET, short(7, 6))],
  );
  refutes(
    'two rollouts under one budget',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [restart('web'), ...roll('api')],
    [can(2, BELOW, WEB_BUDGET, short(7, 6, { related: [API, WEB], causedBy: 1 }))],
  );
  proves(
    'them in turn',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [...roll(), ...roll('api')],
  );
  refutes(
    'a scale-up that raises the minimum while another member rolls',
    rolled(4, {}, api(times(4, 'n2')), budget('web', { apps: ['web', 'api'], maxUnavailable: 1 })),
    [restart('web'), ...resize(5, 'api')],
    [can(2, BELOW, WEB_BUDGET, short(8, 7, { related: [API, WEB], causedBy: 1 }))],
  );
  proves(
    'a scale-up that raises the minimum and removes no pod',
    rolled(2, {}, budget('web', { minAvailable: '100%' })),
    resize(4),
  );

  const pair = [nodes(3), web(['n1', 'n2'], { maxSurge: 0, maxUnavailable: 1 })];
  refutes(
    'a rollout that spends the slack of an unwaited drain',
    pair,
    [cordon('n1'), drain('n1'), ...roll()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  proves('it after a wait', pair, [...empty('n1'), ...roll()]);
  refutes(
    'a paced drain during a rollout, as the status of the budget lags',
    [...pair, budget('web', { minAvailable: 1 })],
    [cordon('n1'), restart('web'), drain('n1', 'budgets'), wait()],
    [can(3, BELOW, WEB_BUDGET, short(1, 0, { causedBy: 2 })), can(3, ZERO, WEB, { causedBy: 2 })],
  );
  refutes(
    'a drain with a floor during a rollout',
    pair,
    [cordon('n1'), restart('web'), drain('n1', 'floors'), wait()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
  refutes(
    'a drain after a rollout, which can have put both pods on the node',
    pair,
    [...roll(), ...empty('n3')],
    [can(4, ZERO, WEB)],
  );
  proves('maintenance of a node that a rollout has emptied', pair, [cordon('n1'), ...roll(), maintain('n1')]);
  refutes(
    'it before the old pods are gone',
    pair,
    [cordon('n1'), restart('web'), maintain('n1'), wait()],
    [can(3, 'cordon-first: not-empty', 'node/n1', { found: 1 })],
  );
  proves('maintenance of a node that a second rollout has emptied', pair, [
    ...roll(),
    cordon('n3'),
    ...roll(),
    maintain('n3'),
  ]);

  refutes('it with no replicas', [...rolled(0, { paused: true }), api(['n1'])], roll(), [
    can(1, 'progress: paused', WEB),
  ]);
  proves(
    'a drain of a paused one, whose pods come back from their own ReplicaSet',
    [
      nodes(2),
      web(
        [
          { node: 'n1', old: true },
          { node: 'n2', old: true },
        ],
        { paused: true },
      ),
    ],
    empty('n1'),
  );
  refutes(
    'a rollout of a pod on a dead node, which never goes',
    [node('n0', { dead: true }), nodes(1), web(['n0', 'n1'])],
    roll(),
    [can(1, 'progress: node-not-ready', 'node/n0')],
  );
  refutes(
    'one beside an old pod that never goes',
    [node('n0', { dead: true }), nodes(1), web([terminating('n0'), 'n1'])],
    roll(),
    [can(1, 'progress: sick-pod-blocks', WEB)],
  );

  it('moves nothing for the image that is there', () => {
    expect(verdictOf(rolled(1, { recreate: true }), [setImage('web', 'registry.example/web:1')])).toMatchObject({
      result: 'Proved',
      workloads: [],
    });
  });

  refutes('Recreate beside a sick pod', [nodes(1), web(['n1', sick('n1')], { recreate: true })], roll(), [
    can(1, ZERO, WEB),
  ]);
  refutes(
    'Recreate before a drain is awaited',
    [nodes(2), web(['n1', 'n2'], { recreate: true })],
    [cordon('n1'), drain('n1'), ...roll()],
    [can(3, ZERO, WEB, { causedBy: 2 })],
  );
});

describe('the rollout of a StatefulSet', () => {
  proves('two pods, one at a time', db(['n1', 'n2']), roll(DB));
  refutes('a lone pod', db(['n1']), roll(DB), [does(1, ZERO, DB)]);
  refutes(
    'pods under a budget that allows none down',
    [...db(['n1', 'n2']), budget('db', { maxUnavailable: 0 })],
    roll(DB),
    [does(1, BELOW, DB_BUDGET, short(2, 1, { related: [DB] }))],
  );
  const atOnce = (maxUnavailable) => ({ raw: { spec: { updateStrategy: { rollingUpdate: { maxUnavailable } } } } });
  proves('two of three at a time', db(['n1', 'n2', 'n3'], atOnce(2)), roll(DB));
  refutes('three of three', db(['n1', 'n2', 'n3'], atOnce(3)), roll(DB), [can(1, ZERO, DB)]);
  refutes('Parallel pods, which roll while a lower one is down', db([sick('n1'), 'n2'], { parallel: true }), roll(DB), [
    can(1, ZERO, DB),
  ]);
  proves('them with a third', db([sick('n1'), 'n2', 'n3'], { parallel: true }), roll(DB));
  refutes('ordered pods beside a sick one', db(['n1', 'n2', sick('n3')]), roll(DB), [
    can(1, 'progress: sick-pod-blocks', DB),
  ]);
  proves('OnDelete with no replicas', [...db([], { onDelete: true }), web(['n1'])], roll(DB));

  // The template has grown since the pods were made.
  const small = (node) => ({
    node,
    old: true,
    raw: { spec: { containers: [{ name: 'app', resources: { requests: { cpu: '100m' } } }] } },
  });
  const grown = (options) => db([small('n1'), small('n2')], { cpu: 5000, ...options });
  refutes('an eviction under OnDelete, which brings the new template', grown({ onDelete: true }), empty('n1'), [
    does(3, 'capacity: no-room', DB, refusedBy({ cordoned: 1, cpu: 2 })),
  ]);
  proves('one below a partition, which brings the old one', grown({ partition: 2 }), empty('n1'));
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
