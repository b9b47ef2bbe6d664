import { describe, expect, it } from 'vitest';
import {
  container,
  deployment,
  newPod,
  newPodIn,
  nodes,
  resource,
  sick,
  snapshotOf,
  web,
  webhook,
  workloadIn,
} from './support.js';

const refusedBy = (name) => ({ reason: 'not-admitted', name });
const namespace = (metadata) => resource('v1', 'Namespace', 'shop', { metadata });

describe('Pod Security', () => {
  const confined = {
    allowPrivilegeEscalation: false,
    runAsNonRoot: true,
    seccompProfile: { type: 'RuntimeDefault' },
    capabilities: { drop: ['ALL'] },
  };
  const running = (context, podSpec = {}) => ({
    containers: [container('app', {}, {}, { securityContext: { ...confined, ...context } })],
    ...podSpec,
  });
  const LEVELS = ['restricted', 'baseline', 'privileged'];
  it.each([
    ['a confined pod', running({}), 'restricted'],
    [
      'what the pod sets for its containers',
      running(
        { runAsNonRoot: undefined, seccompProfile: undefined },
        { securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } } },
      ),
      'restricted',
    ],
    [
      'a safe sysctl',
      running({}, { securityContext: { sysctls: [{ name: 'net.ipv4.tcp_syncookies', value: '1' }] } }),
      'restricted',
    ],
    ['user 0', running({ runAsUser: 0 }), 'baseline'],
    ['escalation', running({ allowPrivilegeEscalation: undefined }), 'baseline'],
    ['an ordinary capability', running({ capabilities: { drop: ['ALL'], add: ['CHOWN'] } }), 'baseline'],
    ['an init container that is not confined', running({}, { initContainers: [container('setup')] }), 'baseline'],
    ['an NFS volume', running({}, { volumes: [{ name: 'files', nfs: {} }] }), 'baseline'],
    ['NET_ADMIN', running({ capabilities: { add: ['NET_ADMIN'] } }), 'privileged'],
    ['privileged', running({ privileged: true }), 'privileged'],
    ['no seccomp', running({ seccompProfile: { type: 'Unconfined' } }), 'privileged'],
    ['an SELinux type', running({ seLinuxOptions: { type: 'spc_t' } }), 'privileged'],
    [
      'an unsafe sysctl',
      running({}, { securityContext: { sysctls: [{ name: 'net.core.somaxconn', value: '1024' }] } }),
      'privileged',
    ],
    ['the network of the host', running({}, { hostNetwork: true }), 'privileged'],
    ['a path of the host', running({}, { volumes: [{ name: 'logs', hostPath: { path: '/var/log' } }] }), 'privileged'],
  ])('takes %s from its level on', (_, podSpec, level) => {
    const under = (enforced) =>
      newPod(
        nodes(1),
        web(['n1'], { podSpec }),
        namespace({ labels: { 'pod-security.kubernetes.io/enforce': enforced } }),
      ).refused;
    expect(LEVELS.map(under)).toEqual(
      LEVELS.map((_, index) => (index < LEVELS.indexOf(level) ? refusedBy('PodSecurity') : undefined)),
    );
  });
});

describe('classes and namespaces', () => {
  const priorityClass = (name, value, fields = {}) =>
    resource('scheduling.k8s.io/v1', 'PriorityClass', name, { value, ...fields });
  it.each([
    ['NamespaceLifecycle', {}, namespace({ deletionTimestamp: '2025-01-01T00:00:00Z' })],
    ['Priority', { priorityClassName: 'gone' }, priorityClass('other', 1)],
    ['RuntimeClass', { runtimeClassName: 'gone' }, resource('node.k8s.io/v1', 'RuntimeClass', 'other')],
  ])('%s refuses a new pod that was once admitted', (plugin, podSpec, object) => {
    expect(newPod(nodes(1), web(['n1'], { podSpec }), object).refused).toEqual(refusedBy(plugin));
  });

  it.each([
    ['no class', {}, [], 0, false],
    ['the global default of today', {}, [priorityClass('normal', 5, { globalDefault: true })], 5, true],
    [
      'its class, at the value of today',
      { priorityClassName: 'high' },
      [priorityClass('high', 9), priorityClass('normal', 5, { globalDefault: true })],
      9,
      true,
    ],
    [
      'a class that never preempts',
      { priorityClassName: 'high' },
      [priorityClass('high', 9, { preemptionPolicy: 'Never' })],
      9,
      false,
    ],
  ])('a new pod has the priority of %s', (_, podSpec, classes, priority, preempts) => {
    expect(newPod(nodes(1), web(['n1'], { podSpec }), classes)).toMatchObject({ priority, preempts });
  });
});

describe('a webhook', () => {
  const rule = (resources, operations = ['CREATE']) => ({ rules: [{ apiGroups: [''], operations, resources }] });
  const inNamespace = (name) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
  const behind = (on, fields) =>
    snapshotOf(nodes(1), web(['n1']), deployment('system/gate', { on }), webhook('gate', fields));
  const isDown = { trigger: 'webhook-down', name: 'gate.example' };

  it.each([
    ['with a ready pod', ['n1', sick('n1')], {}, undefined],
    ['with only sick pods', [sick('n1')], {}, isDown],
    ['with no pod', [], {}, isDown],
    ['whose failure is ignored', [], { failurePolicy: 'Ignore' }, undefined],
    ['for this namespace', [], inNamespace('shop'), isDown],
    ['for another', [], inNamespace('pay'), undefined],
    ['for other pods', [], { objectSelector: { matchLabels: { app: 'api' } } }, undefined],
    ['for all resources', [], rule(['*'], ['*']), isDown],
    ['for other resources', [], rule(['services']), undefined],
    ['for updates', [], rule(['pods'], ['UPDATE']), undefined],
    ['outside the cluster', [], { clientConfig: { url: 'https://gate.example' } }, undefined],
  ])('%s', (_, on, fields, cause) => {
    expect(newPodIn(behind(on, fields)).unknown).toEqual(cause);
  });

  it.each([
    [{}, true],
    [inNamespace('shop'), false],
  ])('with %j must admit its own pods: %s', (fields, admitsItself) => {
    expect(workloadIn(behind(['n1'], fields), 'deployment/system/gate').webhook).toEqual({
      name: 'gate.example',
      admitsItself,
    });
  });
});
