import { describe, expect, it } from 'vitest';
import {
  check,
  checkSteps,
  compareText,
  digestOf,
  matchesGlob,
  matchesNode,
  mayHaveDowntime,
  parseSnapshot,
  policySchema,
  unmetGoals,
  verdictSchema,
  withDigest,
} from '../src/index.js';
import {
  api,
  barePod,
  can,
  cordon,
  daemonSet,
  deleted,
  deployment,
  does,
  downtime,
  empty,
  node,
  nodes,
  OPERATOR,
  plan,
  read,
  restart,
  scale,
  sick,
  timelinesOf,
  uncordon,
  verdictOf,
  WEB,
  wait,
  web,
} from './support.js';

const shop = [nodes(3), web(['n1', 'n2'])];
const inputOf = (parts, steps, fields = {}) => ({
  snapshot: read(parts).snapshot,
  plan: plan(read(parts).objects, steps, fields),
});

describe('check', () => {
  it('gives a verdict in the published form', () => {
    const verdict = verdictOf([nodes(1), web(['n1']), barePod('pg', { on: ['n1'], owner: OPERATOR })], empty('n1'));
    expect(verdictSchema.parse(verdict)).toEqual(verdict);
    expect(verdict.absentKinds).toEqual([
      'PodDisruptionBudget',
      'ResourceQuota',
      'LimitRange',
      'HorizontalPodAutoscaler',
    ]);
  });

  it('names what it judged', () => {
    const input = inputOf(shop, [cordon('n1')]);
    const request = { goal: input.plan.goal };
    const digests = {
      snapshot: input.snapshot.digest,
      plan: digestOf(input.plan),
      policy: digestOf(policySchema.parse({})),
    };
    expect(check(input).digests).toStrictEqual(digests);
    expect(check({ ...input, request }).digests).toEqual({
      ...digests,
      request: digestOf({ ...request, mayAlso: [] }),
    });
    const mayAlso = [{ field: 'drained' }];
    expect(check({ ...input, request: { ...request, mayAlso } }).digests.request).toBe(
      digestOf({ ...request, mayAlso }),
    );
  });

  it('hashes canonical JSON', () => {
    // The SHA-256 of the text {"a":1,"b":2}.
    expect(digestOf({ b: 2, a: 1 })).toBe('sha256:43258cff783fe7036d8a43033f830adfc60ec037382473548ac742b888292777');
  });

  it('throws for a step or a policy that it does not understand', () => {
    const input = inputOf(shop, [cordon('n1')]);
    expect(() => check({ ...input, plan: { ...input.plan, steps: [{ op: 'delete', node: 'n1' }] } })).toThrow(/op/);
    expect(() => check({ ...input, policy: { critical: ['*'] } })).toThrow(/critical/);
  });

  it('throws for a snapshot that points to nothing', () => {
    const input = inputOf(shop, [cordon('n1')]);
    expect(() => check({ ...input, snapshot: { ...input.snapshot, shapes: [] } })).toThrow(
      'the snapshot points to a missing entry',
    );
    expect(() =>
      check({ ...input, plan: inputOf(shop, empty('n1')).plan, snapshot: { ...input.snapshot, pools: [] } }),
    ).toThrow(RangeError);
  });

  it('lists findings by step, with those of the whole plan and then the rollback last', () => {
    const { failures } = verdictOf(shop, [wait('z'), wait('a')], { goal: [downtime('b')], rollback: [wait('c')] });
    expect(failures.map(({ object }) => object.at(-1))).toEqual(['z', 'a', 'b', 'c']);
  });

  it('refuses a stored snapshot that was edited', () => {
    const stored = JSON.parse(JSON.stringify(read(shop).snapshot));
    expect(parseSnapshot(stored)).toEqual(read(shop).snapshot);
    stored.nodes[0].unschedulable = true;
    expect(() => parseSnapshot(stored)).toThrow('changed after it was made');
  });

  it('refuses a snapshot whose pods lack an amount, though its digest is right', () => {
    const input = inputOf(shop, empty('n1'));
    const { digest, ...content } = input.snapshot;
    const shapes = content.shapes.map((shape) => ({ ...shape, requests: shape.requests.slice(0, -1) }));
    const snapshot = withDigest({ ...content, shapes });
    expect(() => parseSnapshot(snapshot)).toThrow('one amount for each resource');
    expect(() => check({ ...input, snapshot })).toThrow(RangeError);
  });
});

describe('checkSteps', () => {
  const cordoned = [node('n1', { cordoned: true }), node('n2'), web(['n1', 'n2'])];
  const steps = [...empty('n1'), uncordon('n1'), ...empty('n2'), scale('web', 3)];
  const input = inputOf(cordoned, steps, { goal: [], rollback: [restart('api')] });

  it('judges a window, and neither the goal nor the rollback', () => {
    const verdict = checkSteps(input, 1, 4);
    expect(verdict.result).toBe('Proved');
    expect(timelinesOf(verdict)).toEqual({ [WEB]: { 2: 1, 4: 2 } });
  });

  it('numbers steps as the plan does', () => {
    expect(checkSteps(input, 1, 7).failures).toEqual([can(6, 'never-zero: no-ready-pod', WEB)]);
  });

  it('asks for a wait only at the end of the plan', () => {
    const unsettled = [does(8, 'settled: not-awaited', WEB, { causedBy: 8 })];
    expect(checkSteps(input, 1, 2).failures).toEqual([]);
    expect(checkSteps(input, 7, 8).failures).toEqual(unsettled);
    expect(checkSteps(input, 7).failures).toEqual(unsettled);
  });

  it('applies the policy', () => {
    expect(checkSteps({ ...input, policy: { managedNodes: [] } }, 1, 2).failures).toEqual([
      does(2, 'scope: node-not-managed', 'node/n1'),
    ]);
  });
});

describe('unmetGoals', () => {
  const parts = [
    nodes(2),
    node('full', { cordoned: true }),
    node('bare', { cordoned: true }),
    web(['n1', 'full']),
    api(['n1', sick('n1')]),
    deployment('held', { on: [{ node: 'n1', old: true }], paused: true }),
    daemonSet('logs', { on: ['bare', 'n2'] }),
    barePod('debug', { on: ['n1'] }),
  ];
  const of = (name, field, to, container = undefined) => ({ deployment: `shop/${name}`, field, to, container });
  it.each([
    { node: 'bare', field: 'unschedulable', to: true },
    { node: 'n1', field: 'unschedulable', to: false },
    { node: 'bare', field: 'drained', to: true },
    { node: 'n2', field: 'drained', to: true },
    of('web', 'replicas', 2),
    of('web', 'image', 'registry.example/web:1', 'app'),
    downtime('gone'),
    deleted('gone'),
    deleted('pay/debug'),
  ])('finds %j met', (entry) => {
    expect(unmetGoals(read(parts).snapshot, [entry])).toEqual([]);
  });

  it.each([
    [{ node: 'n1', field: 'unschedulable', to: true }, false, true],
    [{ node: 'full', field: 'drained', to: true }, false, true],
    [{ node: 'n9', field: 'drained', to: true }, 'missing', true],
    [of('web', 'replicas', 3), 2, true],
    [of('api', 'replicas', 3), 2, true],
    [of('api', 'replicas', 2), 'not ready', true],
    [of('gone', 'replicas', 2), 'missing', true],
    [of('web', 'image', 'web:2', 'app'), 'registry.example/web:1', true],
    [of('web', 'image', 'web:2', 'proxy'), 'missing', true],
    [of('held', 'image', 'registry.example/held:1', 'app'), 'not ready', true],
    [deleted('debug'), false, true],
    [{ node: 'n1', field: 'drained', to: true }, false, false],
    [{ node: 'bare', field: 'maintained', to: true }, false, false],
    [of('web', 'restarted', true), false, false],
  ])('finds %j unmet', (entry, found, observable) => {
    expect(unmetGoals(read(parts).snapshot, [entry])).toEqual([{ entry, found, observable }]);
  });
});

describe('names', () => {
  it.each([
    ['shop/web', 'shop/web', true],
    ['shop/web', 'shop/web-2', false],
    ['shop/web', 'shop/we', false],
    ['shop/web', 'Shop/web', false],
    ['*', '', true],
    ['**', 'shop/web', true],
    ['shop/*', 'shop/', true],
    ['shop/*', 'workshop/web', false],
    ['*/web', 'shop/web', true],
    ['*/web', 'shop/web/x', false],
    ['*aab', 'aaaab', true],
    ['a*b*c', 'abxbc', true],
    ['a*b*c', 'acb', false],
    ['n?', 'n1', true],
    ['n?', 'n', false],
    ['n?', 'n12', false],
    ['n.', 'n1', false],
    ['[n]1', 'n1', false],
    [`${'*a'.repeat(30)}b`, 'a'.repeat(100), false],
  ])('the glob %s against %s: %s', (glob, text, matches) => {
    expect(matchesGlob(glob, text)).toBe(matches);
  });

  it.each([
    [[], false],
    [['worker-*'], true],
    [['master-*', 'worker-1'], true],
    [['pool'], false],
    [['pool=general'], true],
    [['pool == general, zone = a'], true],
    [['pool=general,zone=b'], false],
    [['pool=gen*'], false],
    [['zone!=b'], true],
    [['zone!=a'], false],
    [['disk!=ssd'], true],
    [['spot='], true],
    [['disk='], false],
  ])('the node entries %j: %s', (entries, matches) => {
    expect(matchesNode(entries, { name: 'worker-1', labels: { pool: 'general', zone: 'a', spot: '' } })).toBe(matches);
  });

  it('orders text by code unit, in any locale', () => {
    expect([compareText('Z', 'a'), compareText('a', 'a'), compareText('ä', 'z')]).toEqual([-1, 0, 1]);
  });
});

it.each([
  [{}, [], false],
  [{}, [downtime('api'), downtime('web')], true],
  [{}, [downtime('statefulset/web'), { deployment: 'shop/web', field: 'restarted', to: true }], false],
  [{ allowDowntime: ['shop/*'] }, [], true],
  [{ protectedWorkloads: ['shop/*'] }, [downtime('web')], false],
  [{ allowDowntime: ['*'], criticalWorkloads: ['shop/web'] }, [downtime('web')], false],
])('mayHaveDowntime under %j with the goal %j: %s', (policy, goal, may) => {
  expect(mayHaveDowntime(policySchema.parse(policy), goal, WEB)).toBe(may);
});
