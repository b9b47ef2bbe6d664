import type { Step, SYNC_TRIGGERS, Trigger } from '@planproof/kernel';
import {
  autoscaler,
  barePod,
  cordon,
  deployment,
  drain,
  type Json,
  nodes,
  restart,
  scale,
  setImage,
  sick,
  statefulSet,
  wait,
  webhook,
} from '@planproof/testkit';
import type { Example, Parts } from './example.js';

interface TriggerExample extends Example {
  cause: string;
  parts: Parts;
  settledBy: string;
}

const shop = (options: Json = {}, ...more: Parts): Parts => [
  nodes(3),
  deployment('web', { on: ['n1', 'n2'], ...options }),
  ...more,
];
const empty: Step[] = [cordon('n1'), drain('n1'), wait()];
const grow: Step[] = [scale('web', 3), wait()];
const owner = { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster' };
const MOVE_FIRST = 'Move these pods by other means, and check again';
const small = Array.from({ length: 20 }, (_, index) => deployment(`small-${index}`, { on: ['n1'], cpu: 60 }));
const evictions = {
  rules: [{ apiGroups: [''], operations: ['CREATE'], resources: ['pods/eviction'] }],
  namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } },
};

export const TRIGGER_EXAMPLES: Record<Exclude<Trigger, (typeof SYNC_TRIGGERS)[number]>, TriggerExample> = {
  autoscaler: {
    cause: 'A step scales a workload that an HPA or KEDA scales',
    parts: shop({}, autoscaler('web', { min: 2, max: 5 })),
    steps: grow,
    settledBy: "Change the autoscaler's range in place of the count",
  },
  gitops: {
    cause: 'A step changes a workload that Flux or Argo CD applies',
    parts: shop({ raw: { metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } } } }),
    steps: [setImage('web', 'web:2'), wait()],
    settledBy: 'Change it in the repository. Or pause the controller, and list the workload in `assume.gitopsPaused`',
  },
  operator: {
    cause:
      'A step changes a workload that a custom resource owns, or the template of an Argo Rollout or Flagger Canary',
    parts: shop({ raw: { metadata: { ownerReferences: [{ ...owner, name: 'web', controller: true }] } } }),
    steps: grow,
    settledBy: 'Change the custom resource',
  },
  'unknown-owner': {
    cause: 'A drain evicts a pod that a custom resource owns',
    parts: shop({}, barePod('pg', { on: ['n1'], owner })),
    steps: empty,
    settledBy: 'If its operator replaces the pod, list the kind in `assume.recreated`. If not, add a `deleted` goal',
  },
  'other-scheduler': {
    cause: 'A pod that moves has its own `schedulerName`',
    parts: shop({ podSpec: { schedulerName: 'volcano' } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'resource-claims': {
    cause: 'A pod that moves has `resourceClaims`',
    parts: shop({ podSpec: { resourceClaims: [{ name: 'gpu' }] } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'overlapping-rollouts': {
    cause:
      'A rollout meets a scale or another rollout. Or a drain or scale-up meets the scale-down of a StatefulSet, or of a workload with a pod that is not Ready',
    parts: shop(),
    steps: [restart('web'), ...grow],
    settledBy: 'Put a `wait` between the two. If the snapshot shows a rollout, let it end',
  },
  volume: {
    cause: 'The claim of a pod that moves is not in the dump, or not bound',
    parts: shop({ claim: 'files' }),
    steps: empty,
    settledBy: 'Dump claims and volumes too. If the plan itself makes the volume, split the plan after that step',
  },
  'moving-affinity': {
    cause: 'A pod must be near another that moves too, and it is not proved to find room there',
    parts: shop({ near: [{ app: 'api', by: 'node' }] }, deployment('api', { on: ['n1'], cpu: 3000 }), small),
    steps: empty,
    policy: { allowDowntime: ['*'] },
    settledBy: 'Move the partner first, and check the rest on a new snapshot',
  },
  'admission-webhook': {
    cause: 'The last pod of a webhook moves, and that webhook must admit new pods',
    parts: shop({}, deployment('system/gate', { on: ['n1'] }), webhook('gate')),
    steps: empty,
    policy: { allowDowntime: ['system/gate'] },
    settledBy: 'Keep a pod of the webhook ready: add a replica first',
  },
  'webhook-down': {
    cause: 'A webhook that must admit the change, or its pods, has no ready pod',
    parts: shop({}, deployment('system/gate', { on: [sick('n2')] }), webhook('gate')),
    steps: empty,
    settledBy: 'Mend or remove the webhook',
  },
  'eviction-webhook': {
    cause: 'A webhook decides on the evictions',
    parts: shop({}, deployment('system/gate', { on: ['n2'] }), webhook('gate', evictions)),
    steps: empty,
    settledBy: "Move these pods as the webhook's operator says, and check again",
  },
  'unmodelled-field': {
    cause: 'A pod has a field that is not modelled, such as `schedulingGates`',
    parts: shop({ podSpec: { schedulingGates: [{ name: 'quota' }] } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'work-limit': {
    cause:
      "The check needs more than ten to twenty seconds' work. A plan that is already Refuted stops sooner, with a shorter list of failures",
    parts: shop({}, statefulSet('db', { on: ['n1'] })),
    steps: [scale('statefulset/db', 1_000_000), wait()],
    settledBy: 'Split the plan. The limit is a count of work, so it is the same on every machine',
  },
};
