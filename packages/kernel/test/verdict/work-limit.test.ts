import { describe } from 'vitest';
import { DB, leavesOpen, nodes, PLAN, scale, statefulSet, unknown, wait } from '../support.js';

describe('the limit of work', () => {
  leavesOpen(
    'a plan that is too large to follow',
    [nodes(1), statefulSet('db', { on: ['n1'] })],
    [scale(DB, 1_000_000), wait()],
    [unknown(1, 'work-limit', PLAN)],
  );
});
