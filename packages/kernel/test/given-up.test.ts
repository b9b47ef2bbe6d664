import { describe } from 'vitest';
import { api, barePod, budget, can, deleted, empty, job, nodes, proves, refutes, sick, web } from './support.js';

describe('a sick pod under a budget that keeps none', () => {
  const blocks = [can(2, 'progress: budget-blocks', 'budget/shop/shared', { needed: 1, found: 0 })];
  const shared = (...apps) => budget('shared', { apps, minAvailable: 0 });
  const giving = (...pods) => ({ accept: pods.map((pod) => deleted(pod)), policy: { allowDowntime: ['*'] } });
  const ailing = [nodes(2), web([sick('n1')]), barePod('debug', { on: ['n1'] })];

  refutes(
    'a drain that can first evict the one healthy pod, which is given up',
    [...ailing, shared('web', 'debug')],
    empty('n1'),
    blocks,
    giving('debug'),
  );
  refutes(
    'it if both are of one Job',
    [nodes(2), job('report', { on: ['n1', sick('n1')], backoffLimit: 0 }), shared('report')],
    empty('n1'),
    blocks,
    giving('report-0', 'report-1'),
  );
  proves(
    'it if the healthy pod stays, and the other is not under the budget',
    [...ailing, api(['n2']), shared('web', 'api')],
    empty('n1'),
    giving('debug'),
  );
});
