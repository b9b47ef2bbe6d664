// Each row is refused by one clause of the kernel alone: without that clause, the plan would be Proved.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  barePod,
  cordon,
  DB,
  daemonSet,
  deployment,
  drain,
  empty,
  leavesOpen,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refuses,
  restart,
  scale,
  statefulSet,
  terminating,
  uncordon,
  unknown,
  upgrade,
  verdictOf,
  wait,
  web,
} from './support.js';

const only = (name) => ({ nodeSelector: { 'kubernetes.io/hostname': name } });
const zoned = (zone, name, options = {}) => node(name, { zone, ...options });
const apart = { apart: [{ by: 'node' }] };
const grow = (name, replicas = 1) => [scale(name, replicas), wait()];

describe('room', () => {
  refuses(
    'a pod that fits no new node beside a DaemonSet that the plan never meets',
    [
      node('n1'),
      node('n2', { labels: { pool: 'auto' } }),
      daemonSet('logs', { on: ['n2'], cpu: 1000 }),
      web(['n1'], { cpu: 3001 }),
    ],
    empty('n1'),
    'no-room',
    { policy: { allowDowntime: ['*'], assume: { elasticNodes: ['pool=auto'] } } },
  );
  refuses(
    'a pod that weighs next to nothing, among nodes that are all too small',
    [node('huge', { cpu: 1e9, pods: 1e9 }), nodes(5, { cpu: 50 }), web(['huge'], { memory: 0 })],
    empty('huge'),
    'no-room',
    ANY_DOWNTIME,
  );
  refuses(
    'a pod that is larger in one resource than the first of its family, with as many rivals',
    [
      node('big'),
      nodes(12, { cpu: 1999 }),
      api(['big'], { cpu: 1100, ...apart }),
      web(['big'], { cpu: 2000, ...apart }),
    ],
    empty('big'),
    'no-room',
    ANY_DOWNTIME,
  );
  refuses(
    'two drains into one hole',
    [
      node('n1', { cordoned: true }),
      node('n2'),
      node('n3', { cpu: 8000 }),
      web(['n2'], { cpu: 3000 }),
      api(['n3'], { cpu: 3000 }),
    ],
    [uncordon('n1'), cordon('n2'), drain('n2'), ...empty('n3')],
    'no-room',
    ANY_DOWNTIME,
  );
});

describe('spread', () => {
  const byZone = { spread: [{ by: 'zone' }] };
  refuses(
    'an uneven one, though a hole takes an even one of its family',
    [
      ['n1', 'n2'].map((name) => zoned('a', name)),
      zoned('b', 'n3', { cpu: 300 }),
      api(['n1', 'n2', 'n3', 'n3'], byZone),
      web(['n2', 'n2', 'n2', 'n3'], byZone),
    ],
    [...upgrade(['n1']), ...empty('n2')],
    'no-room',
  );
  proves(
    'two constraints at once',
    [nodes(6, { zone: 'a' }), web(['n1'], { spread: [{ by: 'zone' }, { by: 'node' }] })],
    grow('web', 2),
  );
  const ssd = { labels: { disk: 'ssd' } };
  refuses(
    'one whose lowest zone has new pods only on a node that it does not count',
    [
      zoned('a', 'n1', ssd),
      zoned('b', 'n2', { cpu: 50, ...ssd }),
      zoned('b', 'n3'),
      api(['n1', 'n1'], only('n3')),
      web([], { nodeSelector: ssd.labels, spread: [{ by: 'zone', app: 'api' }] }),
    ],
    [...grow('api', 4), ...grow('web')],
    'no-room',
  );
});

describe('affinity', () => {
  const nearApi = { near: [{ app: 'api', by: 'zone' }] };
  refuses(
    'a pod whose own kind is near by one key, on a node that lacks the other',
    [node('n1'), zoned('a', 'n2'), web(['n1'], { near: [{ by: 'node' }, { by: 'zone' }] })],
    grow('web', 2),
    'no-node',
  );
  refuses(
    'a pod whose partner can roll into a zone with no room',
    [zoned('a', 'n1'), zoned('b', 'n2', { cpu: 150 }), api(['n1']), web([], { cpu: 1000, ...nearApi })],
    [restart('api'), ...grow('web')],
    'no-room',
  );
  const todaysApi = { labelSelector: { matchLabels: { app: 'api', 'pod-template-hash': '5d9c' } } };
  const required = [{ topologyKey: 'topology.kubernetes.io/zone', ...todaysApi }];
  refuses(
    'a pod whose partners are of a revision that a rollout ends',
    [
      nodes(2, { zone: 'a' }),
      api(['n1'], only('n1')),
      web([], {
        ...only('n2'),
        podSpec: { affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } } },
      }),
    ],
    [restart('api'), ...grow('web')],
    'no-node',
  );
  const stuck = { ...terminating('n1'), raw: { metadata: { finalizers: ['example.com/hold'] } } };
  refuses(
    'a pod whose one partner is stuck on its way out',
    [nodes(2, { zone: 'a' }), statefulSet('api', { on: [stuck], replicas: 1 }), web([], nearApi)],
    grow('web'),
    'no-node',
  );
  refuses(
    'a wait for several, of which one has a partner with no node',
    [
      nodes(2),
      api(['n1'], only('n1')),
      web(['n1'], { near: [{ app: 'api', by: 'node' }] }),
      statefulSet('db', { on: ['n1'] }),
    ],
    [cordon('n1'), drain('n1'), wait('web', DB), uncordon('n1'), wait()],
    'no-node',
    ANY_DOWNTIME,
  );
  refuses(
    'a pod whose partner may still be Pending after a wait',
    [nodes(2, { zone: 'a' }), api([pending(), pending()], { cpu: 9000 }), web([], nearApi)],
    [...grow('api'), ...grow('web')],
    'no-node',
  );
});

describe('preemption', () => {
  const low = (on, cpu) => api([on], { cpu });
  const urgent = (on, cpu, options = {}) => web(on, { cpu, priority: 100, ...options });
  const leaving = barePod('old', { on: [terminating('n1')], cpu: 2000 });
  refuses(
    'a scale-up beside a pod that is still stopping',
    [nodes(1), low('n1', 2000), leaving, urgent([], 2000)],
    grow('web'),
    'preempts',
  );
  refuses(
    'it with an anti-affinity that no pod is under',
    [
      nodes(1),
      low('n1', 2000),
      leaving,
      deployment('none', { on: [] }),
      urgent([], 2000, { apart: [{ app: 'none', by: 'node' }] }),
    ],
    grow('web'),
    'preempts',
  );
  refuses(
    'a scale-up into the room of an ordinal that is still stopping',
    [nodes(1), statefulSet('db', { on: ['n1', 'n1'], cpu: 1000 }), low('n1', 1500), urgent([], 1400)],
    [scale(DB, 1), ...grow('web')],
    'preempts',
  );
  refuses(
    'a scale-up while the pods of a scale-down are stopping',
    [nodes(1, { cpu: 5000 }), low('n1', 1000), urgent(['n1'], 1000)],
    [...grow('web', 3), scale('web', 1), ...grow('web', 3)],
    'preempts',
  );
  refuses(
    'a drain whose pod can take the room of a Pending one, though a hole takes the first',
    [node('n1', { cordoned: true }), node('n2'), node('n3', { cpu: 5000 }), low('n2', 1000), urgent([pending()], 4500)],
    [uncordon('n1'), ...empty('n2')],
    'preempts',
    ANY_DOWNTIME,
  );
  refuses(
    'a drain after which a pod that may have been there holds its zone',
    [
      zoned('a', 'n1'),
      zoned('a', 'n2'),
      zoned('b', 'n3'),
      low('n3', 3000),
      urgent([], 2000, { apart: [{ by: 'node' }, { by: 'zone' }] }),
    ],
    [...grow('web'), ...empty('n2')],
    'preempts',
    ANY_DOWNTIME,
  );
  const overDb = { spread: [{ by: 'zone', app: 'db' }] };
  refuses(
    'a scale-up while a stopping pod holds its room, and no longer counts in the spread',
    [
      zoned('a', 'n1'),
      zoned('b', 'n2'),
      statefulSet('db', { on: ['n1', 'n1', 'n2'], cpu: 1000 }),
      low('n2', 2000),
      urgent([], 1500, overDb),
    ],
    [scale(DB, 2), ...grow('web')],
    'preempts',
  );
  refuses(
    'a drain of a pod and its partner, since at first neither has a node',
    [nodes(2, { zone: 'a' }), low('n1', 100), urgent(['n1'], 100, { near: [{ app: 'api', by: 'zone' }] })],
    empty('n1'),
    'preempts',
    ANY_DOWNTIME,
  );
});

describe('maintenance of a node that is not Ready', () => {
  const parts = (dead) => [nodes(2), node('n3', { dead }), web(['n1', 'n2'])];
  const revive = [cordon('n3'), maintain('n3'), uncordon('n3')];
  leavesOpen('it', parts(true), revive, [unknown(2, 'unmodelled-field', 'node/n3', 'Ready')]);
  proves('that of one that is', parts(false), revive);

  it.each([
    ['placement', apart],
    ['capacity', { cpu: 3000 }],
  ])('makes no failure of %s certain', (rule, options) => {
    const full = [...parts(true).slice(0, 2), web(['n1', 'n2'], options)];
    expect(verdictOf(full, [...revive, ...grow('web', 3)]).failures).toMatchObject([{ rule, certain: false }]);
  });
});
