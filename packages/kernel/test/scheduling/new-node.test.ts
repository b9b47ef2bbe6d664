import { describe } from 'vitest';
import {
  daemonSet,
  does,
  empty,
  node,
  proves,
  refusedBy,
  refutes,
  resize,
  staticPod,
  volume,
  WEB,
  web,
} from '../support.js';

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
