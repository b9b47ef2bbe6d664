import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  can,
  cordon,
  drain,
  empty,
  grow,
  node,
  nodes,
  only,
  proves,
  refusedBy,
  refuses,
  refutes,
  resize,
  roll,
  stuck,
  terminating,
  upgrade,
  WEB,
  wait,
  web,
  zoned,
  zones,
} from '../support.js';

describe('spread', () => {
  const byZone = { spread: [{ by: 'zone' }] };
  refuses(
    'an uneven one, though an empty node takes an even one of its class',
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
