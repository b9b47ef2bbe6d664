import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  autoscaler,
  barePod,
  can,
  cordon,
  DB,
  daemonSet,
  deployment,
  does,
  drain,
  empty,
  finished,
  leavesOpen,
  node,
  nodes,
  pending,
  proves,
  quota,
  refusedBy,
  refutes,
  restart,
  scale,
  statefulSet,
  staticPod,
  terminating,
  times,
  uncordon,
  unknown,
  upgrade,
  verdictOf,
  volume,
  WEB,
  wait,
  web,
} from './support.js';

const NO_ROOM = 'capacity: no-room';
const resize = (replicas, name = 'web') => [scale(name, replicas), wait()];
const full = (counts, step = 3, finding = does) => [finding(step, NO_ROOM, WEB, refusedBy(counts))];

describe('one pod', () => {
  const beside = (own, other, options = {}) => [nodes(2, options), web(['n1'], own), api(['n2'], other)];
  proves(
    'that fits exactly',
    beside({ cpu: 1000, memory: 4096 }, { cpu: 3000, memory: 4096 }, { pods: 2 }),
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'that lacks a millicore',
    beside({ cpu: 1001 }, { cpu: 3000 }),
    empty('n1'),
    full({ cordoned: 1, cpu: 1 }),
    ANY_DOWNTIME,
  );
  refutes(
    'that lacks a MiB',
    beside({ memory: 4097 }, { memory: 4096 }),
    empty('n1'),
    full({ cordoned: 1, memory: 1 }),
    ANY_DOWNTIME,
  );
  refutes('that lacks a slot', beside({}, {}, { pods: 1 }), empty('n1'), full({ cordoned: 1, pods: 1 }), ANY_DOWNTIME);
  refutes(
    'whose injected sidecar does not fit',
    beside({ cpu: 1000, sidecarCpu: 1 }, { cpu: 3000 }),
    empty('n1'),
    full({ cordoned: 1, cpu: 1 }),
    ANY_DOWNTIME,
  );
  proves(
    'that asks for no CPU, on a node that is over it',
    beside({ cpu: 0 }, { cpu: 5000 }),
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'beside a DaemonSet pod',
    [nodes(2), web(['n1'], { cpu: 1001 }), daemonSet('logs', { on: ['n2'], cpu: 3000 })],
    empty('n1'),
    full({ cordoned: 1, cpu: 1 }),
    ANY_DOWNTIME,
  );
  for (const place of [finished('n2'), terminating('n2')])
    proves(
      `in the room of a ${place.state} pod`,
      [nodes(2), web(['n1'], { cpu: 3000 }), barePod('old', { on: [place], cpu: 3000 })],
      empty('n1'),
      ANY_DOWNTIME,
    );
  const held = { ...terminating('n2'), raw: { metadata: { finalizers: ['example.com/hold'] } } };
  refutes(
    'in the room of a pod that a finalizer holds',
    [nodes(2), web(['n1'], { cpu: 3000 }), barePod('old', { on: [held], cpu: 3000 })],
    empty('n1'),
    full({ cordoned: 1, cpu: 1 }, 3, can),
    ANY_DOWNTIME,
  );

  const GPU = 'example.com/gpu';
  const gpus = (count) => ({ raw: { status: { allocatable: { [GPU]: count } } } });
  const podSpec = { containers: [{ name: 'app', image: 'web:1', resources: { limits: { [GPU]: '1' } } }] };
  proves('that needs a device', [nodes(2, gpus('2')), web(['n1', 'n2'], { podSpec })], empty('n1'));
  refutes(
    'that finds none free',
    [nodes(2, gpus('1')), node('n3'), web(['n1', 'n2'], { podSpec })],
    empty('n1'),
    full({ cordoned: 1, [GPU]: 2 }),
  );
});

describe('a rollout and a scale', () => {
  const roll = [restart('web'), wait()];
  const two = (options) => [nodes(1), web(['n1', 'n1'], options)];
  proves('a surge pod that just fits', two({ cpu: 1333 }), roll);
  refutes('one that does not', two({ cpu: 1334 }), roll, full({ cpu: 1 }, 2));
  refutes(
    'it in a second rollout too',
    [nodes(1), web(['n1', 'n1'], { cpu: 1000 }), api(['n1'], { cpu: 1000 })],
    [...roll, ...resize(2, 'api'), ...roll],
    full({ cpu: 1 }, 6, can),
  );
  proves('a full node, if a pod goes first', two({ cpu: 2000, maxUnavailable: 1 }), roll);
  proves(
    'a scale-up into what a scale-down frees',
    [...two({ cpu: 2000 }), api([], { cpu: 2000 })],
    [scale('web', 1), ...resize(1, 'api')],
  );
  refutes(
    'one pod more',
    [...two({ cpu: 2000 }), api([], { cpu: 2000 })],
    [scale('web', 1), ...resize(2, 'api')],
    [can(3, NO_ROOM, API, refusedBy({ cpu: 1 }))],
  );
  refutes(
    'a scale-up whose room a pending pod can take',
    [nodes(1), web(['n1'], { cpu: 2000 }), api([pending()], { cpu: 1 })],
    resize(2),
    full({ cpu: 1 }, 2, can),
  );
  proves(
    'it if the pending pod fits no node',
    [nodes(1), web(['n1'], { cpu: 2000 }), api([pending()], { cpu: 2001 })],
    resize(2),
  );
  proves(
    'an autoscaled workload at the count of today',
    [nodes(3), web(['n1', 'n2'], { cpu: 4000 }), autoscaler('web', { min: 2, max: 9 })],
    empty('n1', 'floors'),
  );

  const held = (...more) => [
    nodes(1),
    node('n2', { cordoned: true }),
    web(['n1', 'n1'], { cpu: 1500 }),
    api(['n1']),
    ...more,
  ];
  const meanwhile = (step) => [step, scale('api', 2), wait('api'), uncordon('n2'), wait()];
  const limited = held(quota('q', { pods: 9 }));
  proves('a wait for another workload while a rollout has no room yet', held(), meanwhile(restart('web')));
  refutes(
    'it under a quota, of which the rollout holds a share until it ends',
    limited,
    meanwhile(restart('web')),
    full({ cordoned: 1, cpu: 1 }, 3, can),
  );
  proves('it for a scale-up, whose share is known', limited, meanwhile(scale('web', 3)));
  proves('it if the wait has nothing to wait for', limited, [restart('web'), wait('api'), uncordon('n2'), wait()]);
});

describe('the search, for few loose pods', () => {
  const around = (cpu) => [
    node('n1', { cpu: 8000 }),
    node('n2'),
    node('n3'),
    web(['n1'], { cpu: 3000 }),
    api(['n1', 'n1'], { cpu }),
  ];
  refutes(
    'a drain with one packing that works and one that does not',
    around(1001),
    empty('n1'),
    full({ cordoned: 1, cpu: 2 }, 3, can),
    ANY_DOWNTIME,
  );
  proves('it once no order can fail', around(1000), empty('n1'), ANY_DOWNTIME);

  // In all there is enough to block both nodes, but the small pod can block neither.
  const uneven = (small) => [
    node('n1', { cpu: 9000 }),
    node('n2'),
    node('n3'),
    web(['n1'], { cpu: 2500 }),
    api(['n1'], { cpu: 2000 }),
    deployment('small', { on: ['n1'], cpu: small }),
  ];
  proves('a drain that counting cannot decide', uneven(1500), empty('n1'), ANY_DOWNTIME);
  refutes('it with a millicore more', uneven(1501), empty('n1'), full({ cordoned: 1, cpu: 2 }, 3, can), ANY_DOWNTIME);

  const pair = (options) => [
    node('n1', { cpu: 9000 }),
    node('n2'),
    web([], { cpu: 2000 }),
    api([], { cpu: 1500, ...options }),
    daemonSet('logs', { on: ['n1'], cpu: 7500 }),
  ];
  proves('a pod that two rivals of each other cannot both block', pair({ apart: [{ by: 'node' }] }), [
    scale('api', 2),
    ...resize(1),
  ]);
  refutes('it if they can share a node', pair({}), [scale('api', 2), ...resize(1)], full({ cpu: 2 }, 3, can));

  const following = (cpu) => [
    node('n1', { cpu: 9000 }),
    node('n2'),
    node('n3'),
    web(['n1'], { cpu: 1000, near: [{ app: 'api', by: 'node' }] }),
    api(['n1'], { cpu: 3000 }),
    deployment('small', { on: ['n1'], cpu }),
  ];
  proves(
    'room beside a moving partner, which another pod is too large to take',
    following(1001),
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'it if that pod fits',
    following(1000),
    empty('n1'),
    full({ cordoned: 1, cpu: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  const together = (cpu) => [
    node('n1', { cpu: 9000 }),
    node('n2'),
    node('n3'),
    node('n4'),
    web(['n1', 'n1'], { cpu: 2000, near: [{ by: 'node' }] }),
    api(['n1'], { cpu }),
  ];
  proves(
    'two pods that keep together, where no other fits beside the first',
    together(2001),
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'them if another does',
    together(2000),
    empty('n1'),
    full({ cordoned: 1, cpu: 1, affinity: 2 }, 3, can),
    ANY_DOWNTIME,
  );
  const held = { ...terminating('n2'), raw: { metadata: { finalizers: ['example.com/hold'] } } };
  refutes(
    'a node that a stuck pod overfills',
    [nodes(2), web(['n1']), barePod('old', { on: [held], cpu: 5000 })],
    empty('n1'),
    full({ cordoned: 1, cpu: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  refutes(
    'a pod whose only node another can take, which has a wider choice',
    [
      nodes(2),
      node('n3', { zone: 'b' }),
      web(['n1'], { cpu: 1001, nodeSelector: { 'topology.kubernetes.io/zone': 'b' } }),
      api(['n1'], { cpu: 3000 }),
    ],
    empty('n1'),
    full({ selector: 2, cpu: 1 }, 3, can),
    ANY_DOWNTIME,
  );
});

describe('counting, for too many loose pods to search', () => {
  // Twenty pods that ask for nothing but a slot, of which there is no lack.
  const dust = Array.from({ length: 20 }, (_, index) =>
    deployment(`dust-${index}`, { on: ['from'], cpu: 0, memory: 0 }),
  );
  const roomy = (name, options) => node(name, { pods: 1_000_000, ...options });
  const crowd = (count, options = () => ({})) => [
    roomy('from'),
    ...Array.from({ length: count }, (_, index) => roomy(`n${index + 1}`, options(index))),
    ...dust,
  ];
  const leave = empty('from');
  // A pending pod that fits no node spoils the coarser proof of a family, so that counting must decide.
  const boulder = deployment('boulder', { on: [pending()], cpu: 900_000 });
  const counts = (name, parts, ...rest) => proves(name, [...parts, boulder], ...rest);
  const open = (cause, count, reason = NO_ROOM) => [can(3, reason, WEB, refusedBy({ cordoned: 1, [cause]: count }))];
  const filler = (name, count, cpu, options = {}) => deployment(name, { on: times(count, 'from'), cpu, ...options });

  // To block a node takes 1,001 millicores, so to block three takes 3,003.
  const byWeight = (last) => [...crowd(3), web(['from'], { cpu: 3000 }), filler('a', 2, 1001), filler('b', 1, last)];
  counts('pods that weigh a millicore too little to block each node', byWeight(1000), leave, ANY_DOWNTIME);
  refutes('pods that weigh just enough', byWeight(1001), leave, open('resource', 3), ANY_DOWNTIME);
  counts(
    'weight in a resource that the pod does not ask for',
    [...crowd(3), web(['from'], { cpu: 3000, memory: 0 }), filler('a', 3, 0, { memory: 4000 })],
    leave,
    ANY_DOWNTIME,
  );
  refutes(
    'it if the pod asks for that too',
    [...crowd(3), web(['from'], { cpu: 3000, memory: 4193 }), filler('a', 3, 0, { memory: 4000 })],
    leave,
    open('resource', 3),
    ANY_DOWNTIME,
  );
  counts(
    'weight that cannot reach the nodes of the pod',
    [
      ...crowd(3, (index) => ({ labels: { pool: index ? 'b' : 'a' } })),
      web(['from'], { cpu: 3000, nodeSelector: { pool: 'a' } }),
      filler('a', 2, 2000, { nodeSelector: { pool: 'b' } }),
    ],
    leave,
    ANY_DOWNTIME,
  );

  const onePerNode = (pods, options = {}) => [...crowd(3), web(times(pods, 'from'), { cpu: 0, memory: 0, ...options })];
  counts('a rival for each node but one', onePerNode(3, { hostPort: 80 }), leave, ANY_DOWNTIME);
  refutes(
    'a rival for each',
    onePerNode(4, { hostPort: 80 }),
    leave,
    open('host-port', 3, 'placement: no-node'),
    ANY_DOWNTIME,
  );

  const unequal = (index) => ({ cpu: index === 0 ? 9000 : 4000 });
  const rivalAnd = (cpu) => [
    ...crowd(2, unequal),
    web(['from'], { cpu: 3000, apart: [{ app: 'api', by: 'node' }] }),
    api(['from'], { cpu: 1000 }),
    filler('a', 1, cpu),
  ];
  counts('a rival on the roomiest node, and too little weight for the other', rivalAnd(1000), leave, ANY_DOWNTIME);
  refutes('enough for the other', rivalAnd(1001), leave, open('anti-affinity', 2, 'placement: no-node'), ANY_DOWNTIME);
  const pinnedRival = (cpu) => [
    ...crowd(2, unequal),
    web(['from'], { cpu: 3000, apart: [{ app: 'api', by: 'node' }] }),
    api(['n1']),
    filler('a', 1, cpu),
  ];
  counts('a pinned rival there, and too little weight for the other', pinnedRival(1000), leave, ANY_DOWNTIME);
  refutes(
    'enough for the other, beside the pinned rival',
    pinnedRival(1001),
    leave,
    [can(3, NO_ROOM, WEB, refusedBy({ cordoned: 1, 'anti-affinity': 1, resource: 1 }))],
    ANY_DOWNTIME,
  );

  const zoned = (...zones) => [
    roomy('from', { zone: 'a' }),
    ...zones.map(([zone, cpu], index) => roomy(`n${index + 1}`, { zone, cpu })),
    ...dust,
  ];
  const spread = (options = {}) => ({ cpu: 1000, spread: [{ by: 'zone', ...options }] });
  counts(
    'a spread with room in each zone',
    [...zoned(['a', 4000], ['b', 4000]), web(times(4, 'from'), spread())],
    leave,
    ANY_DOWNTIME,
  );
  const needsA = (cpu) => [...zoned(['a', 2000], ['b', 9000]), web(['from', 'n2'], spread()), filler('a', 1, cpu)];
  counts('a spread whose lowest zone cannot be filled', needsA(1000), leave, ANY_DOWNTIME);
  refutes('one whose lowest zone can', needsA(1001), leave, open('spread', 2, 'placement: no-node'), ANY_DOWNTIME);
  counts(
    'a skew that lets each pod into the other zone',
    [...zoned(['b', 9000]), web(['from', 'from', 'n1'], spread({ maxSkew: 3 }))],
    leave,
    ANY_DOWNTIME,
  );
  refutes(
    'a skew of one less',
    [...zoned(['b', 9000]), web(['from', 'from', 'n1'], spread({ maxSkew: 2 }))],
    leave,
    open('spread', 1, 'placement: no-node'),
    ANY_DOWNTIME,
  );
  counts(
    'a pod for each zone, under minDomains',
    [...zoned(['a', 9000], ['b', 9000]), web(['from', 'from'], spread({ minDomains: 3 }))],
    leave,
    ANY_DOWNTIME,
  );
  refutes(
    'one pod more, under minDomains',
    [...zoned(['a', 9000], ['b', 9000]), web(times(3, 'from'), spread({ minDomains: 3 }))],
    leave,
    open('spread', 2, 'placement: no-node'),
    ANY_DOWNTIME,
  );

  const near = (app) => ({ cpu: 1000, near: [{ app, by: 'node' }] });
  const besidePartner = (cpu) => [
    ...crowd(2),
    web(['from'], near('api')),
    api(['n1'], { cpu: 2000 }),
    filler('a', 1, cpu),
  ];
  counts('room beside a pinned partner', besidePartner(1000), leave, ANY_DOWNTIME);
  refutes(
    'a pod that can take it',
    besidePartner(1001),
    leave,
    [can(3, NO_ROOM, WEB, refusedBy({ cordoned: 1, resource: 1, affinity: 1 }))],
    ANY_DOWNTIME,
  );
  const following = (cpu, options = {}) => [
    ...crowd(2),
    web(['from'], near('api')),
    api(['from'], { cpu, ...options }),
  ];
  const lost = [unknown(3, 'moving-affinity', WEB)];
  counts('room wherever a moving partner goes', following(3000), leave, ANY_DOWNTIME);
  leavesOpen('a moving partner that leaves none', following(3001), leave, lost, ANY_DOWNTIME);
  leavesOpen(
    'a partner that may stay pending',
    [...crowd(2), web(['from'], near('api')), api([pending()])],
    leave,
    lost,
    ANY_DOWNTIME,
  );
  counts(
    'pods that keep together, and fit any node',
    [...crowd(2), web(times(4, 'from'), near('web'))],
    leave,
    ANY_DOWNTIME,
  );
  leavesOpen('one pod more', [...crowd(2), web(times(5, 'from'), near('web'))], leave, lost, ANY_DOWNTIME);

  // Each of these wastes 1,000 millicores of the 2,001 that would block a node.
  const large = (count) => [nodes(12), node('from', { cpu: 90_000 }), web(times(count, 'from'), { cpu: 3000 })];
  counts('a large pod for each node', large(12), leave, ANY_DOWNTIME);
  refutes('one large pod more', large(13), leave, open('resource', 12), ANY_DOWNTIME);

  counts(
    'two large pods among many small ones, since a pod blocks one node at most',
    [...crowd(2), web(['from', 'from'], { cpu: 3000 })],
    leave,
    ANY_DOWNTIME,
  );

  const pairs = (count) => [nodes(12), node('from', { cpu: 90_000 }), web(times(count, 'from'), { cpu: 2000 })];
  counts('two pods for each node, where the weight of one nearly blocks it', pairs(24), leave, ANY_DOWNTIME);
  refutes('a third for one node', pairs(25), leave, open('resource', 12), ANY_DOWNTIME);
  counts(
    'three for each node, one of them with much memory',
    [
      nodes(12),
      node('from', { cpu: 90_000 }),
      web(times(35, 'from'), { cpu: 1300 }),
      api(['from'], { cpu: 1300, memory: 5000 }),
    ],
    leave,
    ANY_DOWNTIME,
  );
  counts(
    'pods that are heavy only in what the pod does not ask for',
    [...crowd(3), web(['from'], { cpu: 3000, memory: 0 }), filler('a', 3, 500, { memory: 4000 })],
    leave,
    ANY_DOWNTIME,
  );
  counts(
    'a pod that asks for no CPU, on a node that is over it',
    [...crowd(1), web(['from'], { cpu: 0 }), api(['n1'], { cpu: 5000 })],
    leave,
    ANY_DOWNTIME,
  );
  counts(
    'a node that was opened after the heavy pod came to rest',
    [
      ...crowd(2, (index) => (index ? {} : { cordoned: true, zone: 'a' })),
      roomy('early'),
      barePod('debug', { on: ['n1'], cpu: 0 }),
      api(['early'], { cpu: 3000, nodeSelector: { 'kubernetes.io/os': 'linux' } }),
      web(['from'], { cpu: 3000, nodeSelector: { 'topology.kubernetes.io/zone': 'a' } }),
    ],
    [cordon('from'), ...empty('early'), uncordon('n1'), drain('from'), wait()],
    ANY_DOWNTIME,
  );

  const halfZoned = (rivals, cpu) => [
    ...crowd(2, (index) => (index ? { cpu: 4000 } : { zone: 'a', cpu: 3500 })),
    web(['from'], { cpu: 3000, apart: [{ app: 'api', by: 'zone' }] }),
    api(times(rivals, 'from'), { cpu, tolerates: ['gpu'] }),
    roomy('gpu', { taints: ['gpu'] }),
  ];
  counts('a node with no zone, which no rival closes', halfZoned(2, 100), leave, ANY_DOWNTIME);
  refutes(
    'it if a rival can fill it',
    halfZoned(2, 1001),
    leave,
    [can(3, 'placement: no-node', WEB, refusedBy({ taint: 1, cordoned: 1, 'anti-affinity': 2 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'a lowest zone whose only node a rival can take',
    [
      ...zoned(['a', 4000], ['b', 9000], ['b', 9000]),
      web(['from', 'n2'], { ...spread(), apart: [{ app: 'api', by: 'node' }] }),
      api(['from']),
    ],
    leave,
    [can(3, 'placement: no-node', WEB, refusedBy({ cordoned: 1, 'anti-affinity': 1, spread: 2 }))],
    ANY_DOWNTIME,
  );
  const aboveOne = (moving) => [
    ...zoned(['b', 9000], ['c', 9000], ['a', 1000], ['d', 9000]),
    web(['n1', 'n2', 'n3', 'n4', 'n4', 'n4', ...times(moving, 'from')], spread({ maxSkew: 2 })),
  ];
  counts('as many pods as the skew allows above a full zone', aboveOne(4), leave, ANY_DOWNTIME);
  refutes(
    'one more above that zone',
    aboveOne(5),
    leave,
    [can(3, NO_ROOM, WEB, refusedBy({ cordoned: 1, spread: 3, cpu: 1 }))],
    ANY_DOWNTIME,
  );
  const twoPartners = (second) => [
    ...crowd(2),
    web(['from'], near('api')),
    api(['from']),
    deployment('canary', { on: [second], labels: { app: 'api' } }),
  ];
  counts('one sure partner beside one that is pending', twoPartners(pending()), leave, ANY_DOWNTIME);
});

describe('a hole: the node that an upgrade has just put back', () => {
  const reasonsOf = (parts, steps, summariseAbove) => [
    ...new Set(verdictOf(parts, steps, { ...ANY_DOWNTIME, summariseAbove }).failures.map(({ reason }) => reason)),
  ];
  const through = [uncordon('spare'), ...upgrade(['n1', 'n2'])];

  // These fill a node. They are too many to search, and counting charges each for the scarcer of CPU and memory.
  const mixed = (node) =>
    Array.from({ length: 20 }, (_, index) =>
      deployment(`${node}-${index}`, { on: [node], cpu: index % 2 ? 320 : 80, memory: index % 2 ? 119 : 700 }),
    );
  const tight = (spare = {}, ...more) => [
    nodes(2),
    node('spare', { cordoned: true, ...spare }),
    mixed('n1'),
    mixed('n2'),
    ...more,
  ];
  const withWeb = (options, spare = {}, on = ['n1', 'n2']) => [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'b' }),
    node('spare', { cordoned: true, zone: 'a', ...spare }),
    mixed('n1'),
    mixed('n2'),
    web(on, { cpu: 0, memory: 0, ...options }),
  ];
  const first = [uncordon('spare'), ...empty('n1')];

  describe.each([200, 0])('with an summariseAbove of %i', (summariseAbove) => {
    it.each([
      ['takes all of each full node in turn', tight(), through, []],
      ['does not if it is a millicore smaller', tight({ cpu: 3999 }), first, ['no-room']],
      ['nor a MiB smaller', tight({ memory: 8189 }), first, ['no-room']],
      ['nor if a DaemonSet pod is there', tight({}, daemonSet('logs', { on: ['spare'], cpu: 1 })), first, ['no-room']],
      ['nor if any other pod is', tight({}, api(['spare'], { cpu: 1 })), first, ['no-room']],
      ['nor if it is tainted', tight({ taints: ['gpu'] }), first, ['no-room']],
      [
        'nor once it is cordoned again',
        tight(),
        [uncordon('spare'), cordon('spare'), ...empty('n1'), uncordon('spare')],
        ['no-room'],
      ],
      ['nor once it has been filled', tight(), [...first, ...empty('n2')], ['no-room']],
      [
        'nor for two nodes at once',
        tight(),
        [uncordon('spare'), cordon('n1'), cordon('n2'), drain('n1'), drain('n2'), wait()],
        ['no-room'],
      ],
      ['nor after a scale-up', tight(), [uncordon('spare'), ...resize(2, 'n2-0'), ...empty('n1')], ['no-room']],
      ['nor beside one', tight(), [uncordon('spare'), cordon('n1'), drain('n1'), ...resize(2, 'n2-0')], ['no-room']],
      [
        'nor if pods that moved before may be on the node',
        [
          node('n1'),
          node('n2', { cpu: 8000, memory: 16_384 }),
          node('spare', { cordoned: true }),
          mixed('n1'),
          mixed('n2'),
        ],
        [...empty('n1'), uncordon('spare'), ...empty('n2')],
        ['no-room'],
      ],
      ['takes a pod that keeps apart from the rest', withWeb({ apart: [{ by: 'node' }] }), through, []],
      ['not two that break that now', withWeb({ apart: [{ by: 'node' }] }, {}, ['n1', 'n1', 'n2']), first, ['no-node']],
      ['takes one that needs its zone to itself', withWeb({ apart: [{ by: 'zone' }] }), first, []],
      ['not in the zone of its rival', withWeb({ apart: [{ by: 'zone' }] }, { zone: 'b' }), first, ['no-node']],
      ['takes one that is spread over zones', withWeb({ spread: [{ by: 'zone' }] }), first, []],
      ['not in another zone', withWeb({ spread: [{ by: 'zone' }] }, { zone: 'b' }), first, ['no-node']],
      [
        'nor if the spread is uneven',
        withWeb({ spread: [{ by: 'zone' }] }, {}, ['n1', 'n1', 'n1']),
        [cordon('n2'), ...first],
        ['no-node'],
      ],
      ['takes one that is spread over nodes', withWeb({ spread: [{ by: 'node' }] }), first, []],
      ['not more than the skew', withWeb({ spread: [{ by: 'node' }] }, {}, ['n1', 'n1', 'n2']), first, ['no-node']],
      [
        'nor one whose partner is elsewhere',
        [...withWeb({ near: [{ app: 'logs', by: 'node' }] }), daemonSet('logs', { on: ['n1'], cpu: 0, memory: 0 })],
        first,
        ['no-node'],
      ],
    ])('%s', (_, parts, steps, reasons) => {
      expect(reasonsOf(parts, steps, summariseAbove)).toEqual(reasons);
    });
  });

  const spare = (cpu) => [
    node('n1', { cordoned: true }),
    node('n2'),
    web(['n2'], { cpu: 3000 }),
    api([pending()], { cpu }),
  ];
  const intoSpare = [uncordon('n1'), ...empty('n2')];
  refutes(
    'a drain into a hole that a pending pod can take',
    spare(3000),
    intoSpare,
    full({ cordoned: 1, cpu: 1 }, 4, can),
    ANY_DOWNTIME,
  );
  it.each([
    ['too large for it', api([pending()], { cpu: 4001 })],
    ['not for it', api([pending()], { nodeSelector: { disk: 'ssd' } })],
  ])('stays one beside a pending pod that is %s', (_, waiting) => {
    expect(reasonsOf(tight({}, waiting), through)).toEqual([]);
  });
  it('is none while a DaemonSet pod waits for it', () => {
    const affinity = {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['spare'] }] }],
        },
      },
    };
    const logs = daemonSet('logs', { on: [{ ...pending(), raw: { spec: { affinity } } }], cpu: 1 });
    const agent = daemonSet('agent', { on: ['spare', 'n1', 'n2'], cpu: 0, memory: 0 });
    expect(reasonsOf(tight({}, agent), through)).toEqual([]);
    expect(reasonsOf(tight({}, agent, logs), first)).toEqual(['no-room']);
  });

  const size = { cpu: 4100, memory: 8254 };
  // In the second drain, the pods of the first may be anywhere, so only the hole can decide.
  const weighty = (options) => [
    node('n1', { zone: 'a', labels: { new: 'yes' }, ...size }),
    node('n2', { zone: 'a', ...size }),
    node('n3', { zone: 'b', cpu: 100 }),
    node('spare', { cordoned: true, zone: 'a', ...size }),
    mixed('n1'),
    mixed('n2'),
    web(['n2', 'n3'], options),
  ];
  it.each([
    { apart: [{ by: 'node' }] },
    { apart: [{ by: 'zone' }] },
    { spread: [{ by: 'node' }] },
    { spread: [{ by: 'zone' }] },
    { tolerates: ['*'], nodeSelector: { new: 'yes' } },
  ])('takes a pod with %j that needs its share of the room', (options) => {
    expect(reasonsOf(weighty(options), through)).toEqual([]);
  });
  it('does not take one at once while its old self holds the zone', () => {
    expect(reasonsOf(weighty({ apart: [{ by: 'zone' }], priority: 10 }), through)).toEqual(['preempts']);
  });
});

describe('preemption', () => {
  const PREEMPTS = 'capacity: preempts';
  const urgent = (options = {}) => web(['n1'], { cpu: 2000, priority: 10, ...options });
  const leaving = barePod('old', { on: [terminating('n2')], cpu: 2000 });
  const low = (options = {}) => api(['n2'], { cpu: 2000, ...options });
  const preempts = [can(2, PREEMPTS, WEB, refusedBy({ cordoned: 1, cpu: 1 }))];
  refutes(
    'a pod that fits once a terminating one is gone, and takes a node now',
    [nodes(2), urgent(), leaving, low()],
    empty('n1'),
    preempts,
    ANY_DOWNTIME,
  );
  proves('it if it fits at once', [nodes(2, { cpu: 6000 }), urgent(), leaving, low()], empty('n1'), ANY_DOWNTIME);
  proves(
    'it if the other has the same priority',
    [nodes(2), urgent(), leaving, low({ priority: 10 })],
    empty('n1'),
    ANY_DOWNTIME,
  );
  proves(
    'it if it never preempts',
    [nodes(2), urgent({ podSpec: { preemptionPolicy: 'Never' } }), leaving, low()],
    empty('n1'),
    ANY_DOWNTIME,
  );
  proves(
    'it if the lower pod is on a node that it cannot use',
    [
      nodes(2),
      node('n3', { cpu: 1999 }),
      urgent(),
      leaving,
      low({ priority: 10 }),
      deployment('batch', { on: ['n3'] }),
    ],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'it if the lower pod belongs to a DaemonSet',
    [nodes(2), urgent(), leaving, daemonSet('logs', { on: ['n2'], cpu: 2000 })],
    empty('n1'),
    preempts,
    ANY_DOWNTIME,
  );
  refutes(
    'it if the lower pod has moved there',
    [nodes(2), urgent(), leaving, api(['n1'], { cpu: 2000 })],
    empty('n1'),
    preempts,
    ANY_DOWNTIME,
  );
  refutes(
    'a rollout whose old pods hold their room while they stop',
    [nodes(1), urgent({ maxUnavailable: 1 }), api(['n1'], { cpu: 2000 })],
    [restart('web'), wait()],
    [can(1, PREEMPTS, WEB, refusedBy({ cpu: 1 }))],
    ANY_DOWNTIME,
  );
  proves(
    'that of a StatefulSet, whose pod waits for its old self',
    [nodes(1), statefulSet('db', { on: ['n1'], cpu: 2000, priority: 10 }), api(['n1'], { cpu: 2000 })],
    [restart(DB), wait()],
    ANY_DOWNTIME,
  );

  const waiting = [
    node('n1', { cordoned: true }),
    node('n2', { cpu: 1000 }),
    web([pending()], { cpu: 3000, priority: 10 }),
    api(['n1'], { cpu: 2000 }),
  ];
  refutes(
    'an uncordon that gives a pending pod a victim',
    waiting,
    [uncordon('n1')],
    [can(1, PREEMPTS, WEB, refusedBy({ cpu: 2 }))],
  );
  proves('a cordon, which gives it none', waiting, [cordon('n2')]);
  refutes(
    'any step while it has one already',
    [nodes(2), web([pending()], { cpu: 3000, priority: 10 }), api(['n1', 'n2'], { cpu: 2000 })],
    [cordon('n1')],
    [can(1, PREEMPTS, WEB, refusedBy({ cpu: 2 }))],
  );

  const zone = [node('n1', { zone: 'a' }), node('n2', { zone: 'a' }), node('n3', { zone: 'b' })];
  refutes(
    'a pod that a lower rival keeps out for now',
    [nodes(2), urgent({ apart: [{ app: 'api', by: 'node' }] }), api(['n2'])],
    [cordon('n1'), drain('n1'), uncordon('n1'), wait()],
    [can(2, PREEMPTS, WEB, refusedBy({ cordoned: 1, 'anti-affinity': 1 }))],
    ANY_DOWNTIME,
  );
  proves(
    'an upgrade of pods that each need a zone, with one to spare',
    [zone, node('n4', { zone: 'c' }), urgent({ cpu: 100, apart: [{ by: 'zone' }] }), api(['n3'])],
    upgrade(['n1', 'n2']),
    ANY_DOWNTIME,
  );

  const crowded = [nodes(1), web([pending()], { cpu: 3000, priority: 10 }), api(['n1', 'n1'], { cpu: 1000 })];
  refutes('a scale-down that lets a pending pod try again', crowded, resize(1, 'api'), [
    can(1, PREEMPTS, WEB, refusedBy({ cpu: 1 })),
  ]);
  proves(
    'a scale-up beside a pending pod that no preemption helps',
    [nodes(1), web([pending()], { cpu: 5000, priority: 10 }), api(['n1', 'n1'], { cpu: 1000 })],
    resize(3, 'api'),
  );
  const placed = (by) => [zone, web([], { priority: 10, apart: [{ by }] }), daemonSet('logs', { on: ['n2', 'n3'] })];
  refutes(
    'a moved pod whose old self holds the only free zone',
    placed('zone'),
    [...resize(2), ...empty('n1')],
    [can(4, PREEMPTS, WEB, refusedBy({ cordoned: 1, 'anti-affinity': 2 }))],
  );
  proves('it if that holds only its node', placed('node'), [...resize(2), ...empty('n1')]);
});

describe('elastic nodes', () => {
  const elastic = (entry = '*') => ({ policy: { allowDowntime: ['*'], assume: { elasticNodes: [entry] } } });
  const lone = (options, ...more) => [
    node('n1', { zone: 'a', labels: { pool: 'auto' } }),
    web(['n1'], options),
    ...more,
  ];
  const noNode = (counts) => [does(3, 'placement: no-node', WEB, refusedBy(counts))];
  proves(
    'a pod that fits a new node',
    lone({ cpu: 3000 }, daemonSet('logs', { on: ['n1'], cpu: 1000 })),
    empty('n1'),
    elastic('pool=auto'),
  );
  refutes(
    'one that does not fit beside its DaemonSet pods',
    lone({ cpu: 3001 }, daemonSet('logs', { on: ['n1'], cpu: 1000 })),
    empty('n1'),
    noNode({ cordoned: 1 }),
    elastic(),
  );
  refutes('one whose nodes are not elastic', lone({}), empty('n1'), noNode({ cordoned: 1 }), elastic('pool=other'));
  refutes(
    'one that is tied to its node',
    lone({ claim: 'files' }, volume('files', { node: 'n1' })),
    empty('n1'),
    noNode({ cordoned: 1 }),
    elastic(),
  );
  refutes(
    'one that needs a partner on its node',
    lone({ near: [{ app: 'etcd', by: 'node' }] }, staticPod('etcd', { on: ['n1'] })),
    empty('n1'),
    noNode({ cordoned: 1 }),
    elastic(),
  );
  proves('one that needs a node to itself', lone({ hostPort: 80 }), resize(3), elastic());
  refutes(
    'one that needs a zone to itself',
    lone({ apart: [{ by: 'zone' }] }, node('n2', { zone: 'a' })),
    resize(2),
    [does(2, 'placement: no-node', WEB, refusedBy({ 'anti-affinity': 2 }))],
    elastic(),
  );
  const oneForEachZone = [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'b' }),
    web(['n1', 'n2'], { apart: [{ by: 'zone' }] }),
  ];
  refutes(
    'it where each zone has one node today',
    oneForEachZone,
    resize(3),
    [does(2, 'placement: no-node', WEB, refusedBy({ 'anti-affinity': 2 }))],
    elastic(),
  );
});
