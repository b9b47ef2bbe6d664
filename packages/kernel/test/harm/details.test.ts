// What a verdict says of each harm, and where it says nothing.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  barePod,
  budget,
  cordon,
  crashing,
  daemonSet,
  deleted,
  deployment,
  drain,
  empty,
  harmsOf,
  job,
  maintain,
  node,
  nodes,
  proves,
  refuses,
  resize,
  roll,
  setImage,
  sick,
  three,
  two,
  uncordon,
  upgrade,
  verdictOf,
  volume,
  WEB,
  wait,
  web,
} from './support.js';

const marked = { node: 'n1', raw: { metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } } } };
const disk = (options = {}) => [web(['n1'], { claim: 'files', ...options }), volume('files', { node: 'n1' })];
const twoWriters = { kind: 'two-writers', object: WEB, related: ['files'] };
const EXPORT = { kind: 'job-interrupted', object: 'job/shop/export' };

it.each([
  [
    'the retries that a Job has left',
    [job('export', { on: ['n1', 'n1'], backoffLimit: 3 })],
    empty('n1'),
    [{ ...EXPORT, count: 1 }],
  ],
  [
    'its deadline',
    [job('export', { on: ['n1'], backoffLimit: 3, raw: { spec: { activeDeadlineSeconds: 60 } } })],
    empty('n1'),
    [{ ...EXPORT, count: 2, related: ['activeDeadlineSeconds'] }],
  ],
  [
    'the pod that crashes',
    [web([{ ...crashing('n1'), raw: { metadata: { name: 'web-bad' } } }, 'n1', 'n2'])],
    empty('n1'),
    [{ kind: 'crash-loop', object: WEB, related: ['pod/shop/web-bad'] }],
  ],
  ['one marked pod among others', [web([marked, 'n1', 'n2'])], empty('n1'), [{ kind: 'do-not-disrupt', object: WEB }]],
  ['a marked pod that a rollout deletes', [web([marked, 'n2'])], roll, [{ kind: 'do-not-disrupt', object: WEB }]],
  ['a second writer that a scale adds', disk(), resize(2), [twoWriters]],
  ['no second writer for a first pod', [...disk({ on: [] }), api(['n2'])], resize(1), []],
  ['none for a rollout of no pod', [...disk({ on: [] }), api(['n2'])], roll, []],
  ['no slow stop for a scale-up', [web(two, { podSpec: { terminationGracePeriodSeconds: 900 } })], resize(3), []],
  ['none within the wait', [web(two, { podSpec: { terminationGracePeriodSeconds: 600 } })], roll, []],
])('names %s', (_, parts, steps, harms) => expect(harmsOf([nodes(3), ...parts], steps)).toEqual(harms));

it('names no second writer for a rollout with no surge', () =>
  expect(harmsOf([nodes(3), disk({ maxSurge: 0, maxUnavailable: 1 })], roll, ANY_DOWNTIME)).toEqual([
    { kind: 'downtime', object: WEB, acceptedBy: 'policy' },
  ]));

it('names a count of zero that the policy allows', () =>
  expect(harmsOf([nodes(2), web(two)], resize(0), { policy: { allowScaleToZero: ['*'] } })).toEqual([
    { kind: 'scaled-to-zero', object: WEB, acceptedBy: 'policy' },
  ]));

describe('a pod that tolerates the cordon', () => {
  const returns = (...names) => ({
    kind: 'returns',
    object: WEB,
    acceptedBy: 'policy',
    related: names.map((name) => `node/${name}`),
  });
  const returnsOf = (steps, on = two) =>
    harmsOf([nodes(3), web(on, { tolerates: ['*'] }), api(two)], steps, ANY_DOWNTIME).filter(
      ({ kind }) => kind === 'returns',
    );

  it('can return to its node', () => expect(returnsOf(upgrade(['n1']))).toEqual([returns('n1')]));
  it('can land on one that was drained before', () =>
    expect(returnsOf([...empty('n3'), ...upgrade(['n1'])])).toEqual([returns('n1', 'n3')]));
  it('can be there at its maintenance', () =>
    expect(returnsOf([...empty('n3'), ...upgrade(['n1']), maintain('n3'), uncordon('n3')])).toEqual([
      returns('n1', 'n3'),
    ]));
  it('is not named for a node that is open again', () =>
    expect(returnsOf([...upgrade(['n3']), ...upgrade(['n1'])])).toEqual([returns('n1')]));
  it('is not named while it stays where it is', () => expect(returnsOf(empty('n3'))).toEqual([]));
});

describe('a crash loop', () => {
  const parts = (on) => [nodes(3), web(on)];
  refuses('a restart', parts(['n1', crashing('n2')]), roll, 'crash-loop');
  proves('a new image', parts(['n1', crashing('n2')]), [setImage('web', 'web:2'), wait()]);
  refuses('more pods where none is ready', parts([crashing('n2')]), resize(2), 'crash-loop');
});

describe('maintenance', () => {
  const steps = [...empty('n1'), maintain('n1'), uncordon('n1')];
  const agents = (on) => [nodes(3), daemonSet('agent', { on }), budget('agent', { minAvailable: 2 })];

  refuses("of a DaemonSet's pod that a budget needs", agents(['n1', sick('n2'), 'n3']), steps, 'below-minimum');
  proves('of one that is not ready', agents([sick('n1'), 'n2', 'n3']), steps);
});

describe('a node that is being removed', () => {
  const old = node('old', { deleting: true, cordoned: true });
  const tight = [node('n1'), node('n2'), old, api(['n1', 'n2'], { cpu: 1500 })];
  const large = { on: ['old'], cpu: 2000 };

  it('takes only its own pods from the bound', () => {
    const { workloads } = verdictOf([nodes(4), old, web([...three, 'old'])], empty('n1'));
    expect(workloads).toMatchObject([{ readyBefore: 4, lowestReady: 2 }]);
  });
  refuses('room that its pods can take first', [tight, deployment('large', large)], empty('n1'), 'no-room');
  proves('with a bare pod, which nothing replaces', [tight, barePod('large', large)], empty('n1'));
  proves(
    "with a DaemonSet's",
    [tight, daemonSet('large', { ...large, nodeSelector: { 'kubernetes.io/hostname': 'old' } })],
    empty('n1'),
  );
  it('is not blamed for a workload that has no pod there', () => {
    const [failure] = verdictOf([nodes(2), old, web(['n1']), api(['old', 'n2'])], empty('n1')).failures;
    expect(failure).toEqual({ rule: 'never-zero', reason: 'no-ready-pod', step: 2, object: WEB, certain: true });
  });
});

describe('placeholder pods', () => {
  const SPARE = 'deployment/shop/spare';
  const spare = deployment('spare', { on: ['n2', 'n3'], cpu: 2000, priority: -1 });
  const options = { policy: { allowDowntime: ['shop/spare', 'shop/api'] } };
  const full = (...more) => [nodes(3), web(three, { cpu: 1500 }), spare, ...more];

  it('can all be down from the first step, beside the bounds and harm of the others', () => {
    const { workloads, harms } = verdictOf(full(api(['n1'], { priority: 5 })), empty('n1'), options);
    expect(workloads.map(({ object }) => object)).toEqual(['deployment/shop/api', WEB, SPARE]);
    expect(workloads.at(-1)).toEqual({
      object: SPARE,
      readyBefore: 2,
      lowestReady: 0,
      floor: 0,
      timeline: [{ step: 1, ready: 0 }],
      losesData: [],
    });
    expect(harms.map(({ kind, object }) => `${kind} ${object}`)).toEqual([
      'downtime deployment/shop/api',
      `preempted ${SPARE}`,
    ]);
  });
  it('are not named where their room is too little', () => {
    const parts = [nodes(3), web(three, { cpu: 3000 }), { ...spare, cpu: 500 }];
    expect(verdictOf(parts, empty('n1'), options).harms).toBeUndefined();
  });
  refuses('that the plan changes', full(), [...empty('n1'), ...resize(3, 'spare')], 'preempts', options);
  refuses('with a minReady', full(), empty('n1'), 'preempts', {
    policy: { ...options.policy, minReady: { 'shop/spare': 1 } },
  });
  refuses(
    'with data',
    [nodes(3), web(three, { cpu: 1500 }), { ...spare, emptyDir: 'files' }],
    empty('n1'),
    'preempts',
    options,
  );

  // Above 100 nodes the scheduler looks at a sample, which may hold only pods of a middle priority.
  const crowded = (count) => [
    nodes(3),
    nodes(count)
      .slice(3)
      .map((one) => ({ ...one, cpu: 10 })),
    web(three, { cpu: 1500, priority: 10 }),
    api(['n2'], { cpu: 10 }),
    spare,
  ];
  const only = { policy: { allowDowntime: ['shop/spare'] } };
  proves('among 100 nodes', crowded(100), empty('n1'), only);
  refuses('among 101', crowded(101), empty('n1'), 'preempts', only);
});

describe('a budget that another drain has spent', () => {
  const parts = [nodes(4), web(three), barePod('debug', { on: ['n2'] }), budget('web', { minAvailable: 2 })];
  const steps = [cordon('n1'), cordon('n2'), drain(['n1', 'n2'], 'budgets'), wait()];
  it('holds for two nodes in one step', () => {
    const { result, workloads } = verdictOf(parts, steps, { accept: [deleted('debug')] });
    expect({ result, workloads }).toMatchObject({ result: 'Proved', workloads: [{ lowestReady: 2, floor: 2 }] });
  });
});
