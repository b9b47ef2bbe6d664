import type { Reason, Trigger } from '@planproof/kernel';
import type { Fault } from '@planproof/translate';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: `
    hand form server configmap cronjob limitrange networkpolicy secret serviceaccount storageclass json address admission api argument base certificate class copy definition endpoint env event fit hook ingress key label
    memory namespace probe record reference release request resource service size source sync target template test
    traffic type version write chart digit letter quote unit`,
  verbs: 'apply create declare exist fit grow/grew narrow pick roll serve send/sent split sync wait',
  others: `
    exactly custom each else enough everything how immutable labels later less live once order per second selects so such together
    trusted unchanged up`,
};

/** The failures that only a sync can have, but for a reference that a moved pod lacks. */
export const SYNC_FAILURES = {
  'version-not-served': [
    'The API server does not serve the `apiVersion` of {object}.',
    'Use a version that it serves, or create the definition first.',
  ],
  'no-namespace': [
    'The API server refuses {object}: namespace {name} does not exist.',
    'Add the namespace to the manifests, or correct `--namespace`.',
  ],
  'immutable-field': [
    'The API server refuses {object}: its {field} cannot change.',
    'Put the old value back. Or add a copy with a new name first, and delete the old one in a second change.',
  ],
  'selector-misses-template': [
    'The API server refuses {object}: its selector does not match the labels of its template.',
    'Give the template each label of the selector.',
  ],
  'invalid-field': ['The API server refuses {object}: its {field} is not valid.', 'Correct it.'],
  'missing-reference': [
    'A new pod of {object} cannot start: it needs {needs}, which {isWritten|will not exist after the change|does not exist}.',
    'Add or keep what it needs, or correct the name.',
  ],
  'missing-port': [
    'A new pod of {object} is never ready: a probe names port {name}, which its container does not have.',
    'Correct the name in the probe, or add the port.',
  ],
  'not-replaceable': [
    'After {at}, {object} cannot replace a pod: {refuser} refuses it ({name}).',
    'Change the workload first, so that its pods pass. Then make this change.',
  ],
  'lost-target': [
    '{object} names {needs}, which {isWritten|will not exist after the change|does not exist}.',
    'Keep the target, or change both together.',
  ],
  'no-endpoint': [
    'Port {name} of {object} {certain|has|can have} no ready endpoint.',
    'Keep one ready pod that the Service selects, and that has its target port.',
  ],
  'object-deleted': [
    '{at} deletes {object}, with all that it holds.',
    'Keep it in the manifests. If you mean to delete it, add {accept}.',
  ],
  'workload-deleted': [
    '{at} deletes {object}, which has ready pods.',
    'To replace it, add the new workload first, and delete this one in a second change. If you mean to delete it, add {accept}.',
  ],
} as const satisfies Partial<Record<Reason, readonly [string, string]>>;

/** How to correct a field that is not valid. */
export const FAULTS = {
  'above-limit':
    'The request is more than its limit. Lower the request or raise the limit, and check the units of both.',
  'both-bounds': 'Set only one of `minAvailable` and `maxUnavailable`.',
  'label-value': 'Use at most 63 letters, digits, `-`, `_` and `.`. Start and end with a letter or a digit.',
  'min-above-max': 'Set it to `minReplicas` or more.',
  missing: 'Give it a value.',
  name: 'Use only `a-z`, digits, `-` and `.`. The limit is 63 for a Service, 52 for a CronJob, and else 253.',
  'name-or-number': 'Give it exactly one of `name` and `number`.',
  'no-volume': 'Name a volume that the pod has.',
  'not-one-source': 'Give it exactly one type or source. If the live object has another, set that one to `null`.',
  'not-text': 'Put the value in quotes, so that it is text.',
  'past-deadline': 'Set it to less than `progressDeadlineSeconds`.',
  'port-name': 'Use at most 15 of `a-z`, digits and `-`.',
  'repeated-name': 'Give each item of the list its own name.',
  'restart-policy': 'Use `Never` or `OnFailure` in a Job, and `Always` in other workloads.',
  'surge-and-unavailable':
    'Set one of `maxSurge` and `maxUnavailable` to more than 0. In a DaemonSet, set the other to 0.',
  'wrong-strategy': 'Only the type `RollingUpdate` takes it. Set it to `null`.',
} as const satisfies Record<Fault, string>;

export const SYNC_UNKNOWNS = {
  'unseen-reference': [
    'A new pod of {object} needs an object{named} that the check cannot show to exist.',
    'Add it to the manifests or to the dump. Or name it in `assume.exists` of the policy.',
  ],
  'network-policy': [
    'The change to {object} narrows the traffic of ready pods, by a NetworkPolicy. The model does not cover traffic.',
    'If the pods need none of that traffic, name the object in `assume.harmless` of the policy.',
  ],
  'namespace-selector': [
    'The new labels of {object} change what a webhook, an affinity or a NetworkPolicy selects.',
    'Make this change first, and name the object in `assume.harmless` of the policy.',
  ],
  'admission-change': [
    'The change to {object} can make the API server refuse or change other objects and pods.',
    'If it does not, name the object in `assume.harmless` of the policy.',
  ],
  'owns-pods': [
    'A controller can make or replace pods for {object}, and the model does not know how.',
    'If you know that it keeps them ready, name the object in `assume.harmless` of the policy.',
  ],
  'unseen-definition': [
    'The dump does not show that the API server serves the kind of {object}.',
    'Add `crds` to the dump. Or name the object in `assume.harmless` of the policy.',
  ],
  'no-base': [
    '{object} has fields that its manifest does not, and no record of the last apply.',
    'Give the old manifests with `--base`.',
  ],
  'unmodelled-write': [
    'The model does not cover this write to {object}.',
    'Make that change first. Or name the object in `assume.harmless` of the policy.',
  ],
} as const satisfies Partial<Record<Trigger, readonly [string, string]>>;

/** What to change in manifests, where the remedy for a plan names a step or a goal. */
export const REMEDIES = {
  'no-ready-pod':
    'Use a rollout that keeps one pod ready, with more replicas if it needs them. To accept the downtime, add {accept}.',
  'scale-to-zero': 'If you mean to stop it, add {accept}.',
  'below-minimum':
    'Lower `maxUnavailable`, or keep more replicas. If the PodDisruptionBudget changes too, split the change: lower it first, or raise it last.',
  'below-min-ready': 'Lower `maxUnavailable`, or keep more replicas.',
  'no-room': 'Lower the requests, or add a node. If old pods are in the way, set `maxUnavailable` to 1 or more.',
  'no-node':
    'Correct the selector, the affinity or the `tolerations`. If old pods are in the way, set `maxUnavailable` to 1 or more.',
  'quota-exceeded':
    'Raise the quota, or lower the requests or the replicas. A rollout with `maxUnavailable: 0` needs room for one more pod.',
  'node-data': 'Keep the data in a PersistentVolumeClaim. To accept its loss, add {accept}.',
  'claim-deleted': 'Set `whenScaled: Retain`. To accept the loss, add {accept}.',
  autoscaler:
    'Keep the count as the autoscaler has it. Before you remove `replicas` from a manifest, remove it from the record of the last apply.',
  'on-delete': 'Use `RollingUpdate` for this change.',
  operator: 'Make the change in the owner of the workload.',
  'overlapping-rollouts': 'Let the rollout that runs now finish, and check again.',
} as const satisfies Partial<Record<Reason | Trigger, string>>;

/** By what takes the endpoints away. */
export const ENDPOINTS = {
  port: [
    '{at} removes port {name} of {object}, which has ready endpoints.',
    'Keep the port until nothing uses it. If nothing does, add {accept}.',
  ],
  service: [
    'With its new selector and target port, port {name} of {object} {certain|has|can have} no ready endpoint.',
    'Split the change: first give the pods the new labels and ports, and keep the old too. Then change the Service.',
  ],
  template: [
    'Port {name} of {object} {certain|loses|can lose} its endpoints: the new pods of {related} do not have its labels or its target port.',
    'Keep the old labels and ports in the template until the Service no longer uses them.',
  ],
  pods: [
    'Port {name} of {object} {certain|has|can have} no ready endpoint while {related} is down.',
    'Keep one pod ready. To accept this, add {accept}.',
  ],
} as const;

export const ADVICE = {
  size: 'A pod that requests {amount} of {resource} or less fits.',
  nodeLabel: 'No node has the label {found}. Did you mean {meant}?',
  podLabel: 'No pod has the label {found}. Did you mean {meant}?',
  name: 'Did you mean {meant}?',
  version: 'Use {meant}. If a chart picks the version, add `--dry-run=server` to `helm template`.',
  recreate: 'Its strategy is `Recreate`: it stops each old pod before it starts a new one.',
} as const;

export const CAUTIONS = {
  'allows-no-eviction': 'After the change, {object} allows no eviction, so a drain of its pods cannot end.',
  'budgets-overlap':
    'After the change, two PodDisruptionBudgets select the pods of {object}, so the API server evicts none of them.',
  'awaits-deletion':
    'The strategy of {object} is `OnDelete`, so each pod keeps the old template until you delete it. The check does not cover that downtime.',
  'one-replica': 'After the change, {object} has one pod, so a drain takes it down.',
} as const;

export const CHANGES = {
  heading: 'CHANGES',
  none: 'The manifests change nothing in the cluster.',
  count: '{count} {count|object changes|objects change}, and {unchanged} {unchanged|does|do} not.',
  rolls: '{object} rolls: {fields}.',
  updates: '{object} changes: {fields}.',
  scales: 'Its replicas go from {from} to {to}.',
  creates: 'New: {objects}.',
  deletes: 'Deleted: {objects}.',
  replaces: 'Deleted and made again: {objects}.',
  refused: 'Refused, and so unchanged: {objects}.',
  others: 'Also changed: {objects}.',
  moreRoll: '{count} more {count|workload rolls or scales|workloads roll or scale}{where}.',
} as const;

export const SYNC = {
  title: 'Manifests {file}: {result}',
  theChange: 'the change',
  place: '{file} line {line}:',
  key: 'key {name} of {object}',
  port: 'port {name} of {object}',
  admission: 'admission',
  doNotApply: 'Do not apply these manifests.',
  settleFirst: 'Before you apply these manifests, answer each item in this list.',
  Proved: 'Proved, in any order of the writes.',
  Refuted: 'Refuted. The change {certain|breaks|can break} {count} {count|rule|rules}: {rules}.',
  checks:
    'The API server takes each write. Each new pod has a node, quota and all that it needs. Each workload, PodDisruptionBudget and Service port keeps its ready pods.',
  noBase: 'The check had no `--base`, so it found no object to delete.',
  object: '{object}: {fields}.',
  wholeObjects: 'No rule reads these objects: {objects}.',
  readFirst: 'Before you apply it, read what it changes, and what the check does not cover.',
  idleHooks: 'The sync does not run these hooks: {objects}.',
  accepted: '`--accept` accepts this.',
} as const;
