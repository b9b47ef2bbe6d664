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
  /** How the cluster differs from the one that the page describes. */
  given: string;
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
    given: 'An HPA or KEDA scales `web`',
    parts: shop({}, autoscaler('web', { min: 2, max: 5 })),
    steps: grow,
    settledBy: "Change the autoscaler's range in place of the count",
  },
  gitops: {
    given: 'Flux or Argo CD applies `web`',
    parts: shop({ raw: { metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } } } }),
    steps: [setImage('web', 'web:2'), wait()],
    settledBy: 'Change it in the repository. Or pause the controller, and list the workload in `assume.gitopsPaused`',
  },
  operator: {
    given: 'A custom resource owns `web`',
    parts: shop({ raw: { metadata: { ownerReferences: [{ ...owner, name: 'web', controller: true }] } } }),
    steps: grow,
    settledBy: 'Change the custom resource',
  },
  'unknown-owner': {
    given: 'A custom resource owns a pod on n1',
    parts: shop({}, barePod('pg', { on: ['n1'], owner })),
    steps: empty,
    settledBy: 'If its operator replaces the pod, list the kind in `assume.recreated`. If not, add a `deleted` goal',
  },
  'other-scheduler': {
    given: '`web` has its own `schedulerName`',
    parts: shop({ podSpec: { schedulerName: 'volcano' } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'resource-claims': {
    given: '`web` has `resourceClaims`',
    parts: shop({ podSpec: { resourceClaims: [{ name: 'gpu' }] } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'overlapping-rollouts': {
    given: '',
    parts: shop(),
    steps: [restart('web'), ...grow],
    settledBy: 'Put a `wait` between the two. If the snapshot shows a rollout, let it end',
  },
  volume: {
    given: 'The claim of `web` is not in the dump, or not bound',
    parts: shop({ claim: 'files' }),
    steps: empty,
    settledBy: 'Dump claims and volumes too. If the plan itself makes the volume, split the plan after that step',
  },
  'moving-affinity': {
    given: '`web` must share a node with a large pod on n1, and 20 more pods leave n1',
    parts: shop({ near: [{ app: 'api', by: 'node' }] }, deployment('api', { on: ['n1'], cpu: 3000 }), small),
    steps: empty,
    policy: { allowDowntime: ['*'] },
    settledBy: 'Move the partner first, and check the rest on a new snapshot',
  },
  'admission-webhook': {
    given: 'The only pod of a webhook is on n1, and the webhook must admit its replacement',
    parts: shop({}, deployment('system/gate', { on: ['n1'] }), webhook('gate')),
    steps: empty,
    policy: { allowDowntime: ['system/gate'] },
    settledBy: 'Keep a pod of the webhook ready: add a replica first',
  },
  'webhook-down': {
    given: 'A webhook that must admit new pods has no ready pod',
    parts: shop({}, deployment('system/gate', { on: [sick('n2')] }), webhook('gate')),
    steps: empty,
    settledBy: 'Mend or remove the webhook',
  },
  'eviction-webhook': {
    given: 'A webhook decides on evictions in `shop`',
    parts: shop({}, deployment('system/gate', { on: ['n2'] }), webhook('gate', evictions)),
    steps: empty,
    settledBy: "Move these pods as the webhook's operator says, and check again",
  },
  'unmodelled-field': {
    given: '`web` has a field that the model lacks, such as `schedulingGates`',
    parts: shop({ podSpec: { schedulingGates: [{ name: 'quota' }] } }),
    steps: empty,
    settledBy: MOVE_FIRST,
  },
  'work-limit': {
    given: 'A StatefulSet `db` has one pod',
    parts: shop({}, statefulSet('db', { on: ['n1'] })),
    steps: [scale('statefulset/db', 1_000_000), wait()],
    settledBy: 'Split the plan. The limit is a count of work, so it is the same on every machine',
  },
};
