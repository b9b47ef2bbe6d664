// Once many pods are loose, the kernel sums them up: a workload sleeps, and its pods find nodes as a family.
// Each row runs with and without that. A workload falls asleep at a drain that finds no pinned pod of it.
import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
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
  refusedBy,
  refutes,
  restart,
  scale,
  sick,
  statefulSet,
  terminating,
  timelinesOf,
  times,
  uncordon,
  upgrade,
  verdictOf,
  volume,
  WEB,
  WEB_BUDGET,
  wait,
  web,
} from './support.js';

const ZERO = 'never-zero: no-ready-pod';
const NO_ROOM = 'capacity: no-room';
const NO_NODE = 'placement: no-node';
const roll = [restart('web'), wait()];
const all = ['n1', 'n2', 'n3', 'n4'];
const apart = { apart: [{ by: 'node' }] };
const asleep = (parts, steps, options = {}) => verdictOf(parts, steps, { ...options, summariseAbove: 0 });
const cordons = (...names) => names.map(cordon);

describe('availability of a sleeper', () => {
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
    'it for a node that was opened before it moved in its sleep',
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

  it('lists the data that a sleeper loses', () => {
    const { result, workloads } = asleep(cached, [scale('web', 3), wait(), ...dropping('n8')]);
    expect({ result, workloads }).toMatchObject({ result: 'Proved', workloads: [{ losesData: ['cache'] }] });
  });

  it('bounds a sleeper by the worst drain that can come', () => {
    const steps = [scale('web', 5), wait(), ...upgrade(['n8']), ...together('n6', 'n7')];
    expect(timelinesOf(verdictOf(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 5, 4: 4, 6: 5, 9: 4, 10: 3, 12: 5 } });
    expect(timelinesOf(asleep(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 5, 4: 3 } });
  });

  it('keeps that bound until a step wakes it and a wait follows', () => {
    const steps = [scale('web', 4), wait(), ...upgrade(['n8', 'n7']), scale('web', 5), wait()];
    expect(timelinesOf(asleep(kept(3), steps))).toEqual({ [WEB]: { 1: 3, 3: 4, 4: 3, 11: 4, 13: 5 } });
  });

  it('does not say that a workload goes down which no drain can reach', () => {
    const parts = [nodes(2), web(['n1'], { nodeSelector: { 'kubernetes.io/hostname': 'n1' } })];
    expect(asleep(parts, [...roll, ...empty('n2')], ANY_DOWNTIME).workloads).toMatchObject([{ lowestReady: 1 }]);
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

describe('the place of a sleeper', () => {
  // web moves, and sleeps through a drain of n1. Then the plan closes n1 and n2, and drains them.
  const squeeze = [...roll, ...upgrade(['n1']), ...cordons('n1', 'n2'), drain('n1'), drain('n2'), wait()];
  const stuck = (reason, counts, object = WEB) => [can(11, reason, object, refusedBy({ cordoned: 2, ...counts }))];
  const roomy = (...more) => [nodes(2, { cpu: 40_000, zone: 'a' }), ...more];

  proves(
    'pods that just fit the last node',
    roomy(node('n3'), web(times(4, 'n1'), { cpu: 1000 })),
    squeeze,
    ANY_DOWNTIME,
  );
  refutes(
    'a millicore less',
    roomy(node('n3', { cpu: 3999 }), web(times(4, 'n1'), { cpu: 1000 })),
    squeeze,
    stuck(NO_ROOM, { cpu: 1 }),
    ANY_DOWNTIME,
  );
  proves('a node for each rival', roomy(node('n3'), node('n4'), web(['n1', 'n2'], apart)), squeeze, ANY_DOWNTIME);
  refutes(
    'a node less',
    roomy(node('n3'), web(['n1', 'n2'], apart)),
    squeeze,
    stuck(NO_NODE, { 'anti-affinity': 1 }),
    ANY_DOWNTIME,
  );
  const spread = { spread: [{ by: 'zone' }] };
  proves(
    'a node in each zone of a spread',
    roomy(node('n3', { zone: 'a' }), node('n4', { zone: 'b' }), web(['n1', 'n4'], spread)),
    squeeze,
    ANY_DOWNTIME,
  );
  refutes(
    'a zone that is closed',
    roomy(node('n3', { zone: 'b' }), web(['n1', 'n3'], spread)),
    squeeze,
    stuck(NO_NODE, { spread: 1 }),
    ANY_DOWNTIME,
  );
  refutes(
    'a zone that is closed to a spread over other pods',
    roomy(
      node('n3', { zone: 'b' }),
      web(['n1'], { spread: [{ by: 'zone', app: 'logs' }] }),
      daemonSet('logs', { on: ['n3', 'n3'] }),
    ),
    squeeze,
    stuck(NO_NODE, { spread: 1 }),
    ANY_DOWNTIME,
  );
  refutes(
    'a partner in a zone that is closed',
    roomy(
      node('n3', { zone: 'b' }),
      web(['n1'], { near: [{ by: 'zone', app: 'logs' }] }),
      daemonSet('logs', { on: ['n1'] }),
    ),
    squeeze,
    stuck(NO_NODE, { affinity: 1 }),
    ANY_DOWNTIME,
  );

  refutes(
    'a partner with its own labels, in a zone that is closed',
    roomy(
      node('n3', { zone: 'b' }),
      web(['n1'], { near: [{ by: 'zone' }] }),
      daemonSet('logs', { on: ['n1'], labels: { app: 'web' } }),
    ),
    [...upgrade(['n1']), ...squeeze.slice(2)],
    [can(13, NO_NODE, WEB, refusedBy({ cordoned: 2, affinity: 1 }))],
    ANY_DOWNTIME,
  );

  const both = [restart('api'), ...squeeze];
  const late = (findings) => findings.map((finding) => ({ ...finding, step: 12 }));
  refutes(
    'the larger pod of a family',
    roomy(node('n3', { cpu: 1499 }), api(['n1'], { cpu: 100, memory: 2500 }), web(['n1'], { cpu: 1500 })),
    both,
    late(stuck(NO_ROOM, { cpu: 1 })),
    ANY_DOWNTIME,
  );
  refutes(
    'the pod of a family that has more rivals',
    [
      nodes(2),
      ['n3', 'n4', 'n5', 'n6', 'n7'].map((name) => node(name)),
      api(['n1', 'n2', 'n3', 'n4', 'n5'], apart),
      web(['n1', 'n2', 'n3', 'n4', 'n5', 'n6'], apart),
    ],
    both,
    late(stuck(NO_NODE, { 'anti-affinity': 5 })),
    ANY_DOWNTIME,
  );
  refutes(
    'the pod of a narrower pool',
    roomy(
      node('n3', { zone: 'b' }),
      api(['n1']),
      web(['n1'], { nodeSelector: { 'topology.kubernetes.io/zone': 'a' } }),
    ),
    both,
    late([can(11, NO_NODE, WEB, refusedBy({ selector: 1, cordoned: 2 }))]),
    ANY_DOWNTIME,
  );

  const before = (...steps) => [...roll, ...upgrade(['n1']), ...steps, ...empty('n2')];
  refutes(
    'room that a scale-up has taken',
    [
      nodes(2),
      node('n3', { labels: { pool: 'b' } }),
      web(['n1'], { cpu: 2000 }),
      api([], { cpu: 3000, nodeSelector: { pool: 'b' } }),
    ],
    [scale('api', 1), wait(), ...before(cordon('n1')), uncordon('n1')],
    [can(12, NO_ROOM, WEB, refusedBy({ cordoned: 2, cpu: 1 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'nodes that rivals have taken since',
    [nodes(3), web(['n1'], { apart: [{ app: 'api', by: 'node' }] }), api([])],
    before(scale('api', 2), wait()),
    [can(11, NO_NODE, WEB, refusedBy({ cordoned: 1, 'anti-affinity': 2 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'a cordon of its last node while it moves',
    [nodes(3), web(['n1'])],
    [...roll, ...upgrade(['n1']), cordon('n2'), drain('n2'), cordon('n1'), cordon('n3'), wait(), uncordon('n1')],
    [can(11, NO_NODE, WEB, refusedBy({ cordoned: 3 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'a paced drain that waits for it, though a node opens later',
    [nodes(3), web(['n1', 'n1'])],
    [
      ...roll,
      ...upgrade(['n1'], 'floors'),
      ...cordons('n1', 'n2', 'n3'),
      drain('n2', 'floors'),
      uncordon('n1'),
      wait(),
    ],
    [can(10, NO_NODE, WEB, refusedBy({ cordoned: 3 }))],
  );
  refutes(
    'a victim that it can take while an old pod stops',
    [
      nodes(2, { cpu: 40_000 }),
      node('n3'),
      web(['n1'], { cpu: 2000, priority: 10 }),
      api(['n3'], { cpu: 2000 }),
      barePod('old', { on: [terminating('n3')], cpu: 2000 }),
    ],
    squeeze,
    [can(10, 'capacity: preempts', WEB, refusedBy({ cordoned: 2, cpu: 1 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'a quota that a later scale-up has overdrawn',
    [nodes(4), web(['n1']), api([]), quota('q', { pods: 2 })],
    before(scale('api', 2), wait()),
    [
      can(8, 'quota: quota-exceeded', API, { related: ['quota/shop/q'], name: 'pods', needed: 3, found: 2 }),
      can(11, 'quota: quota-exceeded', WEB, { related: ['quota/shop/q'], name: 'pods', needed: 3, found: 2 }),
    ],
    ANY_DOWNTIME,
  );

  const pool = { labels: { pool: 'b' } };
  refutes(
    'a pod whose only node a sleeper can take, which was opened after that one first moved',
    [
      node('n1', pool),
      node('n2', { cpu: 8000, ...pool }),
      node('n3', { cpu: 16_000 }),
      node('n4', { cpu: 16_000 }),
      api(['n1'], { cpu: 3000 }),
      web(['n2'], { cpu: 3000, nodeSelector: pool.labels }),
    ],
    [...upgrade(['n1']), ...empty('n2')],
    [can(7, NO_ROOM, WEB, refusedBy({ selector: 2, cordoned: 1, cpu: 1 }))],
    ANY_DOWNTIME,
  );

  const small = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => node(name, { cpu: 1999 }));
  refutes(
    'a pod that is larger than the first of its family',
    [node('n1'), small, api(['n1'], { cpu: 1100 }), web(['n1'], { cpu: 2000 })],
    empty('n1'),
    [does(3, NO_ROOM, WEB, refusedBy({ cordoned: 1, cpu: 6 }))],
    ANY_DOWNTIME,
  );
  const grow = (apis, webs) => [scale('api', apis), scale('web', webs), wait()];
  const twoZones = ['a', 'a', 'a', 'b', 'b'].map((zone, index) => node(`n${index + 1}`, { zone }));
  const empties = (first, second) => [twoZones, barePod('debug', { on: ['n1'] }), api([], first), web([], second)];
  const noNode = (counts) => [can(3, NO_NODE, WEB, refusedBy(counts))];
  refutes('a pod with more rivals than the first', empties(apart, apart), grow(5, 6), noNode({ 'anti-affinity': 5 }));
  refutes(
    'a pod whose rivals close zones, where those of the first close nodes',
    empties(apart, { apart: [{ by: 'zone' }] }),
    grow(3, 3),
    noNode({ 'anti-affinity': 5 }),
  );
  const spreading = (options) => ({ spread: [{ by: 'zone', minDomains: 3, ...options }] });
  for (const looser of [{ maxSkew: 2 }, { minDomains: 2 }, { by: 'node' }])
    refutes(
      `a pod whose spread is tighter than ${JSON.stringify(looser)}`,
      empties(spreading(looser), spreading({})),
      grow(3, 3),
      noNode({ spread: 5 }),
    );

  const large = [nodes(4), web(['n1', 'n2'], { cpu: 3000 })];
  refutes(
    'a pinned pod that is evicted in its sleep, and finds no room',
    large,
    [cordon('n3'), ...empty('n1'), ...empty('n2')],
    [can(7, NO_ROOM, WEB, refusedBy({ cordoned: 3, cpu: 1 }))],
    ANY_DOWNTIME,
  );
  refutes(
    'a surge pod with the volume of the old one, past a drain',
    [nodes(8), web(['n1'], { claim: 'files' }), volume('files')],
    [restart('web'), ...empty('n8')],
    [can(4, 'placement: volume-in-use', WEB, { name: 'files' })],
    ANY_DOWNTIME,
  );
  proves(
    'a rollout of one that fell asleep on the move, after a wait',
    [nodes(8), web(['n1', 'n2'], { ...apart, maxUnavailable: 1 })],
    [cordon('n1'), drain('n1'), ...empty('n8'), ...roll],
  );
  proves(
    'a paced drain that has ended before the last node closes',
    [nodes(4), web(['n1', 'n1'])],
    [
      ...upgrade(['n1', 'n4'], 'floors'),
      cordon('n3'),
      drain('n3', 'floors'),
      ...cordons('n1', 'n2', 'n4'),
      ...['n1', 'n2', 'n4'].map(uncordon),
      wait(),
    ],
  );

  it('is judged again once a quota is overdrawn', () => {
    const { failures } = asleep(
      [nodes(4), web(['n1']), api([]), quota('q', { pods: 2 })],
      before(scale('api', 2), wait()),
      ANY_DOWNTIME,
    );
    expect(failures.map(({ reason, object }) => [reason, object])).toEqual([
      ['quota-exceeded', API],
      ['quota-exceeded', WEB],
    ]);
  });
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
    const verdict = asleep([zoned, web(['n1'], options), ...more], steps, ANY_DOWNTIME);
    expect(verdict.result).toBe('Proved');
    // Only a workload that is awake is seen to come back after the first drain.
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
    const { result, workloads } = asleep([nodes(8), ...parts], steps);
    // The second drain is step 6.
    expect([result, workloads[0].timeline.at(-1).step <= 6]).toEqual(['Proved', isFlat]);
  });

  it('with a volume for its lone pod', () => {
    const parts = [nodes(8), web(['n1'], { claim: 'files' }), volume('files')];
    expect(timelinesOf(asleep(parts, upgrade(['n1', ...later]), ANY_DOWNTIME))).toEqual({
      [WEB]: { 2: 0, 4: 1, 6: 0 },
    });
  });

  it('until a drain replaces its sick pod', () => {
    const verdict = asleep([nodes(8), web(['n1', 'n2', sick('n3')])], upgrade(['n1', 'n8', 'n3']));
    expect(timelinesOf(verdict)[WEB][12]).toBe(3);
  });
});

describe('an upgrade of many nodes', () => {
  const names = Array.from({ length: 30 }, (_, index) => `n${index + 1}`);
  const services = Array.from({ length: 210 }, (_, index) => [
    deployment(`s${index}`, { on: [names[index % 3], names[3 + (index % 27)]], cpu: 20, memory: 20 }),
    budget(`s${index}`, { maxUnavailable: 1 }),
  ]);

  it('is proved, past the default limit, with a pod ready in each service', () => {
    const { result, workloads } = verdictOf([nodes(30), ...services], upgrade(names.slice(0, 6), 'budgets'));
    expect(result).toBe('Proved');
    expect(workloads.map(({ lowestReady }) => lowestReady)).toEqual(times(210, 1));
  });
});
