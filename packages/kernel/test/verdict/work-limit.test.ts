import { describe } from 'vitest';
import { cordon, DB, drain, leavesOpen, nodes, PLAN, scale, statefulSet, unknown, wait, web } from '../support.js';

describe('the limit of work', () => {
  leavesOpen(
    'a plan that is too large to follow',
    [nodes(1), statefulSet('db', { on: ['n1'] })],
    [scale(DB, 1_000_000), wait()],
    [unknown(1, 'work-limit', PLAN)],
  );
  leavesOpen(
    'it, and does not blame the steps that were not run',
    [nodes(2), statefulSet('db', { on: ['n1', 'n2'] }), web(['n1', 'n2'])],
    [cordon('n1'), scale(DB, 1_000_000), wait(), drain('n1'), wait()],
    [unknown(2, 'work-limit', PLAN)],
  );
});
