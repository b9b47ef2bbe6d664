import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  barePod,
  can,
  cordon,
  DB,
  daemonSet,
  deployment,
  drain,
  empty,
  grow,
  node,
  nodes,
  pending,
  proves,
  refusedBy,
  refuses,
  refutes,
  resize,
  restart,
  scale,
  statefulSet,
  terminating,
  uncordon,
  upgrade,
  WEB,
  wait,
  web,
  zoned,
} from '../support.js';

const _apart = { apart: [{ by: 'node' }] };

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
    { policy: { allowDowntime: ['shop/web'] } },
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
    'a drain whose pod can take the room of a Pending one, though an empty node takes the first',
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
    { policy: { allowDowntime: ['shop/web'] } },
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
