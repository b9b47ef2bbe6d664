import { describe } from 'vitest';
import {
  api,
  autoscaler,
  can,
  cordon,
  daemonSet,
  does,
  drain,
  empty,
  FIRST,
  finished,
  job,
  node,
  nodes,
  proves,
  refutes,
  scale,
  setImage,
  settle,
  staticPod,
  upgrade,
  WEB,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];

describe('assertions', () => {
  const count = (equals) => ({ deployment: 'shop/web', field: 'replicas', equals });
  const runs = (equals) => ({ deployment: 'shop/web', field: 'image', container: 'app', equals });
  const isClosed = (equals) => ({ node: 'n1', field: 'unschedulable', equals });
  const pods = (node, equals) => ({ node, field: 'podsOnNode', equals });
  const asserting = (...pre) => ({ op: 'wait', pre });
  const withLeftovers = [
    ...shop,
    daemonSet('logs', { on: ['n1'] }),
    staticPod('etcd', { on: ['n1'] }),
    job('report', { on: [finished('n1')] }),
  ];

  proves('what holds before and after each step', withLeftovers, [
    { ...cordon('n1'), pre: [isClosed(false)], post: [isClosed(true)] },
    { ...drain('n1'), pre: [pods('n1', 1)], post: [pods('n1', 0)] },
    wait(),
    { ...scale('web', 3), pre: [count(2)], post: [count(3)] },
    wait(),
    { ...setImage('web', 'web:2'), pre: [runs(FIRST)], post: [runs('web:2')] },
    wait(),
  ]);
  for (const [assertion, found] of [
    [count(3), 2],
    [runs('web:2'), FIRST],
    [isClosed(true), false],
    [pods('n1', 0), 1],
  ])
    refutes(
      `a false \`pre\` of ${assertion.field}`,
      shop,
      [asserting(assertion)],
      [
        does(1, 'assertions: pre-fails', assertion.node ? 'node/n1' : WEB, {
          field: assertion.field,
          needed: assertion.equals,
          found,
        }),
      ],
    );
  refutes(
    'a false `post`',
    shop,
    [{ ...cordon('n1'), post: [isClosed(false)] }],
    [does(1, 'assertions: post-fails', 'node/n1', { field: 'unschedulable', needed: false, found: true })],
  );
  refutes(
    'an assertion about what does not exist',
    shop,
    [asserting(pods('n9', 0), { ...runs('x'), container: 'proxy' })],
    [
      does(1, 'input: missing-container', WEB, { name: 'proxy', related: ['app'] }),
      does(1, 'input: missing-object', 'node/n9'),
    ],
  );

  // After the drain of n1, n2 holds one pod or two.
  for (const [needed, found, finding] of [
    [0, 1, can],
    [1, 2, can],
    [2, 1, can],
    [3, 1, can],
  ])
    refutes(
      `${needed} pods on a node that a moved pod may be on`,
      shop,
      [...empty('n1'), asserting(pods('n2', needed))],
      [finding(4, 'assertions: pre-fails', 'node/n2', { field: 'podsOnNode', needed, found })],
    );
  refutes(
    'a pod that a scale-down may have taken',
    shop,
    [...settle(scale('web', 1)), asserting(pods('n1', 1))],
    [can(3, 'assertions: pre-fails', 'node/n1', { field: 'podsOnNode', needed: 1, found: 0 })],
  );
  refutes(
    'a count that an autoscaler can change',
    [...shop, autoscaler('web', { min: 2, max: 4 })],
    [asserting(count(2))],
    [can(1, 'assertions: pre-fails', WEB, { field: 'replicas', needed: 2, found: 4 })],
  );

  const atMost = (step, node, found) => [
    can(step, 'assertions: pre-fails', `node/${node}`, { field: 'podsOnNode', needed: 0, found }),
  ];
  refutes(
    'an empty node, which can hold the pods that a scale-down left',
    [...shop, api([])],
    [...settle(scale('api', 4), scale('api', 2)), asserting(pods('n3', 0))],
    atMost(5, 'n3', 2),
  );
  refutes(
    'one that can hold a pod which moved twice',
    shop,
    [...upgrade(['n1']), cordon('n3'), drain('n3'), asserting(pods('n1', 0))],
    atMost(7, 'n1', 1),
  );
});
