import type { Plan, Step } from '@planproof/kernel';

const namespace = 'shop';

export const namespaceObject = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };

export const node = (name: string, labels = {}): object => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
  spec: {},
  status: { allocatable: { cpu: '4', memory: '16Gi', pods: '110' }, conditions: [{ type: 'Ready', status: 'True' }] },
});

const ownedBy = (kind: string, name: string): object[] => [
  { apiVersion: 'apps/v1', kind, name, uid: name, controller: true },
];

interface Flaws {
  budget?: object;
  strategy?: object;
  podSpec?: object;
}

/** A Deployment with one pod on each of these nodes, and a budget that needs all but one of them. */
export function service(app: string, nodes: string[], { budget, strategy, podSpec }: Flaws = {}): object[] {
  const [replicas, replicaSet, labels] = [nodes.length, `${app}-v1`, { app }];
  const selector = { matchLabels: labels };
  const containers = [
    { name: app, image: `registry.example/${app}:1.0`, resources: { requests: { cpu: '500m', memory: '512Mi' } } },
  ];
  const controller = {
    apiVersion: 'apps/v1',
    spec: { replicas, selector, strategy, template: { metadata: { labels }, spec: { containers, ...podSpec } } },
    status: { replicas, updatedReplicas: replicas, readyReplicas: replicas, availableReplicas: replicas },
  };
  return [
    { kind: 'Deployment', metadata: { namespace, name: app, uid: app }, ...controller },
    {
      kind: 'ReplicaSet',
      metadata: { namespace, name: replicaSet, uid: replicaSet, ownerReferences: ownedBy('Deployment', app) },
      ...controller,
    },
    ...nodes.map((nodeName, index) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        namespace,
        name: `${replicaSet}-${index}`,
        labels,
        ownerReferences: ownedBy('ReplicaSet', replicaSet),
      },
      spec: { nodeName, containers, ...podSpec },
      status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
    })),
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { namespace, name: app },
      spec: { ...(budget ?? { minAvailable: replicas - 1 }), selector },
    },
  ];
}

export const objects: object[] = [
  namespaceObject,
  ...['n1', 'n2', 'n3', 'n4'].map((name) => node(name)),
  ...service('cart', ['n1', 'n2']),
  ...service('checkout', ['n1', 'n2', 'n3']),
];

const wait: Step = { op: 'wait', timeoutSeconds: 300 };

const drainBoth = (name: string, between: Step[]): Plan => ({
  apiVersion: 'planproof/v1',
  kind: 'Plan',
  metadata: { name },
  goal: ['n1', 'n2'].flatMap((node) => [
    { node, field: 'unschedulable', to: true },
    { node, field: 'drained', to: true },
  ]),
  steps: [
    { op: 'cordon', node: 'n1' },
    { op: 'cordon', node: 'n2' },
    { op: 'drain', node: 'n1' },
    ...between,
    { op: 'drain', node: 'n2' },
    wait,
  ],
});

export const noWait: Plan = drainBoth('no-wait', []);
export const withWait: Plan = drainBoth('with-wait', [wait]);
