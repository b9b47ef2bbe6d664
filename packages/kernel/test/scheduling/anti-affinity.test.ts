import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  can,
  daemonSet,
  empty,
  nodes,
  proves,
  refutes,
  resize,
  restart,
  roll,
  statefulSet,
  stuck,
  terminating,
  upgrade,
  WEB,
  wait,
  web,
  zones,
} from '../support.js';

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
