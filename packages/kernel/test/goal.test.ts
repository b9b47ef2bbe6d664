import { describe } from 'vitest';
import {
  API,
  api,
  autoscaler,
  can,
  cordon,
  DB,
  daemonSet,
  deleted,
  does,
  downtime,
  drain,
  empty,
  finished,
  job,
  maintain,
  NO_STEP,
  node,
  nodes,
  proves,
  refusedBy,
  refutes,
  restart,
  scale,
  setImage,
  statefulSet,
  staticPod,
  times,
  uncordon,
  upgrade,
  WEB,
  wait,
  web,
} from './support.js';

const shop = [nodes(3), web(['n1', 'n2']), node('spare', { cordoned: true })];
const FIRST = 'registry.example/web:1';
const closed = (node, to = true) => ({ node, field: 'unschedulable', to });
const drained = (node) => ({ node, field: 'drained', to: true });
const maintained = (node) => ({ node, field: 'maintained', to: true });
const replicas = (to) => ({ deployment: 'shop/web', field: 'replicas', to });
const image = (to) => ({ deployment: 'shop/web', field: 'image', container: 'app', to });
const restarted = { deployment: 'shop/web', field: 'restarted', to: true };
const settle = (...steps) => steps.flatMap((step) => [step, wait()]);

describe('frame: a change that the goal lacks', () => {
  const extra = (step, object, field, found, name = undefined) =>
    does(step, 'frame: change-not-in-goal', object, { field, found, name });
  refutes('a cordon that stays', shop, [wait(), cordon('n1')], [extra(2, 'node/n1', 'unschedulable', true)], {
    goal: [],
  });
  proves('a cordon that is undone', shop, [cordon('n1'), uncordon('n1')], { goal: [] });
  refutes(
    'an uncordon that is undone',
    shop,
    [uncordon('spare'), cordon('spare')],
    [extra(1, 'node/spare', 'unschedulable', false)],
    { goal: [] },
  );
  refutes('a drain', shop, upgrade(['n1']), [extra(2, 'node/n1', 'drained', true)], { goal: [] });
  refutes('maintenance', shop, [maintain('spare')], [extra(1, 'node/spare', 'drained', true)], { goal: [] });
  proves('maintenance of a node that the goal drains', shop, [maintain('spare')], { goal: [drained('spare')] });
  proves(
    'a drain of a node that the goal drains and maintains',
    shop,
    [...empty('n1'), maintain('n1'), uncordon('n1')],
    {
      goal: [{ node: 'n1', field: 'drained', to: true }, maintained('n1')],
    },
  );
  refutes('a restart', shop, settle(restart('web')), [extra(1, WEB, 'restarted', true)], { goal: [] });
  refutes('replicas that stay', shop, settle(scale('web', 4), scale('web', 3)), [extra(3, WEB, 'replicas', 3)], {
    goal: [],
  });
  proves('replicas that are added and removed', shop, settle(scale('web', 3), scale('web', 2)), { goal: [] });
  refutes(
    'replicas that are removed and added',
    shop,
    settle(scale('web', 1), scale('web', 2)),
    [extra(1, WEB, 'replicas', 1)],
    { goal: [] },
  );
  proves('a scale to the goal in stages', [nodes(1), web(times(4, 'n1'))], settle(scale('web', 3), scale('web', 2)), {
    goal: [replicas(2)],
  });
  proves('a scale-up in stages', shop, settle(scale('web', 3), scale('web', 2), scale('web', 4)), {
    goal: [replicas(4)],
  });
  refutes(
    'a dip below the goal',
    [nodes(1), web(times(4, 'n1'))],
    settle(scale('web', 1), scale('web', 2)),
    [extra(1, WEB, 'replicas', 1)],
    { goal: [replicas(2)] },
  );
  refutes(
    'an image that is set and put back',
    shop,
    settle(setImage('web', 'web:2'), setImage('web', FIRST)),
    [extra(1, WEB, 'image', 'web:2', 'app')],
    { goal: [] },
  );
  refutes(
    'another image on the way',
    shop,
    settle(setImage('web', 'web:9'), setImage('web', 'web:2')),
    [extra(1, WEB, 'image', 'web:9', 'app')],
    { goal: [image('web:2')] },
  );
  proves('the first image on the way', shop, settle(setImage('web', FIRST), setImage('web', 'web:2')), {
    goal: [image('web:2')],
  });

  refutes(
    'a drain that leaves no trace at the end',
    shop,
    [...upgrade(['n1']), ...settle(scale('web', 3)), cordon('n1')],
    [extra(2, 'node/n1', 'drained', true)],
    { goal: [closed('n1'), replicas(3)] },
  );
  refutes(
    'a cordon that stays on a node that the goal maintains',
    shop,
    [cordon('n3'), maintain('n3')],
    [extra(1, 'node/n3', 'unschedulable', true)],
    { goal: [maintained('n3')] },
  );
});

describe('frame: a goal that the steps miss', () => {
  const missed = (object, field, needed, found, name = undefined) =>
    does(NO_STEP, 'frame: goal-not-reached', object, { field, needed, found, name });
  for (const [entry, finding] of [
    [closed('n1'), missed('node/n1', 'unschedulable', true, false)],
    [maintained('spare'), missed('node/spare', 'maintained', true, false)],
    [drained('n1'), missed('node/n1', 'drained', true, false)],
    [replicas(3), missed(WEB, 'replicas', 3, 2)],
    [image('web:2'), missed(WEB, 'image', 'web:2', FIRST, 'app')],
    [restarted, missed(WEB, 'restarted', true, false)],
    [deleted('web-5d9c-0'), missed('pod/shop/web-5d9c-0', 'deleted', true, false)],
  ])
    refutes(`a goal of ${entry.field} with no step`, shop, [wait()], [finding], { goal: [entry] });
  proves('a goal that already holds', shop, [wait()], {
    goal: [closed('spare'), drained('spare'), replicas(2), image(FIRST), downtime('web')],
  });
  refutes('a cordoned node that still has pods', shop, [cordon('n1')], [missed('node/n1', 'drained', true, false)], {
    goal: [closed('n1'), drained('n1')],
  });
  refutes(
    'a drained node that was opened to new pods and closed again',
    shop,
    [...upgrade(['n1']), ...settle(scale('web', 3)), cordon('n1')],
    [{ ...missed('node/n1', 'drained', true, false), certain: false }],
  );
  refutes('two values for one field', shop, settle(scale('web', 3)), [missed(WEB, 'replicas', 4, 3)], {
    goal: [replicas(4), replicas(3)],
  });
  refutes(
    'two fields of one object, each by itself',
    shop,
    [wait()],
    [missed(WEB, 'replicas', 3, 2), missed(WEB, 'restarted', true, false)],
    { goal: [restarted, replicas(3)] },
  );

  for (const [entry, found, name] of [
    [{ ...replicas(2), from: 5 }, 2],
    [{ ...closed('spare'), from: false }, true],
    [{ ...image(FIRST), from: 'web:0' }, FIRST, 'app'],
  ])
    refutes(
      `a false \`from\` of ${entry.field}`,
      shop,
      [wait()],
      [
        does(NO_STEP, 'frame: from-differs', entry.node ? 'node/spare' : WEB, {
          field: entry.field,
          needed: entry.from,
          found,
          name,
        }),
      ],
      { goal: [entry] },
    );
  proves('an event that is false at first', shop, [...upgrade(['n1']), ...settle(restart('web'))], {
    goal: [
      { ...drained('n1'), from: false },
      { ...restarted, from: false },
    ],
  });
});

describe('rollback', () => {
  const steps = [...settle(scale('web', 3), setImage('web', 'web:2'), restart('web')), ...empty('n1', 'floors')];
  const undo = [uncordon('n1'), ...settle(setImage('web', FIRST), scale('web', 2))];
  proves('one that puts back each cordon, count and image', shop, steps, { rollback: undo });
  refutes(
    'one that puts back nothing',
    shop,
    steps,
    [
      does(NO_STEP, 'rollback: not-restored', WEB, { field: 'image', name: 'app', needed: FIRST, found: 'web:2' }),
      does(NO_STEP, 'rollback: not-restored', WEB, { field: 'replicas', needed: 2, found: 3 }),
      does(NO_STEP, 'rollback: not-restored', 'node/n1', { field: 'unschedulable', needed: false, found: true }),
    ],
    { rollback: [] },
  );
  for (const [step, object, field] of [
    [cordon('n3'), 'node/n3', 'unschedulable'],
    [restart('web'), WEB, 'restarted'],
    [scale('web', 3), WEB, 'replicas'],
    [drain('spare'), 'node/spare', 'drained'],
  ])
    refutes(
      `one with a ${step.op} of its own`,
      shop,
      [cordon('n1')],
      [does(2, 'rollback: rollback-does-more', object, { field })],
      { rollback: [uncordon('n1'), step, wait()] },
    );
  refutes('one that names what does not exist', shop, [wait()], [does(1, 'rollback: missing-object', 'node/n9')], {
    rollback: [uncordon('n9')],
  });
  refutes(
    'one that does not wait',
    shop,
    settle(scale('web', 1)),
    [can(2, 'rollback: not-awaited', WEB, { causedBy: 2 })],
    { rollback: [wait(), scale('web', 2)] },
  );
  refutes(
    'one that ends at zero',
    [...shop, api([])],
    settle(scale('api', 1)),
    [does(1, 'rollback: scale-to-zero', API)],
    { rollback: [scale('api', 0)] },
  );
  refutes(
    'one whose pods no longer fit',
    [nodes(1), web(['n1', 'n1'], { cpu: 2000 }), api(['n1'], { cpu: 0 })],
    [scale('web', 1), wait(), cordon('n1')],
    [can(2, 'rollback: no-node', WEB, refusedBy({ cordoned: 1 }))],
    { rollback: [scale('web', 2), wait(), uncordon('n1')] },
  );
  refutes(
    'a plan and its rollback for the same rule, each in its place',
    shop,
    settle(scale('web', 3)),
    [does(1, 'protected: workload-protected', WEB), does(1, 'rollback: workload-protected', WEB)],
    { rollback: [scale('web', 2)], policy: { protectedWorkloads: ['*'] } },
  );
});

describe('request', () => {
  const steps = settle(scale('web', 3));
  const unasked = (object, field, found, name = undefined) =>
    does(NO_STEP, 'request: not-requested', object, { field, found, name });
  proves('the goal that was asked for', shop, steps, { request: { goal: [replicas(3)] } });
  refutes(
    'a goal that lacks an entry',
    shop,
    steps,
    [does(NO_STEP, 'request: request-not-met', 'node/n1', { field: 'unschedulable', needed: true })],
    { request: { goal: [replicas(3), closed('n1')] } },
  );
  refutes(
    'another value',
    shop,
    steps,
    [does(NO_STEP, 'request: request-not-met', WEB, { field: 'replicas', needed: 4 })],
    { request: { goal: [replicas(4)] } },
  );
  refutes(
    'a request whose `from` is false',
    shop,
    steps,
    [does(NO_STEP, 'frame: from-differs', WEB, { field: 'replicas', needed: 1, found: 2 })],
    { request: { goal: [{ ...replicas(3), from: 1 }] } },
  );
  refutes('downtime that nobody asked for', shop, steps, [unasked(WEB, 'downtime', true)], {
    request: { goal: [replicas(3)] },
    accept: [downtime('web')],
  });

  const asking = (...mayAlso) => ({ request: { goal: [], mayAlso } });
  for (const pattern of [{}, { deployment: 'shop/*' }, { to: 3 }, { to: '?' }])
    proves(
      `an entry that ${JSON.stringify(pattern)} allows`,
      shop,
      steps,
      asking({ field: 'restarted' }, { field: 'replicas', ...pattern }),
    );
  for (const pattern of [
    { field: 'image' },
    { deployment: 'pay/*' },
    { statefulset: '*' },
    { node: '*' },
    { pod: '*' },
    { container: '*' },
    { to: 4 },
    { to: '1*' },
  ])
    refutes(
      `an entry that ${JSON.stringify(pattern)} does not`,
      shop,
      steps,
      [unasked(WEB, 'replicas', 3)],
      asking({ field: 'replicas', ...pattern }),
    );
  proves(
    'an image that a glob allows',
    shop,
    settle(setImage('web', 'web:2')),
    asking({ field: 'image', container: 'app', to: 'web:*' }),
  );
  refutes(
    'an image from elsewhere',
    shop,
    settle(setImage('web', 'other/web:2')),
    [unasked(WEB, 'image', 'other/web:2', 'app')],
    asking({ field: 'image', to: 'web:*' }),
  );
});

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

describe('settled', () => {
  refutes(
    'a drain with no wait',
    shop,
    [cordon('n1'), drain('n1'), cordon('n3')],
    [does(3, 'settled: not-awaited', WEB, { causedBy: 2 })],
  );
  refutes('a rollout with no wait', shop, [restart('web')], [does(1, 'settled: not-awaited', WEB, { causedBy: 1 })]);
  refutes(
    'a drain that may have moved a pod again',
    shop,
    [...empty('n1'), cordon('n3'), drain('n3')],
    [can(5, 'settled: not-awaited', WEB, { causedBy: 5 })],
  );
  proves('a scale-down with no wait, which starts no pod', shop, [scale('web', 1)]);
  proves('a drain of a node with nothing to move', shop, [cordon('n3'), drain('n3')]);

  const both = [...shop, statefulSet('db', { on: ['n1', 'n2'] })];
  const moving = [cordon('n1'), drain('n1')];
  proves('waits that name all that moves', both, [...moving, wait('web'), wait('statefulset/db')]);
  refutes(
    'a wait for the Deployments only',
    both,
    [...moving, wait('web')],
    [can(3, 'settled: not-awaited', DB, { causedBy: 2 })],
  );
  refutes(
    'a wait for the StatefulSets only',
    both,
    [...moving, wait('statefulset/db')],
    [can(3, 'settled: not-awaited', WEB, { causedBy: 2 })],
  );
  refutes(
    'a pod that nothing awaits and that has no node',
    [nodes(1), web(['n1'], { hostPort: 80 })],
    [scale('web', 2)],
    [
      can(1, 'placement: no-node', WEB, refusedBy({ 'host-port': 1 })),
      does(1, 'settled: not-awaited', WEB, { causedBy: 1 }),
    ],
  );
});
