// Ways in which a new pod differs from its template, or from the pods that were admitted before it.

import { check } from '@planproof/kernel';
import { describe, expect, it } from 'vitest';
import { toSnapshot } from '../src/index.js';
import { findingsOf } from './findings.js';
import {
  api,
  cluster,
  container,
  cordon,
  deployment,
  drain,
  empty,
  node,
  nodes,
  plan,
  resource,
  scale,
  wait,
  web,
} from './support.js';

const namespace = (metadata) => resource('v1', 'Namespace', 'shop', { metadata });

describe('Pod Security', () => {
  const enforcing = (level, version) =>
    namespace({
      labels: { 'pod-security.kubernetes.io/enforce': level, 'pod-security.kubernetes.io/enforce-version': version },
    });
  const app = (fields) => ({ containers: [container('app', {}, {}, fields)] });
  const probed = app({ readinessProbe: { httpGet: { host: '127.0.0.1', port: 80 } } });
  const hooked = app({ lifecycle: { preStop: { httpGet: { host: '127.0.0.1', port: 80 } } } });
  const tuned = (name) => ({ securityContext: { sysctls: [{ name, value: '1' }] } });
  const confined = (securityContext) => ({
    securityContext,
    ...app({
      securityContext: {
        allowPrivilegeEscalation: false,
        runAsNonRoot: true,
        runAsUser: 1000,
        seccompProfile: { type: 'RuntimeDefault' },
        capabilities: { drop: ['ALL'] },
      },
    }),
  });
  const OPEN = ['unmodelled-field pod-security.kubernetes.io/enforce-version'];
  it.each([
    ['a probe of a host', probed, 'baseline', undefined, OPEN],
    ['a hook on a host', hooked, 'baseline', 'v1.34', OPEN],
    ['a probe of a host', probed, 'baseline', 'v1.33', []],
    ['a probe of a host', probed, 'privileged', undefined, []],
    ['a probe of the pod', app({ readinessProbe: { httpGet: { port: 80 } } }), 'baseline', undefined, []],
    ['a sysctl of 1.29', tuned('net.ipv4.tcp_keepalive_time'), 'baseline', 'v1.28', ['not-admitted']],
    ['a sysctl of 1.29', tuned('net.ipv4.tcp_keepalive_time'), 'baseline', 'v1.29', []],
    ['a sysctl of 1.32', tuned('net.ipv4.tcp_rmem'), 'baseline', 'latest', []],
    ['user 0 that each container overrides', confined({ runAsUser: 0 }), 'restricted', undefined, ['not-admitted']],
    [
      'root that each container overrides',
      confined({ runAsNonRoot: false }),
      'restricted',
      undefined,
      ['not-admitted'],
    ],
    ['confined containers', confined({}), 'restricted', undefined, []],
  ])('%s: %#', (_, podSpec, level, version, findings) => {
    const parts = [nodes(2), web(['n1', 'n2'], { podSpec }), enforcing(level, version)];
    expect(findingsOf(parts, empty('n1'))).toEqual(findings);
  });

  it.each([
    ['unconfined', ['not-admitted']],
    ['runtime/default', []],
    ['localhost/own', []],
  ])('the AppArmor annotation %s', (profile, findings) => {
    const annotations = { 'container.apparmor.security.beta.kubernetes.io/app': profile };
    const raw = { spec: { template: { metadata: { annotations } } } };
    const parts = [nodes(1), api(['n1']), web([], { raw }), enforcing('baseline')];
    expect(findingsOf(parts, [scale('web', 1), wait()])).toEqual(findings);
  });
});

it.each([
  ['scheduler.alpha.kubernetes.io/node-selector', 'pool=gone', undefined, true],
  ['openshift.io/node-selector', 'pool=gone', undefined, true],
  ['scheduler.alpha.kubernetes.io/node-selector', 'pool=main,disk=fast', { pool: 'main' }, true],
  ['scheduler.alpha.kubernetes.io/node-selector', 'pool = main', { pool: 'main' }, false],
  ['openshift.io/node-selector', '', undefined, false],
])('a namespace with %s: %j, whose pods select %j', (key, value, nodeSelector, isOpen) => {
  const on = ['n1', 'n2'].map((name) => ({ node: name, raw: { spec: { nodeSelector } } }));
  const parts = [nodes(2, { labels: { pool: 'main' } }), web(on), namespace({ annotations: { [key]: value } })];
  expect(findingsOf(parts, empty('n1'))).toEqual(isOpen ? [`unmodelled-field ${key}`] : []);
});

it.each([
  ['one pod', ['n1'], ['unmodelled-field tolerations']],
  ['each pod', ['n1', 'n2'], []],
])('a toleration that %s has, and the template lacks', (_, patched, findings) => {
  const raw = { spec: { tolerations: [{ key: 'spot', operator: 'Exists' }] } };
  const on = ['n1', 'n2'].map((name) => ({ node: name, raw: patched.includes(name) ? raw : undefined }));
  const parts = [nodes(2, { cpu: 100 }), node('n3', { taints: ['spot'] }), web(on)];
  expect(findingsOf(parts, empty('n1'))).toEqual(findings);
});

it.each([
  [0, ['not-admitted']],
  [5, []],
])('a template with the priority %i, under a default class of 5', (priority, findings) => {
  const normal = resource('scheduling.k8s.io/v1', 'PriorityClass', 'normal', { value: 5, globalDefault: true });
  expect(findingsOf([nodes(2), web(['n1', 'n2'], { podSpec: { priority } }), normal], empty('n1'))).toEqual(findings);
});

it.each([
  [
    'restartPolicyRules',
    { containers: [container('app', {}, {}, { restartPolicyRules: [{ action: 'RestartAllContainers' }] })] },
  ],
  [undefined, { containers: [container('app', {}, {}, { restartPolicyRules: [{ action: 'Restart' }] })] }],
  [
    'bindMountOptions',
    { containers: [container('app', {}, {}, { volumeMounts: [{ name: 'a', bindMountOptions: ['noexec'] }] })] },
  ],
  ['hostUsers', { hostNetwork: true, hostUsers: false }],
  [undefined, { hostUsers: false }],
])('a feature that a node must declare: %s', (field, podSpec) => {
  const findings = findingsOf([nodes(2), web(['n1', 'n2'], { podSpec })], empty('n1'));
  expect(findings).toEqual(field ? [`unmodelled-field ${field}`] : []);
});

it.each([
  [{ namespaceSelector: {} }, ['quota-exceeded']],
  [{ namespaces: ['pay'] }, ['quota-exceeded']],
  [{}, []],
])('a quota that bars affinity across namespaces, and a preferred term with %j', (reach, findings) => {
  const podAffinityTerm = { topologyKey: 'kubernetes.io/hostname', labelSelector: {}, ...reach };
  const podAntiAffinity = { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm }] };
  const bar = resource('v1', 'ResourceQuota', 'shop/bar', {
    spec: { hard: { pods: '0' }, scopes: ['CrossNamespacePodAffinity'] },
  });
  const parts = [nodes(2), web(['n1', 'n2'], { podSpec: { affinity: { podAntiAffinity } } }), bar];
  expect(findingsOf(parts, empty('n1'))).toEqual(findings);
});

describe('a pod that is resized in place', () => {
  const cpu = (amount) => ({ cpu: `${amount}m` });
  const resizing = (reason, spec, status) => ({
    node: 'n2',
    raw: {
      spec,
      status: {
        conditions: [
          { type: 'Ready', status: 'True' },
          { type: 'PodResizePending', status: 'True', reason },
        ],
        ...status,
      },
    },
  });
  const held = (amount) => [{ name: 'app', resources: { requests: cpu(amount) } }];
  const sidecar = { initContainers: [container('proxy', cpu(100), {}, { restartPolicy: 'Always' })] };
  const beside = (pod) => [nodes(2), node('n3', { cpu: 2000 }), web(['n1', 'n3'], { cpu: 2000 }), api([pod])];

  it.each([
    [
      'what a sidecar holds',
      resizing('Deferred', sidecar, { initContainerStatuses: [{ ...held(3000)[0], name: 'proxy' }] }),
      ['no-room'],
    ],
    [
      'what is allocated',
      resizing('Deferred', {}, { containerStatuses: [{ ...held(100)[0], allocatedResources: cpu(3000) }] }),
      ['no-room'],
    ],
    ['no more than it holds', resizing('Deferred', {}, { containerStatuses: held(100) }), []],
  ])('takes %s', (_, pod, findings) => {
    expect(findingsOf(beside(pod), empty('n1'))).toEqual(findings);
  });

  it.each([
    ['Infeasible', ['no-ready-pod']],
    ['Deferred', []],
  ])('by more than its node has, as %s, and a moved pod that may land beside it', (reason, findings) => {
    const pod = resizing(reason, { containers: [container('app', cpu(4000))] }, { containerStatuses: held(100) });
    const parts = [node('n1', { cpu: 100 }), node('n2'), node('n3', { cpu: 9000 }), web(['n1']), api([pod])];
    const steps = [scale('web', 2), wait(), cordon('n1'), cordon('n2'), drain('n1'), drain('n2'), wait()];
    const onlyApi = { policy: { allowDowntime: ['shop/api'] } };
    expect(findingsOf(parts, steps, onlyApi)).toEqual(findings);
  });
});

describe('a dump without namespaces', () => {
  const verdictWith = (app) => {
    const term = {
      topologyKey: 'kubernetes.io/hostname',
      labelSelector: { matchLabels: { app } },
      namespaceSelector: { matchLabels: { team: 'shop' } },
    };
    const podSpec = { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
    const whole = cluster(nodes(2), web(['n1', 'n2']), deployment('pay/rival', { on: ['n2'], podSpec }));
    const objects = whole.filter(({ kind }) => kind !== 'Namespace');
    return check({ snapshot: toSnapshot(objects), plan: plan(objects, empty('n1')) });
  };

  it('cannot tell whom the anti-affinity of another pod keeps away', () => {
    expect(verdictWith('web').unknowns).toMatchObject([{ trigger: 'unmodelled-field', name: 'namespaceSelector' }]);
  });

  it('can if the labels of the pod settle it, and says what it lacked', () => {
    expect(verdictWith('api')).toMatchObject({ result: 'Proved', absentKinds: expect.arrayContaining(['Namespace']) });
  });
});
