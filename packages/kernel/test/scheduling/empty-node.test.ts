import { describe, expect, it } from 'vitest';
import {
  ANY_DOWNTIME,
  api,
  can,
  cordon,
  daemonSet,
  deployment,
  drain,
  empty,
  full,
  node,
  nodes,
  pending,
  refutes,
  resize,
  uncordon,
  upgrade,
  verdictOf,
  wait,
  web,
} from '../support.js';

describe('an empty node, such as the one that an upgrade has just put back', () => {
  const reasonsOf = (parts, steps, summariseAbove) => [
    ...new Set(verdictOf(parts, steps, { ...ANY_DOWNTIME, summariseAbove }).failures.map(({ reason }) => reason)),
  ];
  const through = [uncordon('spare'), ...upgrade(['n1', 'n2'])];

  // These fill a node. They are too many to search, and counting charges each for the scarcer of CPU and memory.
  const mixed = (node) =>
    Array.from({ length: 20 }, (_, index) =>
      deployment(`${node}-${index}`, { on: [node], cpu: index % 2 ? 320 : 80, memory: index % 2 ? 119 : 700 }),
    );
  const tight = (spare = {}, ...more) => [
    nodes(2),
    node('spare', { cordoned: true, ...spare }),
    mixed('n1'),
    mixed('n2'),
    ...more,
  ];
  const withWeb = (options, spare = {}, on = ['n1', 'n2']) => [
    node('n1', { zone: 'a' }),
    node('n2', { zone: 'b' }),
    node('spare', { cordoned: true, zone: 'a', ...spare }),
    mixed('n1'),
    mixed('n2'),
    web(on, { cpu: 0, memory: 0, ...options }),
  ];
  const first = [uncordon('spare'), ...empty('n1')];

  describe.each([200, 0])('with an summariseAbove of %i', (summariseAbove) => {
    it.each([
      ['takes all of each full node in turn', tight(), through, []],
      ['does not if it is a millicore smaller', tight({ cpu: 3999 }), first, ['no-room']],
      ['nor a MiB smaller', tight({ memory: 8189 }), first, ['no-room']],
      ['nor if a DaemonSet pod is there', tight({}, daemonSet('logs', { on: ['spare'], cpu: 1 })), first, ['no-room']],
      ['nor if any other pod is', tight({}, api(['spare'], { cpu: 1 })), first, ['no-room']],
      ['nor if it is tainted', tight({ taints: ['gpu'] }), first, ['no-room']],
      [
        'nor once it is cordoned again',
        tight(),
        [uncordon('spare'), cordon('spare'), ...empty('n1'), uncordon('spare')],
        ['no-room'],
      ],
      ['nor once it has been filled', tight(), [...first, ...empty('n2')], ['no-room']],
      [
        'nor for two nodes at once',
        tight(),
        [uncordon('spare'), cordon('n1'), cordon('n2'), drain('n1'), drain('n2'), wait()],
        ['no-room'],
      ],
      ['nor after a scale-up', tight(), [uncordon('spare'), ...resize(2, 'n2-0'), ...empty('n1')], ['no-room']],
      ['nor beside one', tight(), [uncordon('spare'), cordon('n1'), drain('n1'), ...resize(2, 'n2-0')], ['no-room']],
      [
        'nor if pods that moved before may be on the node',
        [
          node('n1'),
          node('n2', { cpu: 8000, memory: 16_384 }),
          node('spare', { cordoned: true }),
          mixed('n1'),
          mixed('n2'),
        ],
        [...empty('n1'), uncordon('spare'), ...empty('n2')],
        ['no-room'],
      ],
      ['takes a pod that keeps apart from the rest', withWeb({ apart: [{ by: 'node' }] }), through, []],
      ['not two that break that now', withWeb({ apart: [{ by: 'node' }] }, {}, ['n1', 'n1', 'n2']), first, ['no-node']],
      ['takes one that needs its zone to itself', withWeb({ apart: [{ by: 'zone' }] }), first, []],
      ['not in the zone of its rival', withWeb({ apart: [{ by: 'zone' }] }, { zone: 'b' }), first, ['no-node']],
      ['takes one that is spread over zones', withWeb({ spread: [{ by: 'zone' }] }), first, []],
      ['not in another zone', withWeb({ spread: [{ by: 'zone' }] }, { zone: 'b' }), first, ['no-node']],
      [
        'nor if the spread is uneven',
        withWeb({ spread: [{ by: 'zone' }] }, {}, ['n1', 'n1', 'n1']),
        [cordon('n2'), ...first],
        ['no-node'],
      ],
      ['takes one that is spread over nodes', withWeb({ spread: [{ by: 'node' }] }), first, []],
      ['not more than the skew', withWeb({ spread: [{ by: 'node' }] }, {}, ['n1', 'n1', 'n2']), first, ['no-node']],
      [
        'nor one whose partner is elsewhere',
        [...withWeb({ near: [{ app: 'logs', by: 'node' }] }), daemonSet('logs', { on: ['n1'], cpu: 0, memory: 0 })],
        first,
        ['no-node'],
      ],
    ])('%s', (_, parts, steps, reasons) => {
      expect(reasonsOf(parts, steps, summariseAbove)).toEqual(reasons);
    });
  });

  const spare = (cpu) => [
    node('n1', { cordoned: true }),
    node('n2'),
    web(['n2'], { cpu: 3000 }),
    api([pending()], { cpu }),
  ];
  const intoSpare = [uncordon('n1'), ...empty('n2')];
  refutes(
    'a drain into an empty node that a pending pod can take',
    spare(3000),
    intoSpare,
    full({ cordoned: 1, cpu: 1 }, 4, can),
    ANY_DOWNTIME,
  );
  it.each([
    ['too large for it', api([pending()], { cpu: 4001 })],
    ['not for it', api([pending()], { nodeSelector: { disk: 'ssd' } })],
  ])('stays one beside a pending pod that is %s', (_, waiting) => {
    expect(reasonsOf(tight({}, waiting), through)).toEqual([]);
  });
  it('is none while a DaemonSet pod waits for it', () => {
    const affinity = {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['spare'] }] }],
        },
      },
    };
    const logs = daemonSet('logs', { on: [{ ...pending(), raw: { spec: { affinity } } }], cpu: 1 });
    const agent = daemonSet('agent', { on: ['spare', 'n1', 'n2'], cpu: 0, memory: 0 });
    expect(reasonsOf(tight({}, agent), through)).toEqual([]);
    expect(reasonsOf(tight({}, agent, logs), first)).toEqual(['no-room']);
  });

  const size = { cpu: 4100, memory: 8254 };
  // In the second drain, the pods of the first may be anywhere, so only the empty node can decide.
  const weighty = (options) => [
    node('n1', { zone: 'a', labels: { new: 'yes' }, ...size }),
    node('n2', { zone: 'a', ...size }),
    node('n3', { zone: 'b', cpu: 100 }),
    node('spare', { cordoned: true, zone: 'a', ...size }),
    mixed('n1'),
    mixed('n2'),
    web(['n2', 'n3'], options),
  ];
  it.each([
    { apart: [{ by: 'node' }] },
    { apart: [{ by: 'zone' }] },
    { spread: [{ by: 'node' }] },
    { spread: [{ by: 'zone' }] },
    { tolerates: ['*'], nodeSelector: { new: 'yes' } },
  ])('takes a pod with %j that needs its share of the room', (options) => {
    expect(reasonsOf(weighty(options), through)).toEqual([]);
  });
  it('does not take one at once while its old self holds the zone', () => {
    expect(reasonsOf(weighty({ apart: [{ by: 'zone' }], priority: 10 }), through)).toEqual(['preempts']);
  });
});
