import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  apart,
  api,
  barePod,
  can,
  cordon,
  daemonSet,
  deployment,
  drain,
  empty,
  leavesOpen,
  NO_ROOM,
  node,
  nodes,
  pending,
  proves,
  refusedBy,
  refuses,
  refutes,
  scale,
  times,
  uncordon,
  unknown,
  WEB,
  wait,
  web,
} from '../support.js';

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
  // A pending pod that fits no node spoils the coarser proof in bulk, so that counting must decide.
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
    'a pod that is larger in one resource than the first of its class, with as many rivals',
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
    'two drains into one empty node',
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

describe('a proof of room gains nothing from a node that no pod can use', () => {
  const parts = [node('n1'), node('far', { cpu: 1e6, taints: ['kept'] }), web(['n1'], { cpu: 1000 }), api(['n1'])];
  const [proof, tooMany] = [
    [scale('web', 2), wait()],
    [scale('web', 5), wait()],
  ];
  refuses('when it opens after the proof', parts, [cordon('far'), ...proof, uncordon('far'), ...tooMany], 'no-room');
  refuses('when it closes and opens again', parts, [...proof, cordon('far'), uncordon('far'), ...tooMany], 'no-room');
  refuses(
    'when the proof is made as it closes',
    [...parts.slice(0, 2), web(['n1'], { cpu: 1000, priority: 100 }), api(['n1'])],
    [scale('web', 2), cordon('far'), uncordon('far'), ...tooMany],
    'preempts',
  );
  proves('and loses nothing', parts, [...proof, cordon('far'), uncordon('far'), scale('web', 3), wait()]);
});
