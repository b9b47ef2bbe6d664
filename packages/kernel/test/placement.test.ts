import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  autoscaler,
  barePod,
  budget,
  can,
  cordon,
  daemonSet,
  does,
  drain,
  empty,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refusedBy,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  staticPod,
  terminating,
  uncordon,
  upgrade,
  volume,
  WEB,
  wait,
  web,
} from './support.js';

const NO_NODE = 'placement: no-node';
const roll = [restart('web'), wait()];
const resize = (replicas, name = 'web') => [scale(name, replicas), wait()];
const zones = (...names) => names.map((zone, index) => node(`n${index + 1}`, { zone }));
const stuck = (counts, step = 3, finding = does) => [finding(step, NO_NODE, WEB, refusedBy(counts))];

describe('facts that never change', () => {
  const moved = (other, options) => [
    node('n1', { labels: { disk: 'ssd' }, zone: 'a' }),
    node('n2', other),
    web(['n1'], options),
  ];
  const ssd = { nodeSelector: { disk: 'ssd' } };
  proves('a node that the selector takes', moved({ labels: { disk: 'ssd' } }, ssd), empty('n1'), ANY_DOWNTIME);
  refutes('none', moved({}, ssd), empty('n1'), stuck({ selector: 1, cordoned: 1 }), ANY_DOWNTIME);
  proves('a taint that is tolerated', moved({ taints: ['gpu'] }, { tolerates: ['gpu'] }), empty('n1'), ANY_DOWNTIME);
  refutes('one that is not', moved({ taints: ['gpu'] }), empty('n1'), stuck({ taint: 1, cordoned: 1 }), ANY_DOWNTIME);
  refutes('a node that is cordoned', moved({ cordoned: true }), empty('n1'), stuck({ cordoned: 2 }), ANY_DOWNTIME);
  proves(
    'it once it is opened, before the wait',
    moved({ cordoned: true }),
    [cordon('n1'), drain('n1'), uncordon('n2'), wait()],
    ANY_DOWNTIME,
  );
  proves(
    'a cordoned node for a pod that tolerates the cordon',
    [nodes(1, { cordoned: true }), web(['n1'], { tolerates: ['*'] })],
    resize(2),
  );
  refutes('a dead node', moved({ dead: true }), empty('n1'), stuck({ taint: 1, cordoned: 1 }), ANY_DOWNTIME);
  proves(
    'a volume in the zone',
    [...moved({ zone: 'a' }, { claim: 'files' }), volume('files', { zone: 'a' })],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'one in another',
    [...moved({ zone: 'b' }, { claim: 'files' }), volume('files', { zone: 'a' })],
    empty('n1'),
    stuck({ volume: 1, cordoned: 1 }),
    ANY_DOWNTIME,
  );
  proves(
    'a local volume whose node comes back before the wait',
    [nodes(2), statefulSet('db', { on: ['n1', 'n2'], volumes: 'node' })],
    [cordon('n1'), drain('n1'), maintain('n1'), uncordon('n1'), wait()],
  );
  refutes(
    'a cordon of the last node before a rollout is awaited',
    [nodes(1), web(['n1'])],
    [restart('web'), cordon('n1'), wait()],
    stuck({ cordoned: 1 }, 3, can),
  );
  proves('it after the wait', [nodes(1), web(['n1'])], [...roll, cordon('n1')]);
  const heldUp = [can(2, NO_NODE, WEB, refusedBy({ cordoned: 1 }))];
  refutes(
    'a paced drain that waits for a pod which has no node until later',
    [nodes(1), web(['n1', 'n1'])],
    [cordon('n1'), drain('n1', 'floors'), uncordon('n1'), wait()],
    heldUp,
  );
  refutes(
    'it under a budget',
    [nodes(1), web(['n1', 'n1']), budget('web', { minAvailable: 1 })],
    [cordon('n1'), drain('n1', 'budgets'), uncordon('n1'), wait()],
    heldUp,
  );
  proves(
    'it if the budget lets all go at once',
    [nodes(2), web(['n1', 'n2']), budget('web', { minAvailable: 1 })],
    [cordon('n1'), cordon('n2'), drain('n1', 'budgets'), uncordon('n1'), uncordon('n2'), wait()],
  );
  refutes(
    'a paced drain that waits for another member of the budget',
    [
      nodes(2),
      web(['n1', 'n2']),
      api(['n1'], { nodeSelector: { 'kubernetes.io/hostname': 'n1' } }),
      budget('web', { apps: ['web', 'api'], minAvailable: 2 }),
    ],
    [cordon('n1'), drain('n1', 'budgets'), uncordon('n1'), wait()],
    [can(2, NO_NODE, API, refusedBy({ selector: 1, cordoned: 1 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'one that needs a healthy pod before the sick one may go',
    [nodes(1), web(['n1', sick('n1')]), budget('web', { maxUnavailable: 2 })],
    [cordon('n1'), drain('n1', 'budgets'), uncordon('n1'), wait()],
    heldUp,
    ANY_DOWNTIME,
  );

  const allClosed = (pace) => [cordon('n1'), cordon('n2'), drain('n1', pace), uncordon('n1'), uncordon('n2'), wait()];
  proves('a drain with a floor that has no need to wait', [nodes(2), web(['n1', 'n2'])], allClosed('floors'));
  refutes(
    'a paced drain that has to wait at the lowest count of an autoscaler',
    [
      nodes(2),
      web(['n1', 'n1', 'n2', 'n2']),
      autoscaler('web', { min: 3, max: 4 }),
      budget('web', { minAvailable: 2 }),
    ],
    allClosed('budgets'),
    stuck({ cordoned: 2 }, 3, can),
  );
});

describe('anti-affinity and host ports', () => {
  const apart = { apart: [{ by: 'node' }] };
  for (const [cause, options] of [
    ['anti-affinity', apart],
    ['host-port', { hostPort: 80 }],
  ]) {
    proves(`a drain with a node to spare: ${cause}`, [nodes(3), web(['n1', 'n2'], options)], empty('n1'));
    refutes(
      `one with none: ${cause}`,
      [nodes(2), web(['n1', 'n2'], options)],
      empty('n1'),
      stuck({ cordoned: 1, [cause]: 1 }),
    );
    refutes(`a surge pod with none: ${cause}`, [nodes(2), web(['n1', 'n2'], options)], roll, stuck({ [cause]: 2 }, 2));
    proves(
      `a rollout that takes a pod down first: ${cause}`,
      [nodes(2), web(['n1', 'n2'], { ...options, maxUnavailable: 1 })],
      roll,
    );
    proves(`a scale-up to a pod for each node: ${cause}`, [nodes(4), web(['n1'], options)], resize(4));
    refutes(`one pod more: ${cause}`, [nodes(4), web(['n1'], options)], resize(5), stuck({ [cause]: 4 }, 2, can));
  }
  proves(
    'a surge pod that keeps apart only from its own revision',
    [nodes(2), web(['n1', 'n2'], { apart: [{ by: 'node', perRevision: true }] })],
    [...roll, ...roll],
  );
  refutes(
    'a third pod of that revision',
    [nodes(2), web(['n1', 'n2'], { apart: [{ by: 'node', perRevision: true }] })],
    [...roll, ...resize(3)],
    stuck({ 'anti-affinity': 2 }, 4, can),
  );
  refutes(
    'a pod that another keeps away',
    [nodes(2), web(['n1']), api(['n2'], { apart: [{ app: 'web', by: 'node' }] })],
    empty('n1'),
    stuck({ cordoned: 1, 'anti-affinity': 1 }),
    ANY_DOWNTIME,
  );
  refutes(
    'a port that a DaemonSet holds',
    [nodes(2), web(['n1'], { hostPort: 80 }), daemonSet('proxy', { on: ['n2'], hostPort: 80 })],
    empty('n1'),
    stuck({ 'host-port': 1, cordoned: 1 }),
    ANY_DOWNTIME,
  );
  proves(
    'a port that a terminating pod holds for now',
    [nodes(2), web(['n1', terminating('n2')], { hostPort: 80 })],
    empty('n1'),
    ANY_DOWNTIME,
  );

  const byZone = { apart: [{ by: 'zone' }] };
  proves(
    'a second node in the zone of the evicted pod',
    [zones('a', 'b', 'a'), web(['n1', 'n2'], byZone)],
    upgrade(['n1', 'n3']),
  );
  refutes(
    'a second node in the zone of its rival',
    [zones('a', 'b', 'b'), web(['n1', 'n2'], byZone)],
    empty('n1'),
    stuck({ cordoned: 1, 'anti-affinity': 2 }),
  );
  proves(
    'nodes with no zone, where the term is void',
    [nodes(2), web(['n1', 'n2'], byZone)],
    [...empty('n1'), ...resize(9)],
  );

  refutes(
    'a surge pod that its old pods keep out, whatever else rolls',
    [nodes(2), web(['n1', 'n2'], apart), api(['n1'])],
    [restart('web'), restart('api'), wait()],
    stuck({ 'anti-affinity': 2 }, 3),
  );
  refutes(
    'one whose old rivals were added by the plan',
    [nodes(2), web(['n1'], apart)],
    [...resize(2), ...roll],
    stuck({ 'anti-affinity': 2 }, 4, can),
  );

  const shy = [
    nodes(3),
    api(['n1']),
    statefulSet('db', { on: ['n2'] }),
    web([], { apart: ['web', 'api', 'db'].map((app) => ({ app, by: 'node' })) }),
  ];
  proves('a pod with three kinds of rival, and a node that has none', shy, resize(1));
  refutes('a second such pod', shy, resize(2), stuck({ 'anti-affinity': 3 }, 2, can));
  refutes(
    'an upgrade of nodes with no zone, on which such pods can meet',
    [nodes(2), web(['n1', 'n2'], byZone)],
    upgrade(['n1', 'n2']),
    [can(6, 'never-zero: no-ready-pod', WEB)],
  );
});

describe('spread', () => {
  const spread = (options = {}, more = {}) => ({ spread: [{ by: 'zone', ...options }], ...more });
  proves(
    'an upgrade with two nodes in each zone',
    [zones('a', 'b', 'a', 'b'), web(['n1', 'n2', 'n3', 'n4'], spread())],
    upgrade(['n1', 'n2', 'n3', 'n4']),
  );
  refutes(
    'a drain of the only node of a zone, which still counts',
    [zones('a', 'b'), web(['n1', 'n2'], spread())],
    empty('n1'),
    stuck({ cordoned: 1, spread: 1 }, 3, can),
  );
  proves('it with a skew of two', [zones('a', 'b'), web(['n1', 'n2'], spread({ maxSkew: 2 }))], empty('n1'));
  proves(
    'it if tainted nodes do not count',
    [zones('a', 'b'), web(['n1', 'n2'], spread({ honorTaints: true }))],
    empty('n1'),
  );
  refutes(
    'that with minDomains, under which the lowest count is 0',
    [zones('a', 'b'), web(['n1', 'n2'], spread({ honorTaints: true, minDomains: 2 }))],
    empty('n1'),
    stuck({ cordoned: 1, spread: 1 }, 3, can),
  );
  proves(
    'a scale-up over as many zones as minDomains',
    [zones('a', 'b'), web(['n1', 'n2'], spread({ minDomains: 2 }))],
    resize(7),
  );
  refutes(
    'one over fewer',
    [zones('a', 'b'), web(['n1', 'n2'], spread({ minDomains: 3 }))],
    resize(3),
    stuck({ spread: 2 }, 2, can),
  );
  const withThird = (options) => [zones('a', 'b'), node('n3', { zone: 'c', ...options }), web(['n1', 'n2'], spread())];
  refutes(
    'a tainted zone, which counts',
    withThird({ taints: ['gpu'] }),
    resize(3),
    stuck({ taint: 1, spread: 2 }, 2, can),
  );
  refutes('a full zone, which counts', withThird({ cpu: 99 }), resize(3), [
    can(2, 'capacity: no-room', WEB, refusedBy({ spread: 2, cpu: 1 })),
  ]);
  proves('a zone with room for its share', withThird({ cpu: 100 }), resize(5));
  refutes('a pod beyond that', withThird({ cpu: 100 }), resize(6), [
    can(2, 'capacity: no-room', WEB, refusedBy({ spread: 2, cpu: 1 })),
  ]);
  refutes(
    'a surge pod, since old pods count',
    withThird({ taints: ['gpu'] }),
    roll,
    stuck({ taint: 1, spread: 2 }, 2, can),
  );
  proves(
    'it if each revision counts alone',
    [zones('a', 'b'), node('n3', { zone: 'c', taints: ['gpu'] }), web(['n1', 'n2'], spread({ perRevision: true }))],
    roll,
  );
  proves(
    'a pod beside a terminating one, which does not count',
    [zones('a', 'b'), web(['n1', terminating('n2')], spread())],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'a drain after a scale-down, which can leave both pods in one zone',
    [zones('a', 'b', 'a', 'b'), web(['n1', 'n1', 'n2', 'n2'], spread())],
    [...resize(2), ...empty('n1')],
    [can(4, 'never-zero: no-ready-pod', WEB)],
  );
  refutes(
    'an upgrade after a rollout, which can too',
    [zones('a', 'b', 'a', 'b'), web(['n1', 'n2'], spread())],
    [...roll, ...empty('n1')],
    [can(4, 'never-zero: no-ready-pod', WEB)],
  );

  const overApi = (on) => [zones('a', 'b'), web(['n1'], spread({ app: 'api' })), api(on)];
  proves('a pod that its own constraint does not count, at the skew', overApi(['n2']), empty('n1'), ANY_DOWNTIME);
  refutes(
    'it above the skew',
    overApi(['n2', 'n2']),
    empty('n1'),
    stuck({ cordoned: 1, spread: 1 }, 3, can),
    ANY_DOWNTIME,
  );

  refutes(
    'a closed zone while another workload moves',
    [zones('a', 'b'), web(['n1', 'n2'], spread()), api(['n1', 'n2'])],
    empty('n1'),
    stuck({ cordoned: 1, spread: 1 }, 3, can),
  );
  refutes(
    'it after other steps',
    [zones('a', 'b', 'b'), web(['n1', 'n2'], spread())],
    [cordon('n1'), drain('n1'), cordon('n3'), wait()],
    stuck({ cordoned: 2, spread: 1 }, 4, can),
  );
});

describe('affinity', () => {
  const near = (app, by = 'zone') => ({ near: [{ app, by }] });
  proves(
    'a node in the zone of the partner',
    [zones('a', 'a'), web(['n1'], near('api')), api(['n2'])],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'none',
    [zones('a', 'b'), web(['n1'], near('api')), daemonSet('api', { on: ['n1'] })],
    empty('n1'),
    stuck({ cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  refutes(
    'a partner that is leaving',
    [zones('a', 'a'), web(['n1'], near('api')), barePod('api', { on: [terminating('n2')] })],
    empty('n1'),
    stuck({ cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  refutes(
    'two terms that no one pod matches',
    [
      zones('a', 'a'),
      web(['n1'], {
        near: [
          { app: 'api', by: 'zone' },
          { app: 'db', by: 'zone' },
        ],
      }),
      api(['n2']),
      statefulSet('db', { on: ['n2'] }),
    ],
    empty('n1'),
    stuck({ cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  proves(
    'the first pod of a set that keeps together',
    [zones('a', 'b'), web(['n1'], near('web'))],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'a second, while the first stays in a closed zone',
    [zones('a', 'b', 'a'), web(['n1', 'n3'], near('web'))],
    [cordon('n3'), ...empty('n1')],
    stuck({ cordoned: 2, affinity: 1 }, 4, can),
  );
  proves(
    'a pod that follows its partner',
    [nodes(3), web(['n1'], near('api', 'node')), api(['n1'])],
    empty('n1'),
    ANY_DOWNTIME,
  );
  refutes(
    'it if the partner can go where it cannot',
    [nodes(2), node('n3', { taints: ['gpu'] }), web(['n1'], near('api', 'node')), api(['n1'], { tolerates: ['gpu'] })],
    empty('n1'),
    stuck({ taint: 1, cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
  refutes(
    'two pods that each wait for the other',
    [nodes(2), web(['n1'], near('api', 'node')), api(['n1'], near('web', 'node'))],
    empty('n1'),
    [can(3, NO_NODE, API, refusedBy({ cordoned: 1, affinity: 1 })), ...stuck({ cordoned: 1, affinity: 1 }, 3, can)],
    ANY_DOWNTIME,
  );
  refutes(
    'a partner that is pending, and may stay so',
    [nodes(2), web(['n1'], near('api', 'node')), api([pending()])],
    empty('n1'),
    stuck({ cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );

  refutes(
    'no partner for a pod that asks for no CPU, on a node that is over it',
    [
      nodes(2),
      web(['n1'], { cpu: 0, ...near('etcd', 'node') }),
      staticPod('etcd', { on: ['n1'] }),
      api(['n2'], { cpu: 5000 }),
    ],
    empty('n1'),
    stuck({ cordoned: 1, affinity: 1 }, 3, can),
    ANY_DOWNTIME,
  );
});

describe('a volume that one node attaches', () => {
  const files = (options = {}, accessMode = undefined) => [
    nodes(2),
    web(['n1'], { claim: 'files', ...options }),
    volume('files', { accessMode }),
  ];
  const inUse = (step) => [can(step, 'placement: volume-in-use', WEB, { name: 'files' })];
  refutes('a surge pod, which the scheduler can put on another node', files(), roll, inUse(2));
  refutes('a second replica', files(), resize(2), inUse(2));
  proves('Recreate', files({ recreate: true }), roll, ANY_DOWNTIME);
  proves('a drain', files(), empty('n1'), ANY_DOWNTIME);
  proves('a surge pod on a volume for many', files({}, 'ReadWriteMany'), roll);
  refutes(
    'a drain while a DaemonSet pod keeps it',
    [...files(), daemonSet('backup', { on: ['n1'], claim: 'files' })],
    empty('n1'),
    inUse(3),
    ANY_DOWNTIME,
  );
});

describe('admission', () => {
  const enforcing = (level) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'shop', labels: { 'pod-security.kubernetes.io/enforce': level } },
  });
  const shop = (level) => [nodes(3), enforcing(level), web(['n1', 'n2'])];
  proves('a pod that Pod Security admits', shop('baseline'), empty('n1'));
  refutes('one that it no longer does', shop('restricted'), empty('n1'), [
    does(2, 'placement: not-admitted', WEB, { name: 'PodSecurity' }),
  ]);
  proves('a drain that does not touch it', shop('restricted'), empty('n3'));
});
