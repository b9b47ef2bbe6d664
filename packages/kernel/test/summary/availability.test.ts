import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  apart,
  api,
  barePod,
  budget,
  can,
  cordon,
  daemonSet,
  deleted,
  deployment,
  does,
  drain,
  empty,
  finished,
  job,
  maintain,
  node,
  nodes,
  OPERATOR,
  pending,
  proves,
  quota,
  refutes,
  restart,
  roll,
  scale,
  sick,
  statefulSet,
  timelinesOf,
  uncordon,
  upgrade,
  verdictOf,
  volume,
  WEB,
  WEB_BUDGET,
  wait,
  web,
  ZERO,
} from '../support.js';

const all = ['n1', 'n2', 'n3', 'n4'];
const summarised = (parts, steps, options = {}) => verdictOf(parts, steps, { ...options, summariseAbove: 0 });
const cordons = (...names) => names.map(cordon);

describe('availability of a summarised workload', () => {
  const three = [nodes(6), web(['n1', 'n1', 'n1'])];
  const kept = (count, ...more) => [nodes(8), web(all.slice(0, count), apart), ...more];
  const later = (...steps) => [...roll, ...upgrade(['n8']), ...steps];
  const together = (...names) => [...cordons(...names), ...names.map((name) => drain(name)), wait()];

  proves('an upgrade under a budget', [...three, budget('web', { maxUnavailable: 1 })], upgrade(all, 'budgets'));
  proves('an upgrade with floors', three, upgrade(all, 'floors'));
  refutes(
    'one whose last drain is not paced',
    three,
    [...upgrade(['n1', 'n2'], 'floors'), ...empty('n3')],
    [can(10, ZERO, WEB)],
  );
  refutes(
    'one whose last drain keeps no floor',
    three,
    [...upgrade(['n1', 'n2'], 'floors'), ...empty('n3', 'budgets')],
    [can(10, ZERO, WEB)],
  );
  proves('two drains at once of three pods that keep apart', kept(3), later(...together('n5', 'n6')));
  refutes('three at once', kept(3), later(...together('n5', 'n6', 'n7'), ...upgrade(['n1'])), [
    can(12, ZERO, WEB, { causedBy: 10 }),
  ]);
  refutes(
    'three with waits between them that name another workload',
    kept(3, api(['n1'])),
    later(...cordons('n5', 'n6', 'n7'), drain('n5'), wait('api'), drain('n6'), wait('api'), drain('n7'), wait()),
    [can(14, ZERO, WEB, { causedBy: 10 })],
  );
  refutes('two at once under a budget', kept(3, budget('web', { maxUnavailable: 1 })), later(...together('n5', 'n6')), [
    can(10, 'budget: below-minimum', WEB_BUDGET, { needed: 2, found: 1, related: [WEB], causedBy: 9 }),
  ]);
  refutes(
    'a drain of two workloads under one budget',
    [
      nodes(8),
      web(['n1', 'n2'], apart),
      api(['n1', 'n2'], apart),
      budget('web', { apps: ['web', 'api'], maxUnavailable: 1 }),
    ],
    [restart('api'), ...roll, ...empty('n8')],
    [can(5, 'budget: below-minimum', WEB_BUDGET, { needed: 3, found: 2, related: [API, WEB] })],
  );

  const downFirst = [nodes(8), web(['n1', 'n2'], { ...apart, maxUnavailable: 1 })];
  refutes(
    'a rollout before the drain that it slept through is awaited',
    downFirst,
    later(cordon('n7'), drain('n7'), ...roll),
    [can(9, ZERO, WEB, { causedBy: 8 })],
  );
  proves('it after a wait', downFirst, later(...empty('n7'), ...roll));
  proves('it after a wait that names it', downFirst, later(cordon('n7'), drain('n7'), wait('web'), ...roll));
  refutes(
    'a drain of its pinned pod before that',
    [nodes(8), web(['n1', 'n2'], apart)],
    [...upgrade(['n1', 'n8']), cordon('n7'), drain('n7'), ...empty('n2')],
    [can(12, ZERO, WEB, { causedBy: 10 })],
  );
  refutes('a drain after a scale-down', kept(2), later(scale('web', 1), wait(), ...empty('n7')), [can(10, ZERO, WEB)]);
  refutes('a drain during a rollout', downFirst, later(restart('web'), ...empty('n7')), [
    can(9, ZERO, WEB, { causedBy: 7 }),
  ]);
  refutes('a plan that ends on a drain', kept(2), later(cordon('n7'), drain('n7')), [
    can(8, 'settled: not-awaited', WEB, { causedBy: 8 }),
  ]);
  refutes('maintenance of a node that it may be on', kept(2), later(cordon('n7'), maintain('n7'), uncordon('n7')), [
    can(8, 'cordon-first: not-empty', 'node/n7', { found: 1 }),
  ]);
  refutes(
    'it for a node that was opened before it moved while summarised',
    kept(2),
    later(...empty('n7'), cordon('n8'), maintain('n8'), uncordon('n8')),
    [can(11, 'cordon-first: not-empty', 'node/n8', { found: 1 })],
  );
  proves('it for a node that was opened after', kept(2), later(cordon('n8'), maintain('n8')));
  refutes(
    'an assertion that it is not on that node',
    kept(2),
    later(...empty('n7'), { op: 'wait', pre: [{ node: 'n8', field: 'podsOnNode', equals: 0 }] }),
    [can(10, 'assertions: pre-fails', 'node/n8', { field: 'podsOnNode', needed: 0, found: 2 })],
  );

  const cached = [nodes(8), web(['n1', 'n2'], { ...apart, emptyDir: 'cache' })];
  const dropping = (node) => [cordon(node), { ...drain(node), deleteEmptyDirData: true }, wait()];
  refutes(
    'a drain that does not say that it loses data',
    cached,
    [...roll, ...dropping('n8'), ...empty('n7')],
    [can(7, 'local-data: empty-dir', WEB, { related: ['cache'] })],
  );

  it('lists the data that a summarised workload loses', () => {
    const { result, workloads } = summarised(cached, [scale('web', 3), wait(), ...dropping('n8')]);
    expect({ result, workloads }).toMatchObject({ result: 'Proved', workloads: [{ losesData: ['cache'] }] });
  });

  it('bounds a summarised workload by the worst drain that can come', () => {
    const steps = [scale('web', 5), wait(), ...upgrade(['n8']), ...together('n6', 'n7')];
    expect(timelinesOf(verdictOf(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 5, 4: 4, 6: 5, 9: 4, 10: 3, 12: 5 } });
    expect(timelinesOf(summarised(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 5, 4: 3 } });
  });

  it('keeps that bound until a step names it and a wait follows', () => {
    const steps = [scale('web', 4), wait(), ...upgrade(['n8', 'n7']), scale('web', 5), wait()];
    expect(timelinesOf(summarised(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 4, 4: 3, 11: 4, 13: 5 } });
  });

  it('does not say that a workload goes down which no drain can reach', () => {
    const parts = [nodes(2), web(['n1'], { nodeSelector: { 'kubernetes.io/hostname': 'n1' } })];
    expect(summarised(parts, [...roll, ...empty('n2')], ANY_DOWNTIME).workloads).toMatchObject([{ lowestReady: 1 }]);
  });

  it('sums up only beyond the limit', () => {
    const steps = [scale('web', 4), wait(), ...upgrade(['n8'])];
    const timelineAt = (summariseAbove) => timelinesOf(verdictOf(kept(3), steps, { summariseAbove }))[WEB];
    expect([timelineAt(1), timelineAt(0)]).toEqual([
      { 1: 3, 3: 4, 4: 3, 6: 4 },
      { 1: 3, 3: 4, 4: 3 },
    ]);
  });

  const migration = job('migration', { on: [finished('n2')], labels: { app: 'web' } });
  refutes(
    'a drain under a budget that allows nothing, after a rollout',
    kept(2, migration, budget('web', { maxUnavailable: 1 })),
    [...roll, ...empty('n8', 'budgets')],
    [can(4, 'progress: budget-has-no-scale', WEB_BUDGET, { related: [WEB] })],
  );
  const zoneless = [
    node('n0', { taints: ['old'] }),
    ['a', 'b', 'c', 'd', 'e'].map((zone, index) => node(`n${index + 1}`, { zone })),
    web(['n0', 'n0', 'n1'], { apart: [{ by: 'zone' }] }),
  ];
  refutes(
    'a drain of a node with no zone, where two pods that keep apart are together',
    [...zoneless, budget('web', { maxUnavailable: 1 })],
    [...upgrade(['n1']), ...empty('n0')],
    [does(6, 'budget: below-minimum', WEB_BUDGET, { needed: 2, found: 1, related: [WEB] })],
  );
  refutes(
    'it after a scale-down that can leave just those two',
    zoneless,
    [scale('web', 2), wait(), ...empty('n0')],
    [can(4, ZERO, WEB)],
  );
  refutes(
    'a drain under a budget that counted on a pod which was given up',
    [
      nodes(4),
      web(['n1', 'n4'], apart),
      barePod('pg', { on: ['n2'], owner: OPERATOR }),
      budget('web', { apps: ['web', 'pg'], minAvailable: 2 }),
    ],
    [...empty('n1', 'budgets'), ...empty('n2', 'budgets'), uncordon('n1'), ...empty('n4', 'budgets')],
    [can(5, 'progress: budget-blocks', WEB_BUDGET, { needed: 2, found: 2, related: ['cluster/shop/pg', WEB] })],
    { accept: [deleted('pg')] },
  );
});

describe('a workload keeps one bound through later drains', () => {
  const zoned = Array.from({ length: 8 }, (_, index) => node(`n${index + 1}`, { zone: `z${index % 4}` }));
  const steps = [scale('web', 2), wait(), ...upgrade(['n8', 'n7', 'n6'])];
  const byZone = { apart: [{ by: 'zone' }] };
  const spread = (options) => ({ spread: [{ by: 'zone', ...options }] });
  const boulder = (options) => api([pending()], { cpu: 900_000, ...options });
  const low = barePod('low', { on: ['n2'] });
  const rival = (priority) => api(['n2'], { priority, apart: [{ app: 'web', by: 'zone' }] });
  it.each([
    ['if it is plain', {}, [], true],
    ['with rivals on nodes', apart, [], true],
    ['with rivals in zones', byZone, [], true],
    ['with a spread', spread({}), [], true],
    ['if it follows its own kind', { near: [{ by: 'zone' }] }, [], true],
    ['with rivals and a spread', { ...apart, ...spread({ maxSkew: 2, minDomains: 5 }) }, [], true],
    ['if it can preempt, with rivals on nodes', { ...apart, priority: 10 }, [low], true],
    ['beside a heavy pod that cannot reach its nodes', {}, [boulder({ nodeSelector: { disk: 'ssd' } })], true],
    ['but not beside one that can', {}, [boulder({})], false],
    ['nor if it can preempt, with rivals in zones', { ...byZone, priority: 10 }, [low], false],
    ['nor if such a rival can', byZone, [rival(10)], false],
    ['nor with a spread that follows cordons', spread({ honorTaints: true }), [], false],
    ['nor with a spread over other pods', spread({ app: 'low' }), [low], false],
    [
      'nor with a partner',
      { near: [{ app: 'low', by: 'zone' }] },
      [daemonSet('low', { on: ['n1', 'n2', 'n3', 'n4'] })],
      false,
    ],
  ])('%s', (_, options, more, isFlat) => {
    const verdict = summarised([zoned, web(['n1'], options), ...more], steps, ANY_DOWNTIME);
    expect(verdict.result).toBe('Proved');
    // Only a workload that is followed is seen to come back after the first drain.
    expect(timelinesOf(verdict)[WEB][6]).toBe(isFlat ? undefined : 2);
  });

  const later = ['n8', 'n7', 'n6'];
  const dropping = upgrade(['n1', ...later]).map((step) =>
    step.op === 'drain' ? { ...step, deleteEmptyDirData: true } : step,
  );
  const db = (on) => statefulSet('db', { on, ...apart });
  const three = ['n1', 'n2', 'n3'];
  it.each([
    ['under floors', [web(['n1', 'n1'])], upgrade(['n1', ...later], 'floors'), true],
    [
      'under its budget',
      [web(['n1', 'n1']), budget('web', { maxUnavailable: 1 })],
      upgrade(['n1', ...later], 'budgets'),
      true,
    ],
    [
      'under its budget, with floors at times',
      [web(['n1', 'n1']), budget('web', { maxUnavailable: 1 })],
      [...upgrade(['n1'], 'floors'), ...upgrade(later, 'budgets')],
      true,
    ],
    ['if each drain may lose its data', [web(['n1', 'n2'], { emptyDir: 'cache' })], dropping, true],
    ['through drains of its pinned pods', [web(three, apart)], upgrade([...three, 'n4']), true],
    ['if it keeps a pod on a node that no step drains', [web(['n1', 'n1', 'n2'])], upgrade(['n1', ...later]), true],
    ['beside a sick pod', [web(['n1', 'n2', sick('n3')])], upgrade(['n1', ...later]), true],
    [
      'if an even spread keeps its pods apart',
      [web(three, { spread: [{ by: 'node' }] })],
      upgrade([...three, 'n4']),
      true,
    ],
    ['at the limit of its quota', [web(['n1', 'n2']), quota('q', { pods: 2 })], upgrade(['n1', ...later]), true],
    [
      'beside a quota that was overdrawn before',
      [web(['n1', 'n2']), deployment('x/api', { on: ['n2', 'n2'] }), quota('x/q', { pods: 1 })],
      upgrade(['n1', ...later]),
      true,
    ],
    ['as an ordered StatefulSet', [db(three)], upgrade(['n1', ...later]), true],
    ['but not as one with a sick pod', [db(['n1', 'n2', sick('n3')])], upgrade(['n1', ...later]), false],
    ['nor beside a pending pod', [web(['n1', 'n2', pending()])], upgrade(['n1', ...later]), false],
    [
      'nor with a DaemonSet in its budget',
      [web(['n1', 'n2']), daemonSet('logs', { on: ['n2'] }), budget('web', { apps: ['web', 'logs'], minAvailable: 1 })],
      upgrade(['n1', ...later]),
      false,
    ],
    [
      'nor with a Job in its budget',
      [web(['n1', 'n2']), job('report', { on: ['n2'] }), budget('web', { apps: ['web', 'report'], minAvailable: 1 })],
      upgrade(['n1', ...later]),
      false,
    ],
  ])('%s', (_, parts, steps, isFlat) => {
    const { result, workloads } = summarised([nodes(8), ...parts], steps);
    // The second drain is step 6.
    expect([result, workloads[0].timeline.at(-1).step <= 6]).toEqual(['Proved', isFlat]);
  });

  it('with a volume for its lone pod', () => {
    const parts = [nodes(8), web(['n1'], { claim: 'files' }), volume('files')];
    expect(timelinesOf(summarised(parts, upgrade(['n1', ...later]), ANY_DOWNTIME))).toEqual({
      [WEB]: { 2: 0, 4: 1, 6: 0 },
    });
  });

  it('until a drain replaces its sick pod', () => {
    const verdict = summarised([nodes(8), web(['n1', 'n2', sick('n3')])], upgrade(['n1', 'n8', 'n3']));
    expect(timelinesOf(verdict)[WEB][12]).toBe(3);
  });
});
