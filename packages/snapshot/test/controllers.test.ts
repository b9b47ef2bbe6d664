import { describe, expect, it } from 'vitest';
import { findingsOf } from './findings.js';
import {
  api,
  autoscaler,
  barePod,
  budget,
  DB,
  daemonSet,
  deleted,
  empty,
  job,
  newPod,
  node,
  nodes,
  quota,
  resource,
  restart,
  scale,
  sick,
  statefulSet,
  terminating,
  wait,
  web,
} from './support.js';

const db = (on, options = {}) => statefulSet('db', { on, ...options });
const roll = [restart(DB), wait()];

describe('a StatefulSet', () => {
  const strategy = (updateStrategy) => ({ raw: { spec: { updateStrategy } } });

  it.each([
    ['RollingUpdate', []],
    ['Recreate', ['no-ready-pod']],
    ['InPlace', ['unmodelled-field updateStrategy']],
  ])('rolls by the strategy %s', (type, findings) => {
    expect(findingsOf([nodes(2), db(['n1', 'n2'], strategy({ type }))], roll)).toEqual(findings);
  });

  it.each([
    [undefined, []],
    [1, ['sick-pod-blocks']],
    [2, []],
  ])('that is Parallel rolls beside a sick pod, with maxUnavailable %s', (maxUnavailable, findings) => {
    const options = { parallel: true, ...strategy({ rollingUpdate: { maxUnavailable } }) };
    expect(findingsOf([nodes(1), db([sick('n1'), 'n1', 'n1', 'n1'], options)], roll)).toEqual(findings);
  });

  describe.each([
    ['never goes', { dead: true }, ['unmodelled-field deletionTimestamp']],
    ['is about to go', {}, []],
  ])('whose dropped pod %s', (_, n2, findings) => {
    const parts = [node('n1'), node('n2', n2), db(['n1', 'n1', terminating('n2')])];
    it.each([3, 1])('is scaled to %i', (replicas) => {
      expect(findingsOf(parts, [scale(DB, replicas), wait()])).toEqual(findings);
    });
  });

  const old = (node) => ({ node, old: true });
  it.each([
    ['a pod that is not at the current revision', [old('n2'), 'n1'], 2, empty('n1'), true],
    ['an updated pod above it', [old('n2'), 'n1'], 1, empty('n1'), false],
    ['a new ordinal below it', [old('n1'), old('n2')], 3, [scale(DB, 3), wait()], true],
    ['a new ordinal above it', [old('n1'), old('n2')], 2, [scale(DB, 3), wait()], false],
    ['a new ordinal below it, with no rollout held back', ['n1', 'n2'], 3, [scale(DB, 3), wait()], false],
  ])('with a partition makes %s', (_, on, partition, steps, isOpen) => {
    expect(findingsOf([nodes(2), db(on, { partition })], steps)).toEqual(isOpen ? ['unmodelled-field partition'] : []);
  });

  it.each([
    [1, ['quota-exceeded']],
    [2, []],
  ])('needs a ControllerRevision to roll, under a quota of %i', (most, findings) => {
    const count = (amount) => ({ 'count/controllerrevisions.apps': `${amount}` });
    const limit = resource('v1', 'ResourceQuota', 'shop/revisions', {
      spec: { hard: count(most) },
      status: { used: count(1) },
    });
    expect(findingsOf([nodes(2), db(['n1', 'n2']), limit], roll)).toEqual(findings);
  });
});

describe('a Job that a full quota holds back takes what an eviction frees', () => {
  const running = { conditions: [], completionTime: undefined };
  it.each([
    ['with one of its two pods', ['n2'], { parallelism: 2, completions: 2 }, running, true],
    ['with no pod yet', [], { parallelism: 1, completions: 1 }, running, true],
    ['as a work queue', ['n2'], { parallelism: 2, completions: undefined }, running, true],
    ['but not with all of its pods', ['n2'], { parallelism: 1, completions: 2 }, running, false],
    ['nor with one completion left', ['n2'], { parallelism: 2, completions: 2 }, { succeeded: 1 }, false],
    ['nor as a queue that is done', ['n2'], { parallelism: 2, completions: undefined }, { succeeded: 1 }, false],
    ['nor while it is suspended', [], { parallelism: 1, completions: 1, suspend: true }, running, false],
    ['nor if another controller runs it', [], { parallelism: 1, completions: 1, managedBy: 'a.b/c' }, running, false],
    [
      'nor once it has failed',
      [],
      { parallelism: 1, completions: 1 },
      { conditions: [{ type: 'Failed', status: 'True' }] },
      false,
    ],
  ])('%s', (_, on, spec, status, isShort) => {
    const parts = [nodes(2), web(['n1', 'n2']), job('batch', { on, raw: { spec, status } })];
    const findings = findingsOf([...parts, quota('shop', { pods: 2 + on.length })], empty('n1'));
    expect(findings).toEqual(isShort ? ['quota-exceeded'] : []);
  });
});

it.each([
  [{ maxUnavailable: 1 }, [], ['budget-has-no-scale']],
  [{ maxUnavailable: 1 }, ['n2', 'n2'], ['unmodelled-field ownerReferences']],
  [{ minAvailable: 1 }, ['n2', 'n2'], []],
])('a budget of %j over a bare pod, and a Deployment on %j', (bound, on, findings) => {
  const parts = [
    nodes(2),
    web(on),
    barePod('debug', { on: ['n1'] }),
    budget('web', { apps: ['web', 'debug'], ...bound }),
  ];
  expect(findingsOf(parts, empty('n1'), { accept: [deleted('debug')] })).toEqual(findings);
});

it.each([
  [60, ['unmodelled-field tolerations']],
  [undefined, []],
])('a pod that tolerates a NoExecute taint for %s seconds is counted on', (tolerationSeconds, findings) => {
  const tolerations = [{ key: 'retired', operator: 'Exists', effect: 'NoExecute', tolerationSeconds }];
  const retired = node('n3', { taints: ['retired', 'retired:NoExecute'] });
  expect(findingsOf([nodes(2), retired, web(['n1', 'n3'], { podSpec: { tolerations } })], empty('n1'))).toEqual(
    findings,
  );
});

it.each([
  [100, ['unmodelled-field priority']],
  [0, []],
])(
  'a Pending DaemonSet pod of priority %i may preempt once a scale-down leaves it nearly room',
  (priority, findings) => {
    const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['n1'] }] }];
    const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
    const agent = daemonSet('agent', { on: [{ state: 'pending', raw: { spec: { affinity } } }], cpu: 2000, priority });
    const parts = [nodes(1), web(['n1'], { cpu: 1000 }), api(['n1', 'n1'], { cpu: 1500, priority: 100 }), agent];
    expect(findingsOf(parts, [scale('api', 1), wait()])).toEqual(findings);
  },
);

it.each([
  ['web alone, autoscaled', [], ['web'], 1],
  ['web and api', ['api'], [], 1],
  ['web and an autoscaled api', ['api'], ['api'], undefined],
])('the ceiling of a spread over %s', (_, others, scaled, ceiling) => {
  const constraint = {
    maxSkew: 1,
    topologyKey: 'kubernetes.io/hostname',
    labelSelector: { matchLabels: { tier: 'front' } },
  };
  const options = { labels: { tier: 'front' }, podSpec: { topologySpreadConstraints: [constraint] } };
  const parts = [web(['n1'], options), ...others.map(() => api(['n2'], options))];
  const scalers = scaled.map((name) => autoscaler(name, { min: 1, max: 9 }));
  expect(newPod(nodes(3), parts, scalers).spreads[0].ceiling).toBe(ceiling);
});
