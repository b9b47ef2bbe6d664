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
  deployment,
  does,
  drain,
  empty,
  NO_NODE,
  NO_ROOM,
  node,
  nodes,
  proves,
  quota,
  refusedBy,
  refutes,
  restart,
  roll,
  scale,
  terminating,
  times,
  uncordon,
  upgrade,
  verdictOf,
  volume,
  WEB,
  wait,
  web,
} from '../support.js';

const summarised = (parts, steps, options = {}) => verdictOf(parts, steps, { ...options, summariseAbove: 0 });
const cordons = (...names) => names.map(cordon);

describe('the place of a summarised workload', () => {
  // web moves, and is summarised through a drain of n1. Then the plan closes n1 and n2, and drains them.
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
    'the larger pod of a class',
    roomy(node('n3', { cpu: 1499 }), api(['n1'], { cpu: 100, memory: 2500 }), web(['n1'], { cpu: 1500 })),
    both,
    late(stuck(NO_ROOM, { cpu: 1 })),
    ANY_DOWNTIME,
  );
  refutes(
    'the pod of a class that has more rivals',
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
    'a pod whose only node a summarised workload can take, which was opened after that one first moved',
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
    'a pod that is larger than the first of its class',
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
    'a pinned pod that is evicted while summarised, and finds no room',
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
    'a rollout of one that was summarised on the move, after a wait',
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
    const { failures } = summarised(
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
