import {
  autoscaler,
  barePod,
  budget,
  daemonSet,
  deleted,
  deployment,
  downtime,
  job,
  node,
  nodes,
  quota,
  replicaSet,
  statefulSet,
  volume,
} from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { brief, proposed } from './support.js';

const lone = (options = {}) => deployment('web', { on: ['n1'], ...options });
const DRAIN_N1 = [
  { node: 'n1', field: 'unschedulable', to: true },
  { node: 'n1', field: 'drained', to: true },
];
const PLAIN = ['cordon n1', 'drain n1', 'wait'];
const BY_RESTART = ['cordon n1', 'rollout-restart shop/web', 'wait', 'drain n1', 'wait'];
const bySpare = (count) => [
  'cordon n1',
  `scale shop/web ${count + 1}`,
  'wait',
  'drain n1',
  'wait',
  `scale shop/web ${count}`,
  'wait',
];
const ARGO = { metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/web' } } };

describe('how a workload moves', () => {
  test.for([
    ['pods on two nodes need only the drain', [deployment('web', { on: ['n1', 'n2'] })], {}, PLAIN],
    ['a lone pod elsewhere is left alone', [deployment('web', { on: ['n2'] })], {}, PLAIN],
    ['a lone pod gets a temporary replica', [lone()], {}, bySpare(1)],
    [
      'one whose count an autoscaler owns is restarted',
      [lone({ on: ['n1', 'n2'] }), autoscaler('web', { min: 1, max: 3 })],
      {},
      BY_RESTART,
    ],
    ['so is one that GitOps owns', [lone({ raw: ARGO })], {}, BY_RESTART],
    [
      'a request can allow the restart',
      [lone({ raw: ARGO })],
      { request: { goal: DRAIN_N1, mayAlso: [{ field: 'restarted' }] } },
      BY_RESTART,
    ],
    ['a pod whose downtime the policy allows is evicted', [lone()], { policy: { allowDowntime: ['shop/web'] } }, PLAIN],
    ['accepting downtime does not cause any', [lone()], { acceptDowntime: true }, bySpare(1)],
    [
      'a replica opens a budget with no slack',
      [lone({ on: ['n1', 'n2'] }), budget('web', { minAvailable: 2 })],
      {},
      bySpare(2),
    ],
    [
      'a restart passes a budget that never opens',
      [lone({ on: ['n1', 'n2'] }), budget('web', { maxUnavailable: 0 })],
      {},
      BY_RESTART,
    ],
    [
      'a volume for many nodes is no obstacle',
      [lone({ claim: 'files' }), volume('files', { accessMode: 'ReadWriteMany' })],
      {},
      bySpare(1),
    ],
  ])('%s', ([, parts, options, steps]) => {
    const proposal = proposed([nodes(3), ...parts], DRAIN_N1, options);
    expect(proposal.steps).toEqual(steps);
    expect(proposal.downtime).toEqual([]);
    expect(proposal.restarts).toEqual(steps === BY_RESTART ? ['deployment/shop/web'] : []);
  });

  test('a restart that the request does not allow is a blocker', () => {
    const { blockers } = proposed([nodes(2), lone({ raw: ARGO })], DRAIN_N1, { request: { goal: DRAIN_N1 } });
    expect(blockers[0].lifts[0]).toEqual({
      change: 'request',
      line: 'mayAlso: [{deployment: shop/web, field: restarted}]',
    });
  });

  test('the pace is `floors` only where a budget is not enough, and never for kubectl', () => {
    const paceOf = ({ plan }) => plan.steps.find(({ op }) => op === 'drain').pace;
    const pair = [nodes(2), lone({ on: ['n1', 'n1'] })];
    expect(paceOf(proposed(pair, 'drain n1'))).toBe('floors');
    expect(paceOf(proposed([...pair, budget('web', { minAvailable: 1 })], 'drain n1'))).toBe('budgets');
    expect(paceOf(proposed(pair, 'drain n1', { forKubectl: true }))).toBe('budgets');
  });

  test('a large pod moves before the small ones can take its only node', () => {
    const parts = [
      node('n1', { cpu: 1000 }),
      node('n2', { cpu: 700 }),
      node('n3', { cpu: 400 }),
      deployment('web', { on: ['n1'], cpu: 600 }),
      deployment('api', { on: ['n1'], cpu: 300 }),
    ];
    expect(proposed(parts, 'drain n1', { policy: { allowDowntime: ['*'] } }).steps).toEqual(BY_RESTART);
  });

  test('waits keep to the limit of the policy', () => {
    const { plan } = proposed([nodes(2), lone()], 'drain n1', { policy: { limits: { maxWaitSeconds: 90 } } });
    expect(plan.steps.at(-1)).toEqual({ op: 'wait', timeoutSeconds: 90 });
  });
});

describe('a workload that cannot be moved live', () => {
  const cases = [
    ['recreate', [lone({ recreate: true })]],
    ['one-pod-statefulset', [statefulSet('web', { on: ['n1'] })]],
    ['single-writer', [lone({ claim: 'files' }), volume('files')]],
    ['no-quota', [lone(), quota('q', { pods: 1 })]],
    ['not-managed', [lone()], { managedNamespaces: ['other'] }],
  ];

  test.for(cases)('%s: there is no plan, and the blocker says why', ([obstacle, parts, policy]) => {
    const { result, blockers } = proposed([nodes(2), ...parts], 'drain n1', { policy });
    expect(result).toBe('No plan');
    expect(blockers).toMatchObject([{ reason: 'no-ready-pod', obstacles: [obstacle] }]);
    expect(blockers[0].lifts).toContainEqual({ change: 'accept-downtime', harms: true });
  });

  test.for(cases)('%s: it alone goes down, and gets no second pod', ([obstacle, parts, policy]) => {
    const other = deployment('other/api', { on: ['n1'] });
    const proposal = proposed([nodes(2), other, ...parts], 'drain n1', { policy, acceptDowntime: true });
    expect(proposal.steps).toEqual(bySpare(1).map((step) => step.replace('shop/web', 'other/api')));
    expect(proposal.downtime).toEqual([{ object: expect.stringMatching(/shop\/web$/), obstacles: [obstacle] }]);
    expect(proposal.plan.goal.filter(({ field }) => field === 'downtime')).toHaveLength(1);
  });

  test.for([
    ['critical', [lone({ recreate: true })], { criticalWorkloads: ['shop/web'] }, ['strategy', 'replicas']],
    ['protected', [lone()], { protectedWorkloads: ['shop/web'] }, ['replicas', 'policy']],
    ['a bare ReplicaSet', [replicaSet('web', { on: ['n1'] })], {}, ['replicas', 'policy']],
  ])('no goal can accept the downtime of one that is %s', ([, parts, policy, lifts]) => {
    const { blockers } = proposed([nodes(2), ...parts], 'drain n1', { policy, acceptDowntime: true });
    expect(blockers.map((blocker) => blocker.lifts.map(({ change }) => change))).toEqual([lifts]);
  });

  test('under a request, only the request can accept downtime', () => {
    const parts = [nodes(2), lone({ recreate: true })];
    const refused = proposed(parts, DRAIN_N1, { request: { goal: DRAIN_N1 }, acceptDowntime: true });
    expect(refused.blockers).toHaveLength(1);
    expect(refused.blockers[0].lifts).toContainEqual({
      change: 'request',
      line: 'mayAlso: [{deployment: shop/web, field: downtime}]',
      harms: true,
    });
    const request = { goal: DRAIN_N1, mayAlso: [{ deployment: 'shop/web', field: 'downtime' }] };
    expect(proposed(parts, DRAIN_N1, { request }).plan.goal).toEqual([...DRAIN_N1, downtime('web')]);
  });

  test('a pod that nothing replaces is given up only if the request allows it', () => {
    const parts = [nodes(2), barePod('debug', { on: ['n1'] })];
    expect(proposed(parts, DRAIN_N1, { acceptDowntime: true }).blockers).toMatchObject([{ reason: 'bare-pod' }]);
    const request = { goal: DRAIN_N1, mayAlso: [{ pod: 'shop/*', field: 'deleted' }] };
    expect(proposed(parts, DRAIN_N1, { request }).plan.goal).toEqual([...DRAIN_N1, deleted('debug')]);
  });
});

describe('no plan', () => {
  const pair = (options = {}) => lone({ on: ['n1', 'n2'], ...options });
  const NO_CHANGES = { managedNamespaces: ['other'] };
  const policyLine = (line) => ({ change: 'policy', line });

  // Each row has the lift, and then the same cluster and policy with the lift made.
  test.for([
    [
      [[nodes(2), pair({ apart: [{ by: 'node' }] })]],
      { change: 'node', object: 'deployment/shop/web', add: [{ count: 1, like: 'n2' }] },
      [[nodes(3), pair({ apart: [{ by: 'node' }] })]],
    ],
    [
      [[nodes(3), pair(), budget('web', { minAvailable: 2 })], NO_CHANGES],
      { change: 'replicas', object: 'deployment/shop/web', to: 3 },
      [[nodes(3), pair({ on: ['n1', 'n2', 'n3'] }), budget('web', { minAvailable: 2 })], NO_CHANGES],
    ],
    [
      [[nodes(3), statefulSet('db', { on: ['n1', 'n2'] }), budget('db', { maxUnavailable: 0 })]],
      { change: 'budget', object: 'budget/shop/db', line: 'maxUnavailable: 1' },
      [[nodes(3), statefulSet('db', { on: ['n1', 'n2'] }), budget('db', { maxUnavailable: 1 })]],
    ],
    [
      [[nodes(3), statefulSet('db', { on: ['n1', 'n2'], volumes: 'anywhere' }), budget('db', { minAvailable: 2 })]],
      { change: 'budget', object: 'budget/shop/db', line: 'minAvailable: 1' },
      [[nodes(3), statefulSet('db', { on: ['n1', 'n2'], volumes: 'anywhere' }), budget('db', { minAvailable: 1 })]],
    ],
    [
      [[nodes(3), pair(), quota('q', { pods: 1 })]],
      { change: 'quota', object: 'quota/shop/q', resource: 'pods', to: 2 },
      [[nodes(3), pair(), quota('q', { pods: 2 })]],
    ],
    [
      [[nodes(2), lone({ maxUnavailable: 1, raw: ARGO })]],
      policyLine('assume: {gitopsPaused: [shop/web]}'),
      [[nodes(2), lone({ maxUnavailable: 1, raw: ARGO })], { assume: { gitopsPaused: ['shop/web'] } }],
    ],
    [
      [[nodes(2), lone({ maxUnavailable: 1 })], { limits: { maxReplicas: 1 } }],
      policyLine('limits: {maxReplicas: 2}'),
      [[nodes(2), lone({ maxUnavailable: 1 })], { limits: { maxReplicas: 2 } }],
    ],
    [
      [[nodes(3), pair()], { limits: { minSchedulableNodes: 3 } }],
      policyLine('limits: {minSchedulableNodes: 2}'),
      [[nodes(3), pair()], { limits: { minSchedulableNodes: 2 } }],
    ],
    [
      [[nodes(3), pair()], { limits: { maxUnschedulableNodes: 0 } }],
      policyLine('limits: {maxUnschedulableNodes: 1}'),
      [[nodes(3), pair()], { limits: { maxUnschedulableNodes: 1 } }],
    ],
  ])('a lift leads to a plan: %$', ([[parts, policy], lift, [liftedParts, liftedPolicy]]) => {
    const { result, blockers } = proposed(parts, 'drain n1', { policy });
    expect(result).toBe('No plan');
    expect(blockers.flatMap(({ lifts }) => lifts)).toContainEqual(lift);
    expect(proposed(liftedParts, 'drain n1', { policy: liftedPolicy }).result).toBe('Proved');
  });

  test('each blocker is listed, and no workload that can move', () => {
    const parts = [nodes(2), lone(), statefulSet('db', { on: ['n1'] }), job('report', { on: ['n1'], backoffLimit: 0 })];
    const { blockers } = proposed(parts, 'drain n1');
    expect(blockers.map(({ object }) => object)).toEqual(['statefulset/shop/db', 'pod/shop/report-0']);
    expect(blockers[1].lifts).toMatchObject([{ change: 'job-ends', object: 'job/shop/report' }, { harms: true }]);
  });

  test('more replicas are no lift where the goal sets the count', () => {
    const parts = [nodes(3), pair({ on: ['n1', 'n2', 'n3'] }), budget('web', { minAvailable: 2 })];
    const { blockers } = proposed(parts, [{ deployment: 'shop/web', field: 'replicas', to: 1 }]);
    expect(blockers.map(({ lifts }) => lifts)).toEqual([
      [{ change: 'budget', object: 'budget/shop/web', line: 'minAvailable: 1' }],
    ]);
  });

  test('it is Unknown when only the model is lacking', () => {
    const parts = [nodes(2), barePod('pg', { on: ['n1'], owner: { apiVersion: 'db.example/v1', kind: 'Postgres' } })];
    expect(proposed(parts, 'drain n1')).toMatchObject({
      result: 'Unknown',
      blockers: [{ trigger: 'unknown-owner', lifts: [policyLine('assume: {recreated: [Postgres]}')] }],
    });
    expect(proposed([...parts, statefulSet('db', { on: ['n1'] })], 'drain n1').result).toBe('No plan');
  });

  test('a goal that names no object of the cluster is a blocker', () => {
    const { blockers } = proposed([nodes(2), pair()], [{ node: 'n9', field: 'drained', to: true }]);
    expect(blockers).toMatchObject([{ reason: 'missing-object', object: 'node/n9' }]);
  });

  test('it names the nodes that can go, when room is short for the rest', () => {
    const parts = [
      nodes(3, { cpu: 1000 }),
      pair({ on: ['n1', 'n2', 'n3'], cpu: 400 }),
      job('big', { on: ['n3'], cpu: 600 }),
    ];
    expect(proposed(parts, 'retire n1 n2').provableNodes).toBeUndefined();
    const local = [
      nodes(3),
      pair(),
      statefulSet('db', { on: ['n2', 'n3', 'n3'], volumes: 'node' }),
      budget('db', { maxUnavailable: 1 }),
    ];
    const { result, provableNodes } = proposed(local, 'upgrade');
    expect(result).toBe('No plan');
    expect(provableNodes).toEqual(['n1', 'n2']);
    expect(proposed(local, 'upgrade n1 n2').result).toBe('Proved');
  });
});

describe('many nodes', () => {
  const visit = (name) => [`cordon ${name}`, `drain ${name}`, 'wait', `maintain ${name}`, `uncordon ${name}`];
  const mostCordoned = (steps) => {
    let count = 0;
    return Math.max(...steps.map((step) => (count += Number(/^cordon/.test(step)) - Number(/^uncordon/.test(step)))));
  };

  test('retire cordons the whole pool first, so no pod lands on it', () => {
    expect(proposed([nodes(3), lone()], 'retire n1 n2').steps).toEqual([
      ...['cordon n1', 'cordon n2', 'scale shop/web 2', 'wait'],
      ...['drain n1', 'wait', 'scale shop/web 1', 'wait', 'drain n2', 'wait'],
    ]);
  });

  test('upgrade goes node by node and zone by zone, and its goal says so', () => {
    const zoned = ['a', 'b', 'a'].map((zone, index) => node(`n${index + 1}`, { zone }));
    const { steps, plan } = proposed([zoned, lone({ on: ['n1', 'n2'] })], 'upgrade');
    expect(steps).toEqual(['n1', 'n3', 'n2'].flatMap(visit));
    expect(plan.goal.filter(({ field }) => field === 'maintained')).toHaveLength(3);
  });

  test('a node to maintain is drained, if the request allows that', () => {
    const [parts, goal] = [[nodes(2), lone({ on: ['n1', 'n2'] })], [{ node: 'n1', field: 'maintained', to: true }]];
    expect(proposed(parts, goal).steps).toEqual(visit('n1'));
    expect(proposed(parts, goal, { request: { goal } }).blockers).toMatchObject([
      { lifts: [{ change: 'request', line: 'mayAlso: [{node: n1, field: drained}]' }] },
    ]);
  });

  test('a node that was cordoned stays so', () => {
    const parts = [node('n1', { cordoned: true }), node('n2'), lone({ on: ['n1', 'n2'] })];
    expect(proposed(parts, 'upgrade n1').steps).toEqual(['drain n1', 'wait', 'maintain n1']);
  });

  test('a lone pod waits for the second wave, and so moves once', () => {
    const { steps } = proposed([nodes(4), lone()], 'upgrade');
    expect(steps.filter((step) => /restart|scale/.test(step))).toEqual(['rollout-restart shop/web']);
    expect(mostCordoned(steps)).toBe(2);
  });

  test('where the policy allows no wave, it gets a replica for one node at a time', () => {
    const { steps } = proposed([nodes(4), lone()], 'upgrade', { policy: { limits: { maxUnschedulableNodes: 1 } } });
    expect(steps.filter((step) => /restart|scale|drain/.test(step))).toEqual(
      ['n1', 'n2', 'n3', 'n4'].flatMap((name) => ['scale shop/web 2', `drain ${name}`, 'scale shop/web 1']),
    );
  });

  test.for([
    ['each replica lives for one node, however many workloads need one', 4, 12, 4],
    ['but they are kept where a plan could not hold the steps', 150, 140, 1],
  ])('%s', ([, nodeCount, workloads, scaleUps]) => {
    const lonePods = Array.from({ length: workloads }, (_, index) => deployment(`w${index}`, { on: ['n1'], cpu: 1 }));
    const parts = [nodes(nodeCount, { pods: 500, memory: 65_536 }), lonePods];
    const { steps } = proposed(parts, 'upgrade', { policy: { limits: { maxUnschedulableNodes: 1 } } });
    expect(steps.filter((step) => step === 'scale shop/w0 2')).toHaveLength(scaleUps);
  });

  test('a pod that fits nowhere else waits for its node', () => {
    const parts = [nodes(2), statefulSet('db', { on: ['n1', 'n2'], volumes: 'node' })];
    expect(proposed(parts, 'upgrade n1').steps).toEqual([
      'cordon n1',
      'drain n1',
      'maintain n1',
      'uncordon n1',
      'wait',
    ]);
  });

  const zones = ['a', 'b'].map((zone) => [1, 2, 3, 4, 5, 6].map((index) => `${zone}${index}`));
  const fullZones = (cpu) =>
    zones.flatMap((names) => [
      names.map((name) => node(name, { zone: name[0], cpu: 1000 })),
      deployment(`web-${names[0]}`, { on: names.flatMap((name) => [name, name]), cpu }),
      statefulSet(`db-${names[0]}`, { on: names, cpu: 300, volumes: 'zone' }),
      budget(`db-${names[0]}`, { maxUnavailable: 1 }),
    ]);

  test('full zones are upgraded with a spare node each', () => {
    const { steps } = proposed(fullZones(200), 'upgrade');
    expect(steps.filter((step) => /^drain/.test(step)).slice(0, 3)).toEqual(['drain a1', 'drain b1', 'drain a2']);
    expect(steps.indexOf('uncordon b1')).toBe(steps.indexOf('drain b2') - 1);
  });

  test('beside a spare node, the pods of the second half go only to nodes that are done, and need no replica', () => {
    const lonePods = zones.flat().map((name) => deployment(`lone-${name}`, { on: [name], cpu: 10 }));
    const { steps } = proposed([...fullZones(100), lonePods], 'upgrade');
    expect(steps.filter((step) => step.startsWith('scale'))).toEqual([]);
    const restart = 'rollout-restart shop/lone-a4';
    expect(steps.filter((step) => step === restart)).toHaveLength(1);
    expect(steps.findLastIndex((step) => step.startsWith('cordon'))).toBeLessThan(steps.indexOf(restart));
  });
});

describe('changes to workloads', () => {
  const image = { deployment: 'shop/web', field: 'image', container: 'app', to: 'web:2' };
  const replicas = (to) => ({ deployment: 'shop/web', field: 'replicas', to });

  test('it grows before it rolls, and the rollback undoes both', () => {
    const { steps, plan } = proposed([nodes(2), lone()], [image, replicas(3)]);
    expect(steps).toEqual(['scale shop/web 3', 'wait', 'set-image shop/web web:2', 'wait']);
    expect(brief(plan.rollback)).toEqual([
      'set-image shop/web registry.example/web:1',
      'wait',
      'scale shop/web 1',
      'wait',
    ]);
  });

  test('a rollout after the cordon moves the pods too', () => {
    const { steps } = proposed([nodes(2), lone()], [...DRAIN_N1, image]);
    expect(steps).toEqual(['cordon n1', 'set-image shop/web web:2', 'wait', 'drain n1', 'wait']);
  });

  test('a rollback that cannot be proved is left out, or blocks the plan if the policy needs one', () => {
    const parts = [nodes(2), lone({ maxUnavailable: 1 })];
    const { steps, plan } = proposed(parts, [image]);
    expect(steps).toEqual(['scale shop/web 2', 'wait', 'set-image shop/web web:2', 'wait', 'scale shop/web 1', 'wait']);
    expect(plan.rollback).toBeUndefined();
    expect(proposed(parts, [image], { policy: { limits: { requireRollback: true } } }).result).toBe('No plan');
  });

  test('a Recreate rollout needs downtime, and no count of replicas lifts that', () => {
    const parts = [nodes(2), lone({ on: ['n1', 'n2'], recreate: true })];
    expect(proposed(parts, [image]).blockers[0].lifts.map(({ change }) => change)).toEqual([
      'strategy',
      'accept-downtime',
      'policy',
    ]);
    expect(proposed(parts, [image], { acceptDowntime: true }).steps).toEqual(['set-image shop/web web:2', 'wait']);
  });

  test('a goal that already holds needs nothing', () => {
    expect(proposed([nodes(2), lone()], [replicas(1)]).steps).toEqual(['wait']);
  });
});

describe('what a dump shows', () => {
  const CLUSTER = { apiVersion: 'db.example/v1', kind: 'Cluster' };
  const role = (name, node) => ({ node, raw: { metadata: { labels: { role: name } } } });
  const database = [
    barePod('pg', { on: [role('primary', 'n1'), role('standby', 'n2')], owner: CLUSTER }),
    budget('primary', {
      minAvailable: 1,
      apps: ['pg'],
      selects: { role: 'primary' },
    }),
  ];
  const operated = { policy: { assume: { recreated: ['Cluster'], handover: ['shop/primary'] } } };

  test.for(['retire n1 n2', 'upgrade n1 n2', 'upgrade'])('%s keeps a standby on an open node', (goal) => {
    expect(proposed([nodes(3), ...database], goal, operated).result).toBe('Proved');
  });

  test('nothing waits for a pod that is made for its node while that node is cordoned', () => {
    const managers = ['n1', 'n2'].map((name) =>
      barePod(`manager-${name}`, { on: [name], owner: CLUSTER, labels: { node: name } }),
    );
    const { steps } = proposed([nodes(2), managers], 'upgrade n1', { policy: { assume: { recreated: ['Cluster'] } } });
    expect(steps).toEqual(['cordon n1', 'drain n1', 'maintain n1', 'uncordon n1', 'wait']);
  });

  test('a rollout with no room for its new pod takes one replica away, and puts it back', () => {
    const proxy = lone({ on: ['n1', 'n2', 'n3'], apart: [{ by: 'node' }] });
    const restarted = [{ deployment: 'shop/web', field: 'restarted', to: true }];
    expect(proposed([nodes(3), proxy], restarted).steps).toEqual([
      ...['scale shop/web 2', 'wait', 'rollout-restart shop/web', 'wait', 'scale shop/web 3', 'wait'],
    ]);
    expect(proposed([nodes(3), proxy], restarted, { policy: { minReady: { 'shop/web': 3 } } }).result).toBe('No plan');
  });

  test('`minReady` is kept by the pace, or else by a temporary replica, or is the blocker', () => {
    const keeping = (floor) => ({ policy: { minReady: { 'shop/*': floor } } });
    const three = [nodes(3), lone({ on: ['n1', 'n1', 'n2'] })];
    expect(proposed(three, 'drain n1', keeping('majority')).plan.steps[1]).toMatchObject({ pace: 'floors' });
    expect(proposed(three, 'drain n1', keeping(3)).steps).toEqual(bySpare(3));
    const db = [nodes(3), statefulSet('db', { on: ['n1', 'n2'], volumes: 'anywhere' })];
    expect(proposed(db, 'drain n1', { ...keeping(2), acceptDowntime: true }).blockers).toMatchObject([
      { reason: 'below-min-ready', needed: 2, lifts: [{ change: 'replicas', to: 3 }] },
    ]);
  });

  test('a crash-looping pod gets no restart and no replica to wait for', () => {
    const crashing = (node) => ({ node, state: 'crashing' });
    expect(proposed([nodes(2), lone({ on: [crashing('n1')] })], 'drain n1').steps).toEqual(PLAIN);
    const { steps = [] } = proposed([nodes(3), lone({ on: ['n1', crashing('n2')] })], 'upgrade');
    expect(steps).not.toContain('rollout-restart shop/web');
  });

  test('a wait is twice as long as its pods need', () => {
    const slow = lone({ on: ['n1', 'n2'], raw: { spec: { minReadySeconds: 900 } } });
    const { plan } = proposed([nodes(3), slow], [{ deployment: 'shop/web', field: 'restarted', to: true }]);
    expect(plan.steps.at(-1).timeoutSeconds).toBeGreaterThanOrEqual(1800);
  });

  test('more replicas are not advised for a budget on the leader, nor is a budget that keeps no pod', () => {
    const leader = [
      statefulSet('vault', { on: [role('leader', 'n1'), 'n2', 'n3'] }),
      budget('leader', {
        minAvailable: 1,
        apps: ['vault'],
        selects: { role: 'leader' },
      }),
    ];
    expect(proposed([nodes(4), ...leader], 'drain n1').blockers[0].lifts).toEqual([
      { change: 'policy', line: 'assume: {handover: [shop/leader]}' },
    ]);
  });
});

describe('emptyDir data', () => {
  const deletesData = ({ plan }) => plan.steps.some((step) => step.deleteEmptyDirData);

  test('each pod that loses some is named, whether a drain or a restart stops it', () => {
    const parts = [
      nodes(2),
      lone({ emptyDir: 'keys', raw: ARGO }),
      statefulSet('db', { on: ['n1', 'n2'], emptyDir: 'cache' }),
      daemonSet('logs', { on: ['n1', 'n2'], emptyDir: 'buffer' }),
    ];
    const proposal = proposed(parts, 'drain n1', { acceptDataLoss: true });
    expect(proposal.dataLoss).toEqual([
      { pod: 'shop/db-0', volumes: ['cache'] },
      { pod: expect.stringMatching(/^shop\/web-/), volumes: ['keys'] },
    ]);
    expect(deletesData(proposal)).toBe(true);
  });

  test('the scale-down after a temporary replica can take any pod', () => {
    const parts = [nodes(3), lone({ on: ['n1', 'n2'], emptyDir: 'keys' }), budget('web', { minAvailable: 2 })];
    expect(proposed(parts, 'drain n1', { acceptDataLoss: true }).dataLoss).toHaveLength(2);
  });

  const KEYS = { deployment: 'shop/web', field: 'dataLoss', to: true };
  const holders = [
    ['a drain', [nodes(2), lone({ on: ['n1', 'n2'], emptyDir: 'keys' })]],
    ['a restart', [nodes(2), lone({ emptyDir: 'keys', raw: ARGO })]],
  ];

  test.for(holders)('there is no plan that loses it by %s with nobody asked', ([, parts]) => {
    expect(proposed(parts, DRAIN_N1, { acceptDowntime: true }).blockers).toEqual([
      expect.objectContaining({
        reason: 'empty-dir',
        object: 'deployment/shop/web',
        lifts: [
          { change: 'policy', line: 'scratchVolumes: [shop/web/keys]', harms: true },
          { change: 'accept-data-loss', harms: true },
          { change: 'policy', line: 'allowDataLoss: [shop/web]', harms: true },
        ],
      }),
    ]);
  });

  test.for(holders)('the option, the goal, the policy or a request can accept its loss by %s', ([, parts]) => {
    expect(proposed(parts, DRAIN_N1, { acceptDataLoss: true }).plan.goal).toContainEqual(KEYS);
    expect(proposed(parts, [...DRAIN_N1, KEYS]).dataLoss).toHaveLength(1);
    expect(proposed(parts, DRAIN_N1, { policy: { allowDataLoss: ['shop/*'] } }).dataLoss).toHaveLength(1);
    const request = { goal: DRAIN_N1, mayAlso: [{ field: 'restarted' }] };
    expect(proposed(parts, DRAIN_N1, { request, acceptDataLoss: true }).result).toBe('No plan');
    request.mayAlso.push({ field: 'dataLoss' });
    expect(proposed(parts, DRAIN_N1, { request }).plan.goal).toContainEqual(KEYS);
  });

  test('a rollout that the goal asks for needs no more leave', () => {
    const restarted = [{ deployment: 'shop/web', field: 'restarted', to: true }];
    expect(proposed([nodes(2), lone({ emptyDir: 'keys' })], restarted).dataLoss).toHaveLength(1);
  });

  test('scratch data is no loss', () => {
    const proposal = proposed([nodes(2), lone({ on: ['n1', 'n2'], emptyDir: 'istio-envoy' })], 'drain n1');
    expect([proposal.dataLoss, deletesData(proposal)]).toEqual([[], false]);
  });
});

test('pods that return to the drained node are one blocker', () => {
  const agent = deployment('web', { on: ['n1', 'n2'], podSpec: { tolerations: [{ operator: 'Exists' }] } });
  expect(proposed([nodes(3), agent], DRAIN_N1).blockers.map(({ reason }) => reason)).toEqual(['pod-returns']);
});
