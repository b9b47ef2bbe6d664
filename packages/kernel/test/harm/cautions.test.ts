import { describe, expect, it } from 'vitest';
import { dataLossGoal } from '../../src/index.js';
import {
  barePod,
  deleted,
  downtime,
  empty,
  harmsOf,
  job,
  nodes,
  restart,
  two,
  volume,
  WEB,
  wait,
  web,
} from './support.js';

describe('the other harms', () => {
  const marked = { node: 'n1', raw: { metadata: { annotations: { 'karpenter.sh/do-not-disrupt': 'true' } } } };

  it.each([
    [{ kind: 'job-interrupted', count: 1 }, [job('export', { on: ['n1'], backoffLimit: 2 })], empty('n1')],
    [{ kind: 'do-not-disrupt' }, [web([marked, 'n2'])], empty('n1')],
    [{ kind: 'slow-stop', count: 900 }, [web(two, { podSpec: { terminationGracePeriodSeconds: 900 } })], empty('n1')],
    [
      { kind: 'two-writers', related: ['files'] },
      [web(['n1'], { claim: 'files' }), volume('files', { node: 'n1' })],
      [restart('web'), wait()],
    ],
  ])('%j is named, but not for a plan that spares it', (harm, parts, steps) => {
    expect(harmsOf([nodes(3), ...parts], steps)).toMatchObject([harm]);
    expect(harmsOf([nodes(3), ...parts], empty('n3'))).toEqual([]);
  });

  it('come in order: downtime, lost pods, data, Jobs', () => {
    const on = ['n1'];
    const parts = [nodes(2), job('a', { on }), barePod('b', { on }), web(on, { emptyDir: 'files' })];
    const accept = [deleted('b'), downtime('web'), dataLossGoal(WEB)];
    expect(harmsOf(parts, empty('n1'), { accept }).map(({ kind }) => kind)).toEqual([
      'downtime',
      'pod-lost',
      'data-lost',
      'job-interrupted',
    ]);
  });
});
