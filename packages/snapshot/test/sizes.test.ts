import { describe, expect, it } from 'vitest';
import { parseQuantity } from '../src/index.js';
import {
  container,
  DB,
  described,
  limitRange,
  newPod,
  newPodIn,
  node,
  nodes,
  pending,
  resource,
  snapshotOf,
  statefulSet,
  terminating,
  web,
  workloadIn,
} from './support.js';

const MiB = 2 ** 20;
const sized = (podSpec, ...more) => newPod(nodes(1), web(['n1'], { podSpec }), ...more);
const cpu = (name, request, fields = {}) => container(name, { cpu: request }, undefined, fields);
const sidecar = (name, request) => cpu(name, request, { restartPolicy: 'Always' });

describe('a quantity, in billionths', () => {
  it.each([
    ['0', 0n],
    ['1', 10n ** 9n],
    ['+1', 10n ** 9n],
    ['1.', 10n ** 9n],
    ['.5', 5n * 10n ** 8n],
    ['0.1', 10n ** 8n],
    ['007', 7n * 10n ** 9n],
    ['1n', 1n],
    ['1u', 1000n],
    ['250m', 25n * 10n ** 7n],
    ['1k', 10n ** 12n],
    ['1M', 10n ** 15n],
    ['1G', 10n ** 18n],
    ['1T', 10n ** 21n],
    ['1P', 10n ** 24n],
    ['1E', 10n ** 27n],
    ['1Ki', 1024n * 10n ** 9n],
    ['1.5Gi', 1_610_612_736n * 10n ** 9n],
    ['1Ei', 2n ** 60n * 10n ** 9n],
    ['129e6', 129n * 10n ** 15n],
    ['1E3', 10n ** 12n],
    ['1e-3', 10n ** 6n],
    ['9007199254740993', 9_007_199_254_740_993n * 10n ** 9n],
    ['0.1n', 1n],
  ])('%s', (text, amount) => {
    expect(parseQuantity(text)).toBe(amount);
  });

  it.each([
    '',
    '.',
    'm',
    '-1',
    '1K',
    '1ki',
    '1mi',
    '1 Gi',
    '1GB',
    '1,5',
    '1.2.3',
    '0x10',
    '1e',
    '1e3m',
    'NaN',
    '1e999',
    '1\n',
  ])('is not %j', (text) => {
    expect(parseQuantity(text)).toBeUndefined();
  });
});

describe('what a pod asks for', () => {
  it.each([
    ['the sum of its containers, exactly', { containers: [cpu('a', '0.1'), cpu('b', '0.2')] }, { cpu: 300 }],
    ['a number, as YAML gives it', { containers: [cpu('a', 0.5)] }, { cpu: 500 }],
    [
      'rounded up once, after the sum',
      { containers: [container('a', { cpu: '400u', memory: '1200m' }), cpu('b', '400u')] },
      { cpu: 1, memory: 2 },
    ],
    [
      'a limit where there is no request',
      { containers: [container('a', { cpu: '1' }, { cpu: '2', memory: '1Mi' })] },
      { cpu: 1000, memory: MiB },
    ],
    ['a request of 0 beside a limit', { containers: [container('a', { cpu: '0' }, { cpu: '2' })] }, {}],
    [
      'its largest init container, for each resource',
      {
        containers: [container('a', { cpu: '1', memory: '2Mi' })],
        initContainers: [container('i', { cpu: '3', memory: '1Mi' }), cpu('j', '2')],
      },
      { cpu: 3000, memory: 2 * MiB },
    ],
    [
      'a sidecar beside its containers',
      { containers: [cpu('a', '1')], initContainers: [sidecar('s', '2')] },
      { cpu: 3000 },
    ],
    [
      'an init container beside the sidecars before it',
      { containers: [cpu('a', '1')], initContainers: [sidecar('s', '2'), cpu('i', '3')] },
      { cpu: 5000 },
    ],
    [
      'but not those after it',
      { containers: [cpu('a', '1')], initContainers: [cpu('i', '4'), sidecar('s', '2')] },
      { cpu: 4000 },
    ],
    [
      'its own request, where it has one',
      { containers: [container('a', { cpu: '1', memory: '1Mi' })], resources: { requests: { cpu: '2' } } },
      { cpu: 2000, memory: MiB },
    ],
    [
      'its own limit, if nothing has a request',
      { containers: [container('a')], resources: { limits: { cpu: '2' } } },
      { cpu: 2000 },
    ],
    ['overhead on top', { containers: [cpu('a', '1')], overhead: { cpu: '250m' } }, { cpu: 1250 }],
    [
      'any other resource',
      {
        containers: [container('a', { 'ephemeral-storage': '1Ki' }, { 'example.com/gpu': 2, 'hugepages-2Mi': '2Mi' })],
      },
      { 'ephemeral-storage': 1024, 'example.com/gpu': 2, 'hugepages-2Mi': 2 * MiB },
    ],
  ])('is %s', (_, podSpec, requests) => {
    expect(sized(podSpec).requests).toEqual({ pods: 1, ...requests });
  });

  it('lies between its template and its live pods', () => {
    const { requests, leastRequests } = newPod(nodes(1), web(['n1'], { cpu: 100, memory: 64, sidecarCpu: 50 }));
    expect(requests).toEqual({ pods: 1, cpu: 150, memory: 80 * MiB });
    expect(leastRequests).toEqual({ pods: 1, cpu: 100, memory: 64 * MiB });
  });

  it('takes the overhead and the nodes of its RuntimeClass', () => {
    const scheduling = { nodeSelector: { runtime: 'kata' }, tolerations: [{ key: 'kata', operator: 'Exists' }] };
    const kata = resource('node.k8s.io/v1', 'RuntimeClass', 'kata', {
      overhead: { podFixed: { cpu: '250m' } },
      scheduling,
    });
    const pod = sized(
      { runtimeClassName: 'kata' },
      kata,
      node('n2', { labels: { runtime: 'kata' }, taints: ['kata'] }),
    );
    expect(pod).toMatchObject({ requests: { cpu: 350 }, nodes: ['n2'] });
  });

  it('is the larger of what it asks and what it holds, during a resize', () => {
    const status = {
      conditions: [{ type: 'PodResizeInProgress', status: 'True' }],
      containerStatuses: [{ name: 'app', resources: { requests: { cpu: '2', memory: '1Mi' } } }],
    };
    const snapshot = snapshotOf(nodes(1), web([{ node: 'n1', raw: { status } }]));
    expect(described(snapshot, workloadIn(snapshot).groups[0].pods[0].shape).requests).toEqual({
      pods: 1,
      cpu: 2000,
      memory: 64 * MiB,
    });
  });
});

describe('a LimitRange', () => {
  const range = (fields, name = undefined) => limitRange([{ type: 'Container', ...fields }], name);
  const asking = (requests, limits = undefined) => ({ containers: [container('app', requests, limits)] });
  it.each([
    ['its default request', asking(), [range({ defaultRequest: { cpu: '1' }, default: { cpu: '2' } })], 1000],
    ['its default limit, for want of that', asking(), [range({ default: { cpu: '2' } })], 2000],
    [
      'nothing where the container has a limit',
      asking(undefined, { cpu: '500m' }),
      [range({ defaultRequest: { cpu: '100m' } })],
      500,
    ],
    [
      'the larger default, where two compete',
      asking(),
      [range({ defaultRequest: { cpu: '1' } }, 'a'), range({ defaultRequest: { cpu: '3' } }, 'b')],
      3000,
    ],
  ])('gives %s', (_, podSpec, ranges, millicores) => {
    expect(sized(podSpec, ranges).requests.cpu).toBe(millicores);
  });

  const refused = { reason: 'limit-range', name: 'cpu' };
  it.each([
    [{ type: 'Container', min: { cpu: '1' } }, undefined],
    [{ type: 'Container', min: { cpu: '1001m' } }, refused],
    [{ type: 'Container', max: { cpu: '2' } }, undefined],
    [{ type: 'Container', max: { cpu: '1999m' } }, refused],
    [{ type: 'Container', maxLimitRequestRatio: { cpu: '2' } }, undefined],
    [{ type: 'Container', maxLimitRequestRatio: { cpu: '1999m' } }, refused],
    [{ type: 'Pod', max: { cpu: '4' } }, undefined],
    [{ type: 'Pod', max: { cpu: '3999m' } }, refused],
  ])('judges two containers of 1 to 2 CPUs by %j', (limit, expected) => {
    const containers = ['a', 'b'].map((name) => container(name, { cpu: '1' }, { cpu: '2' }));
    expect(sized({ containers }, limitRange([limit])).refused).toEqual(expected);
  });

  it.each([
    ['refuses a pod whose request is above a default that was lowered', { default: { cpu: '200m' } }, refused],
    ['admits one whose old default is above the new maximum', { default: { cpu: '1' }, max: { cpu: '1' } }, undefined],
  ])('%s', (_, limits, expected) => {
    const old = { node: 'n1', raw: { spec: asking({ cpu: '500m' }, { cpu: '2' }) } };
    expect(newPod(nodes(1), web([old], { cpu: 500 }), range(limits)).refused).toEqual(expected);
  });

  it.each([
    [{ limits: { cpu: '2' } }, { default: { cpu: '2' }, defaultRequest: { cpu: '1' } }, undefined],
    [{ limits: { cpu: '2' } }, { default: { cpu: '2001m' }, defaultRequest: { cpu: '1' } }, refused],
    [{ limits: { cpu: '2' } }, { default: { cpu: '2' }, defaultRequest: { cpu: '1001m' } }, refused],
    [{ requests: { cpu: '1' } }, { defaultRequest: { cpu: '500m' } }, undefined],
    [{ requests: { cpu: '1' } }, { defaultRequest: { cpu: '501m' } }, refused],
  ])('keeps two containers within their pod of %j, or not, by %j', (resources, defaults, expected) => {
    const containers = ['a', 'b'].map((name) => container(name));
    expect(sized({ containers, resources }, range(defaults)).refused).toEqual(expected);
  });

  it.each([
    ['1Gi', undefined],
    ['1023Mi', { reason: 'limit-range', name: 'storage' }],
  ])('judges a new claim of 1Gi by a maximum of %s', (storage, expected) => {
    const snapshot = snapshotOf(
      nodes(1),
      statefulSet('db', { on: ['n1'], volumes: 'anywhere' }),
      limitRange([{ type: 'PersistentVolumeClaim', max: { storage } }]),
    );
    expect(described(snapshot, workloadIn(snapshot, DB).laterOrdinals[0]).refused).toEqual(expected);
    expect(newPodIn(snapshot, DB).refused).toBeUndefined();
  });
});

describe('a quota', () => {
  const limiting = (hard, spec = {}, used = {}) =>
    resource('v1', 'ResourceQuota', 'shop/q', { spec: { hard, ...spec }, status: { hard, used } });
  const containers = [
    container('app', { cpu: '1', memory: '1Mi' }, { cpu: '2', memory: '2Mi', 'example.com/gpu': '1' }),
  ];

  it('charges a pod under each name that Kubernetes counts', () => {
    const charges = {
      pods: 1,
      'count/pods': 1,
      cpu: 1000,
      'requests.cpu': 1000,
      'limits.cpu': 2000,
      memory: MiB,
      'limits.memory': 2 * MiB,
      'requests.example.com/gpu': 1,
    };
    const hard = Object.fromEntries([...Object.keys(charges), 'services'].map((name) => [name, '1Gi']));
    expect(sized({ containers }, limiting(hard)).charges).toEqual(charges);
  });

  const byClass = (operator, ...values) => ({
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
  });
  it.each([
    [{ scopes: ['BestEffort'] }, {}, false],
    [{ scopes: ['BestEffort'] }, { cpu: 0, memory: 0 }, true],
    [{ scopes: ['NotBestEffort', 'NotTerminating'] }, {}, true],
    [{ scopes: ['Terminating'] }, {}, false],
    [{ scopes: ['Terminating'] }, { podSpec: { activeDeadlineSeconds: 60 } }, true],
    [byClass('In', 'priority-10'), { priority: 10 }, true],
    [byClass('In', 'priority-10'), {}, false],
    [byClass('NotIn', 'priority-10'), {}, true],
    [byClass('Exists'), {}, false],
  ])('with %j counts a pod with %j: %s', (scope, options, counts) => {
    expect(newPod(nodes(1), web(['n1'], options), limiting({ pods: '9' }, scope)).charges).toEqual(
      counts ? { pods: 1 } : {},
    );
  });

  it('needs a limit of each container, init containers too', () => {
    const needs = { reason: 'quota-needs-value', name: 'limits.cpu', related: ['quota/shop/q'] };
    expect(sized({ containers }, limiting({ 'limits.cpu': '9' })).refused).toBeUndefined();
    expect(sized({ containers, initContainers: [cpu('setup', '1')] }, limiting({ 'limits.cpu': '9' })).refused).toEqual(
      needs,
    );
  });

  it.each([
    ['its status', ['n1'], '5', 5],
    ['the pods, if its status lags', ['n1', 'n1'], '1', 2],
    ['no pod that is leaving or has no node', ['n1', terminating('n1'), pending()], '3', 1],
  ])('has used %s', (_, on, pods, used) => {
    expect(snapshotOf(nodes(1), web(on), limiting({ pods: '9' }, {}, { pods })).quotas).toEqual([
      { object: 'quota/shop/q', resource: 'pods', hard: 9, used },
    ]);
  });
});
