import { describe } from 'vitest';
import {
  barePod,
  budget,
  can,
  cordon,
  deleted,
  does,
  drain,
  empty,
  job,
  leavesOpen,
  nodes,
  OPERATOR,
  pending,
  proves,
  refusedBy,
  refutes,
  terminating,
  unknown,
  upgrade,
  wait,
  web,
} from '../support.js';

const shop = [nodes(3), web(['n1', 'n2'])];

describe('no-orphans', () => {
  const debug = barePod('debug', { on: ['n1'] });
  refutes('the eviction of a bare pod', [...shop, debug], empty('n1'), [
    does(2, 'no-orphans: bare-pod', 'pod/shop/debug'),
  ]);
  proves('it if the goal gives the pod up', [...shop, debug], empty('n1'), { accept: [deleted('debug')] });
  refutes(
    'it if the goal gives up another',
    [...shop, debug, barePod('shell', { on: ['n1'] })],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('shell')] },
  );
  proves('a drain that leaves the bare pod alone', [...shop, debug], empty('n2'));
  proves(
    'a drain of a bare pod that is on its way out',
    [...shop, barePod('debug', { on: [terminating('n1')] })],
    empty('n1'),
  );
  proves(
    'that a bare pod which was given up needs no room',
    [nodes(2), barePod('debug', { on: ['n1'], cpu: 3000 }), web(['n1', 'n2'], { cpu: 1000 })],
    empty('n1'),
    { accept: [deleted('debug')] },
  );

  const report = (on, backoffLimit, raw = undefined) => [nodes(3), job('report', { on, backoffLimit, raw })];
  const spent = (needed, found) => ({ related: ['job/shop/report'], needed, found });
  const OUT = 'no-orphans: job-out-of-retries';
  proves('the eviction of a Job with one retry', report(['n1'], 1), empty('n1'));
  refutes('that of one with none', report(['n1'], 0), empty('n1'), [does(2, OUT, 'pod/shop/report-0', spent(1, 0))]);
  proves('it if the goal gives the pod up', report(['n1'], 0), empty('n1'), { accept: [deleted('report-0')] });
  refutes('that of one which has used its retries', report(['n1'], 2, { status: { failed: 2 } }), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);
  refutes('two evictions for one retry', report(['n1', 'n1'], 1), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(2, 1)),
    does(2, OUT, 'pod/shop/report-1', spent(2, 1)),
  ]);
  refutes('an upgrade that can chase one pod past its retries', report(['n1'], 2), upgrade(['n1', 'n2', 'n3']), [
    can(10, OUT, 'job/shop/report', spent(1, 0)),
  ]);
  proves('it with a retry for each node', report(['n1'], 3), upgrade(['n1', 'n2', 'n3']));
  const onEviction = (action) => ({
    spec: { podFailurePolicy: { rules: [{ action, onPodConditions: [{ type: 'DisruptionTarget' }] }] } },
  });
  proves('the eviction of a Job that ignores it', report(['n1'], 0, onEviction('Ignore')), upgrade(['n1', 'n2']));
  refutes('that of a Job that fails on it', report(['n1'], 6, onEviction('FailJob')), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);
  refutes('that of an index with no retry', report(['n1'], 6, { spec: { backoffLimitPerIndex: 0 } }), empty('n1'), [
    does(2, OUT, 'pod/shop/report-0', spent(1, 0)),
  ]);

  refutes(
    'the loss of a protected pod, which the goal cannot give up',
    [...shop, debug],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('debug')], policy: { protectedWorkloads: ['shop/debug'] } },
  );
  refutes(
    'that of a critical one',
    [...shop, debug],
    empty('n1'),
    [does(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
    { accept: [deleted('debug')], policy: { criticalWorkloads: ['shop/debug'] } },
  );
  refutes(
    'the failure of a Job whose other pod the goal does not give up',
    report(['n1', 'n2'], 0),
    empty('n1'),
    [does(2, OUT, 'pod/shop/report-1', spent(1, 0))],
    { accept: [deleted('report-0')] },
  );

  refutes(
    'that of a Job whose retry is gone only if an earlier pod is found again',
    report(['n1', 'n2'], 1),
    [...empty('n1'), cordon('n2'), drain('n2'), wait()],
    [can(5, OUT, 'job/shop/report', spent(2, 0)), can(5, OUT, 'pod/shop/report-1', spent(2, 0))],
  );
  refutes(
    'that of a bare pod which was pending, and may be on the node',
    [...shop, barePod('debug', { on: [pending()] })],
    empty('n3'),
    [can(2, 'no-orphans: bare-pod', 'pod/shop/debug')],
  );
});

describe('an owner of an unknown kind', () => {
  const shop = (options = {}, ...more) => [nodes(3), web(['n1', 'n2'], options), ...more];
  const recreated = { policy: { assume: { recreated: ['Cluster'] } } };

  const pg = (options = {}) => shop({}, barePod('pg', { on: ['n1'], owner: OPERATOR, ...options }));
  const PG = 'cluster/shop/pg';
  leavesOpen('the eviction of its pod', pg(), empty('n1'), [unknown(2, 'unknown-owner', PG, 'Cluster')]);
  proves('it if the policy says that the pod comes back', pg(), empty('n1'), recreated);
  proves('it if the goal gives the pod up', pg({ cpu: 3900 }), [cordon('n3'), ...empty('n1')], {
    accept: [deleted('pg')],
  });
  leavesOpen(
    'it if the goal gives up only one of two',
    pg({ on: ['n1', 'n1'] }),
    empty('n1'),
    [unknown(2, 'unknown-owner', PG, 'Cluster')],
    { accept: [deleted('pg-0')] },
  );
  refutes(
    'a pod that was given up, and comes back to no node',
    pg({ nodeSelector: { disk: 'ssd' } }),
    empty('n1'),
    [does(3, 'placement: no-node', PG, refusedBy({ selector: 3 }))],
    { ...recreated, accept: [deleted('pg')] },
  );
  refutes(
    'a second eviction under a budget that counted on the pod which was given up',
    [...pg({ on: ['n1', 'n3'] }), budget('pg', { minAvailable: 1 })],
    [...empty('n1'), ...empty('n3')],
    [can(5, 'budget: below-minimum', 'budget/shop/pg', { needed: 1, found: 0, related: [PG] })],
    { accept: [deleted('pg-0'), deleted('pg-1')] },
  );
  proves('a drain of another node', pg(), empty('n2'));
});
