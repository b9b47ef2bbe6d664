import { describe } from 'vitest';
import {
  ANY_DOWNTIME,
  autoscaler,
  budget,
  can,
  DB,
  empty,
  nodes,
  proves,
  refuses,
  refutes,
  sick,
  statefulSet,
} from '../../support.js';

const db = (on, options = {}) => statefulSet('db', { on, ...options });

describe('a sick pod that needs a healthy one for its eviction', () => {
  const parts = (on, options) => [nodes(2), db(on, options), budget('db', { maxUnavailable: 2 })];
  refutes(
    'if that one can go first, and then waits for it',
    parts([sick('n1'), 'n1']),
    empty('n1'),
    [can(2, 'progress: sick-pod-blocks', DB)],
    ANY_DOWNTIME,
  );
  proves(
    'if that one comes back out of order',
    parts([sick('n1'), 'n1'], { parallel: true }),
    empty('n1'),
    ANY_DOWNTIME,
  );
  proves('if the budget keeps one', parts([sick('n1'), 'n1', 'n2']), empty('n1', 'budgets'), ANY_DOWNTIME);
  refuses(
    'if the budget keeps none at the lowest count',
    [...parts([sick('n1'), 'n1', 'n2']), autoscaler('db', { min: 2, max: 3 })],
    empty('n1', 'budgets'),
    'sick-pod-blocks',
    ANY_DOWNTIME,
  );
  proves('if that one is on another node', parts([sick('n1'), 'n2']), empty('n1'), ANY_DOWNTIME);
});
