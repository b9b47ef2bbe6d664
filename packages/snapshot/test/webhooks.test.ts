import { describe, expect, it } from 'vitest';
import { findingsOf } from './findings.js';
import { deployment, empty, nodes, restart, scale, wait, web, webhook } from './support.js';

const rule = (resources, operations = ['CREATE'], group = '') => ({
  rules: [{ apiGroups: [group], operations, resources }],
});
const inNamespace = (name) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
const behind = (on, fields, labels = {}) => [
  nodes(2),
  web(['n1', 'n2'], { labels }),
  deployment('system/gate', { on }),
  webhook('gate', fields),
];
const roll = [restart('web'), wait()];

describe('a webhook on evictions', () => {
  const evictions = rule(['pods/eviction']);
  const KUBEVIRT = 'virt-launcher-eviction-interceptor.kubevirt.io';
  const STRIMZI = 'strimzi-drain-cleaner.strimzi.io';
  const allBut = { matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['system'] }] };

  it.each([
    ['in each namespace', evictions, {}, true],
    ['in all namespaces but one', { ...evictions, namespaceSelector: allBut }, {}, true],
    ['in this namespace', { ...evictions, ...inNamespace('shop') }, {}, true],
    ['in another', { ...evictions, ...inNamespace('pay') }, {}, false],
    ['whose failure is ignored', { ...evictions, failurePolicy: 'Ignore' }, {}, true],
    ['and on pods', rule(['pods', 'pods/eviction'], ['CREATE', 'DELETE']), {}, true],
    ['among all else, as a policy engine', rule(['*', 'pods/exec', 'pods/eviction'], ['CREATE'], '*'), {}, false],
    [
      'that needs a label, which no eviction has',
      { ...evictions, objectSelector: { matchLabels: { app: 'web' } } },
      {},
      false,
    ],
    ['of KubeVirt, for a virtual machine', { ...evictions, name: KUBEVIRT }, { 'kubevirt.io': 'virt-launcher' }, true],
    ['of KubeVirt, for another pod', { ...evictions, name: KUBEVIRT }, {}, false],
    ['of Strimzi, for a broker', { ...evictions, name: STRIMZI }, { 'strimzi.io/name': 'main-kafka' }, true],
    ['of Strimzi, for another pod', { ...evictions, name: STRIMZI }, {}, false],
  ])('%s', (_, fields, labels, isOpen) => {
    const findings = findingsOf(behind(['n2'], fields, labels), empty('n1'));
    expect(findings).toEqual(isOpen ? [`eviction-webhook ${fields.name ?? 'gate.example'}`] : []);
  });

  it('has no say in a rollout or a scale', () => {
    expect(findingsOf(behind(['n2'], evictions), [...roll, scale('web', 1), wait()])).toEqual([]);
  });
});

describe('a webhook that is down stops', () => {
  it.each([
    ['a new pod, by `pods/*`', rule(['pods/*']), roll, true],
    ['its binding', rule(['pods/binding']), roll, true],
    ['the deletion of a pod', rule(['pods'], ['DELETE']), [scale('web', 1), wait()], true],
    ['a change of a Deployment', rule(['deployments'], ['UPDATE'], 'apps'), roll, true],
    ['a scale', rule(['*/scale'], ['UPDATE'], 'apps'), [scale('web', 1), wait()], true],
    ['a new ReplicaSet', rule(['replicasets'], ['CREATE'], 'apps'), roll, true],
    ['no rollout by new Deployments', rule(['deployments'], ['CREATE'], 'apps'), roll, false],
    ['no Deployment by StatefulSets', rule(['statefulsets'], ['*'], 'apps'), roll, false],
    ['no Deployment by those of another group', rule(['deployments'], ['*'], 'example.com'), roll, false],
    ['no rollout by `pods/exec`', rule(['pods/exec'], ['*']), roll, false],
    ['nothing in another namespace', { ...rule(['*'], ['*'], 'apps'), ...inNamespace('pay') }, roll, false],
  ])('%s', (_, fields, steps, isOpen) => {
    expect(findingsOf(behind([], fields), steps)).toEqual(isOpen ? ['webhook-down gate.example'] : []);
    expect(findingsOf(behind(['n2'], fields), steps)).toEqual([]);
  });
});
