import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  barePod,
  can,
  daemonSet,
  deployment,
  empty,
  full,
  node,
  nodes,
  proves,
  refutes,
  resize,
  scale,
  terminating,
  web,
} from '../support.js';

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
