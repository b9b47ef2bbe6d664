import { describe } from 'vitest';
import { can, does, empty, nodes, proves, quota, refutes, scale, WEB, wait, web } from '../support.js';

describe('admission', () => {
  const enforcing = (level) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'shop', labels: { 'pod-security.kubernetes.io/enforce': level } },
  });
  const shop = (level) => [nodes(3), enforcing(level), web(['n1', 'n2'])];
  proves('a pod that Pod Security admits', shop('baseline'), empty('n1'));
  refutes('one that it no longer does', shop('restricted'), empty('n1'), [
    does(2, 'placement: not-admitted', WEB, { name: 'PodSecurity' }),
  ]);
  proves('a drain that does not touch it', shop('restricted'), empty('n3'));
});

describe('a pod that admission refuses', () => {
  const parts = [nodes(1), web(['n1'], { cpu: 0 }), quota('all', { cpu: 1000 })];
  const refusal = (finding) =>
    finding(1, 'quota: quota-needs-value', WEB, { name: 'requests.cpu', related: ['quota/shop/all'] });
  refutes('in each run', parts, [scale('web', 3), wait()], [refusal(does)]);
  refutes('in some runs, before a scale-down', parts, [scale('web', 3), scale('web', 1), wait()], [refusal(can)]);
});
