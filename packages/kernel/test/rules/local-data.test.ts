import { describe, expect, it } from 'vitest';
import {
  budget,
  can,
  cordon,
  does,
  drain,
  empty,
  job,
  nodes,
  proves,
  refutes,
  restart,
  scale,
  verdictOf,
  WEB,
  wait,
  web,
} from '../support.js';

describe('local-data', () => {
  const cached = (emptyDir) => [nodes(3), web(['n1', 'n2'], { emptyDir })];
  const dropping = (node) => [cordon(node), { ...drain(node), deleteEmptyDirData: true }, wait()];
  refutes('the loss of an emptyDir', cached('cache'), empty('n1'), [
    does(2, 'local-data: empty-dir', WEB, { related: ['cache'] }),
  ]);
  proves('it if the drain says so', cached('cache'), dropping('n1'));
  refutes(
    'a later drain that does not, and may find the new pod',
    cached('cache'),
    [...dropping('n1'), ...empty('n3')],
    [can(5, 'local-data: empty-dir', WEB, { related: ['cache'] })],
  );
  proves('the loss of a service mesh volume', cached('istio-envoy'), empty('n1'));
  proves('it beside an entry for one workload', cached('istio-envoy'), empty('n1'), {
    policy: { scratchVolumes: ['shop/api/cache'] },
  });
  refutes(
    'it once bare names replace the default',
    cached('istio-envoy'),
    empty('n1'),
    [does(2, 'local-data: empty-dir', WEB, { related: ['istio-envoy'] })],
    {
      policy: { scratchVolumes: ['cache'] },
    },
  );
  proves('the loss of one that the policy calls scratch', cached('cache'), empty('n1'), {
    policy: { scratchVolumes: ['ca*'] },
  });

  it.each([
    ['shop/web/cache', []],
    ['shop/*/cache', []],
    ['shop/api/cache', ['empty-dir']],
    ['shop/web/keys', ['empty-dir']],
    ['sh*', ['empty-dir']],
  ])('with %s as scratch, the drain fails for %j', (entry, reasons) => {
    const { failures } = verdictOf(cached('cache'), empty('n1'), { policy: { scratchVolumes: [entry] } });
    expect(failures.map(({ reason }) => reason)).toEqual(reasons);
  });

  it.each([
    ['a drain', 'cache', dropping('n1'), ['cache']],
    ['a rollout', 'cache', [restart('web'), wait()], ['cache']],
    ['a scale-up', 'cache', [scale('web', 3), wait()], []],
    ['a drain of scratch space', 'istio-envoy', dropping('n1'), []],
  ])('lists what %s empties', (_, emptyDir, steps, losesData) => {
    expect(verdictOf(cached(emptyDir), steps).workloads).toMatchObject([{ object: WEB, losesData }]);
  });

  it('lists a Job only if it loses data or has a budget', () => {
    const jobs = [job('a', { on: ['n1'] }), job('b', { on: ['n1'], emptyDir: 'work' }), job('c', { on: ['n1', 'n2'] })];
    const { workloads } = verdictOf([nodes(2), jobs, budget('c', { minAvailable: 1 })], dropping('n1'));
    expect(workloads.map(({ object, floor }) => [object, floor])).toEqual([
      ['job/shop/b', 0],
      ['job/shop/c', 1],
    ]);
  });
});
