import { describe, expect, it } from 'vitest';
import { budget, deployment, empty, harmsOf, node, nodes, proves, refuses, three, web } from './support.js';

describe('placeholder pods', () => {
  const full = (spare = {}, own = {}) => [
    nodes(3),
    web(three, { cpu: 1500, ...own }),
    deployment('spare', { on: ['n2', 'n3'], cpu: 2000, priority: -1, ...spare }),
  ];
  const options = { policy: { allowDowntime: ['shop/spare'] } };

  it('give way where they may have downtime', () => {
    expect(harmsOf(full(), empty('n1'), options)).toEqual([
      { kind: 'preempted', object: 'deployment/shop/spare', acceptedBy: 'policy' },
    ]);
  });
  it('are not named where there is room', () => expect(harmsOf(full({ cpu: 100 }), empty('n1'), options)).toEqual([]));
  proves('on the drained node too', full({ on: three }), empty('n1'), options);
  refuses('where they may not', full(), empty('n1'), 'preempts');
  refuses('under a budget', [...full(), budget('spare', { minAvailable: 1 })], empty('n1'), 'preempts', options);
  refuses('of no lower priority', full({ priority: 0 }), empty('n1'), 'no-room', options);
  refuses(
    'for a pod that never preempts',
    full({}, { podSpec: { preemptionPolicy: 'Never' } }),
    empty('n1'),
    'no-room',
    options,
  );
  describe('among more nodes than the scheduler samples', () => {
    const among = (count, own) => [
      ...full({}, own),
      Array.from({ length: count - 3 }, (_, index) => node(`small-${index}`, { cpu: 100 })),
      deployment('api', { on: ['n2'] }),
    ];
    proves('for a pod that has no other victim', among(101, {}), empty('n1'), options);
    refuses('for one that has', among(101, { priority: 10 }), empty('n1'), 'preempts', options);
    proves('that one, where all nodes are sampled', among(100, { priority: 10 }), empty('n1'), options);
  });
  describe('for a pod with an affinity', () => {
    const beside = (priority) => [
      node('n1', { zone: 'a' }),
      node('n2', { zone: 'a' }),
      deployment('api', { on: ['n2'], cpu: 100, priority }),
      web(['n1', 'n2'], { cpu: 1500, priority: 10, near: [{ app: 'api', by: 'zone' }] }),
      deployment('spare', { on: ['n2'], cpu: 2000, priority: -1 }),
    ];
    proves('to a pod of its own priority', beside(10), empty('n1'), options);
    refuses('to a pod of a lower one', beside(0), empty('n1'), 'preempts', options);
  });
  refuses('where their room is too little', full({ cpu: 500 }, { cpu: 3000 }), empty('n1'), 'no-room', options);
});
