import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  API,
  api,
  can,
  cordon,
  deployment,
  drain,
  empty,
  leavesOpen,
  NO_NODE,
  node,
  nodes,
  pending,
  proves,
  refusedBy,
  refutes,
  scale,
  uncordon,
  unknown,
  volume,
  WEB,
  wait,
  web,
} from '../support.js';

const onlyN1 = { nodeSelector: { 'kubernetes.io/hostname': 'n1' } };
const barred = refusedBy({ selector: 1, cordoned: 1 });

describe('a wait that names one workload', () => {
  const steps = [cordon('n1'), drain('n1'), wait('web'), uncordon('n1'), wait()];
  const beside = (options) => [nodes(2), api(['n1'], onlyN1), web(['n1'], options)];
  proves('it while another has no node yet', beside({}), steps, ANY_DOWNTIME);
  refutes(
    'it if that other is its partner',
    beside({ near: [{ app: 'api', by: 'node' }] }),
    steps,
    [can(3, NO_NODE, API, barred)],
    ANY_DOWNTIME,
  );
});

describe('a Pending pod', () => {
  const BIG = 'deployment/shop/big';
  const big = (on, options) => deployment('big', { on, cpu: 2000, priority: 100, ...options });
  const full = (options) => [nodes(1), web(['n1'], { cpu: 3000 }), api([], { replicas: 0 }), big([pending()], options)];
  proves('a scale-up that changes nothing for it', full({ cpu: 5000 }), [scale('api', 1), wait()]);
  refutes(
    'one that gives it a partner, and so a reason to preempt',
    full({ near: [{ app: 'api', by: 'node' }] }),
    [scale('api', 1), wait()],
    [can(1, 'capacity: preempts', BIG, refusedBy({ cpu: 1 }))],
  );
  refutes(
    'a cordon that takes a domain out of its spread',
    [
      node('n1', { zone: 'a' }),
      node('n2', { zone: 'b', cpu: 100 }),
      web(['n1'], { cpu: 1500 }),
      big(['n1', pending()], { spread: [{ by: 'zone', honorTaints: true }] }),
    ],
    [cordon('n2')],
    [can(1, 'capacity: preempts', BIG, refusedBy({ cpu: 2 }))],
  );

  const closed = [node('n1', { zone: 'a', cordoned: true }), node('n2', { zone: 'b', cordoned: true })];
  const unbound = volume('data', { raw: { spec: { volumeName: undefined }, status: { phase: 'Pending' } } });
  const chased = [uncordon('n1'), wait(), uncordon('n2'), ...empty('n1'), uncordon('n1')];
  proves('a drain of the node that it may have taken', [closed, web([pending()])], chased, ANY_DOWNTIME);
  leavesOpen(
    'it if its volume was made there',
    [closed, unbound, web([pending()], { claim: 'data' })],
    chased,
    [unknown(5, 'volume', WEB, 'data')],
    ANY_DOWNTIME,
  );
});
