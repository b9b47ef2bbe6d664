import { describe } from 'vitest';
import {
  cordon,
  does,
  empty,
  node,
  nodes,
  proves,
  refutes,
  resize,
  restart,
  scale,
  setImage,
  uncordon,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];

describe('scope', () => {
  const pools = [
    node('n1', { labels: { pool: 'general' } }),
    node('n2', { labels: { pool: 'gpu' } }),
    web(['n1', 'n2']),
  ];
  proves('a change in a managed namespace', shop, resize(3), { policy: { managedNamespaces: ['pay', 'sh*'] } });
  refutes('a change in another', shop, resize(3), [does(1, 'scope: namespace-not-managed', WEB)], {
    policy: { managedNamespaces: ['pay', 'web'] },
  });
  proves('a drain that moves pods of any namespace', shop, empty('n1'), { policy: { managedNamespaces: [] } });
  proves('a cordon of a node that a selector names', pools, [cordon('n1')], {
    policy: { managedNodes: ['pool=general'] },
  });
  for (const step of [cordon('n2'), uncordon('n2')])
    refutes(`${step.op} of another node`, pools, [step], [does(1, 'scope: node-not-managed', 'node/n2')], {
      policy: { managedNodes: ['pool=general'] },
    });
});

describe('protected', () => {
  const policy = { protectedWorkloads: ['shop/web'] };
  for (const step of [scale('web', 3), restart('web'), setImage('web', 'web:2')])
    refutes(
      `${step.op} of a protected workload`,
      shop,
      [step, wait()],
      [does(1, 'protected: workload-protected', WEB)],
      { policy },
    );
  proves('a drain that moves its pods', shop, empty('n1'), { policy });
  proves('a change of its namesake in another namespace', shop, resize(3), {
    policy: { protectedWorkloads: ['pay/web'] },
  });
});
