import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  barePod,
  can,
  cordon,
  DB,
  daemonSet,
  drain,
  empty,
  grow,
  NO_NODE,
  node,
  nodes,
  only,
  pending,
  proves,
  refusedBy,
  refuses,
  refutes,
  restart,
  statefulSet,
  staticPod,
  stuck,
  terminating,
  uncordon,
  wait,
  web,
  zoned,
  zones,
} from '../support.js';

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
