import { describe } from 'vitest';
import {
  barePod,
  can,
  cordon,
  DB,
  daemonSet,
  does,
  drain,
  empty,
  finished,
  maintain,
  node,
  nodes,
  pending,
  proves,
  refutes,
  scale,
  statefulSet,
  staticPod,
  terminating,
  uncordon,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];

describe('cordon-first', () => {
  refutes(
    'a drain of an open node, once',
    shop,
    [drain('n1'), wait(), uncordon('n1')],
    [does(1, 'cordon-first: not-cordoned', 'node/n1')],
  );
  refutes(
    'maintenance of an open node',
    shop,
    [maintain('n3'), uncordon('n3')],
    [does(1, 'cordon-first: not-cordoned', 'node/n3')],
  );
  refutes(
    'a drain after the cordon was lifted',
    shop,
    [cordon('n1'), uncordon('n1'), drain('n1'), wait(), uncordon('n1')],
    [does(3, 'cordon-first: not-cordoned', 'node/n1')],
  );
  proves(
    'a drain of a node that was cordoned before',
    [node('n1', { cordoned: true }), node('n2'), web(['n1', 'n2'])],
    [drain('n1'), wait()],
  );
  refutes(
    'maintenance of a node with pods',
    [nodes(2), web(['n1', 'n1', terminating('n1')])],
    [cordon('n1'), maintain('n1'), uncordon('n1')],
    [does(2, 'cordon-first: not-empty', 'node/n1', { found: 2 })],
  );
  refutes(
    'maintenance of a node that a moved pod may be on',
    shop,
    [...empty('n1'), cordon('n3'), maintain('n3'), uncordon('n3')],
    [can(5, 'cordon-first: not-empty', 'node/n3', { found: 1 })],
  );
  proves('it if the node was cordoned before the pod moved', shop, [
    cordon('n3'),
    ...empty('n1'),
    maintain('n3'),
    uncordon('n3'),
  ]);
  proves('it if the node was opened after the pod came to rest', shop, [
    cordon('n3'),
    ...empty('n1'),
    uncordon('n3'),
    cordon('n3'),
    drain('n1'),
    uncordon('n1'),
  ]);
  proves(
    'maintenance beside DaemonSet, mirror and finished pods',
    [
      ...shop,
      daemonSet('logs', { on: ['n1'], emptyDir: 'buffer' }),
      staticPod('etcd', { on: ['n1'] }),
      barePod('done', { on: [finished('n1')] }),
    ],
    [...empty('n1'), maintain('n1'), uncordon('n1')],
  );

  const service = [cordon('n3'), maintain('n3'), uncordon('n3')];
  const mayHoldOne = (step) => [can(step, 'cordon-first: not-empty', 'node/n3', { found: 1 })];
  refutes(
    'maintenance of a drained node that a new pod which ignores cordons may be on',
    [nodes(3), web(['n1'], { tolerates: ['*'] })],
    [...empty('n3'), scale('web', 2), wait(), ...service],
    mayHoldOne(7),
  );
  refutes(
    'that of a node which was opened to a pod that a wait left pending',
    [nodes(2), node('n3', { cordoned: true }), web(['n1', pending()])],
    [scale('web', 3), wait(), uncordon('n3'), ...service],
    mayHoldOne(5),
  );
  proves(
    'it once the added pod of a StatefulSet is gone',
    [nodes(3), statefulSet('db', { on: ['n1'] })],
    [scale(DB, 2), wait(), scale(DB, 1), wait(), ...service],
  );
});
