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
  drain,
  empty,
  finished,
  full,
  maintain,
  NO_NODE,
  NO_ROOM,
  node,
  nodes,
  pending,
  proves,
  quota,
  refusedBy,
  refutes,
  resize,
  restart,
  roll,
  scale,
  sick,
  statefulSet,
  stuck,
  terminating,
  uncordon,
  volume,
  WEB,
  wait,
  web,
} from '../support.js';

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
