import type { Reason } from '@planproof/kernel';
import type { Change } from '@planproof/planner/remedies';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'label role',
  verbs: 'agree try/tried',
  others: 'alone large least like usual',
};

/** The kernel has found that each of these removes the failure, and adds none. */
export const CHANGES = {
  wait: 'The pods that {cause} stops can still be down. Add a `wait` step after it.',
  pace: 'Give each drain {line}, so that it waits for each new pod.',
  timeout: 'Give the wait {line}, or more.',
  cordon: 'Cordon {names} first.',
  'delete-empty-dirs': 'If the data has no value, give the drain `deleteEmptyDirData: true`.',
  rollout: 'Give the strategy of {object} {line}.',
  'repair-pods': 'Repair the pods of {object} that are not Ready.',
  replicas: 'If it can run more pods, give {object} at least {to} replicas.',
  node: 'Add {count} {count|node|nodes} like {names}.',
  'job-ends': 'Wait until {object} ends.',
  budget: 'If it can work with fewer pods, set {line} in {object}.',
  quota: 'Raise {name} in {related} to {needed}.',
  policy: 'Add {line} to the policy.',
  goal: 'Add {line} to the goal.',
} as const satisfies Partial<Record<Change['change'], string>>;

export const REMEDY_PARTS = {
  waits: 'Add a `wait` step after each step that stops or starts pods.',
  handover: 'If a controller moves the role of that pod to another after the cordon, add {line} to the policy.',
  surge: 'If an old and a new pod can run at the same time, give the strategy of {object} {line}.',
  other: 'Or:',
  harms: 'This does harm, so the person must agree first.',
  none: 'The check tried the usual changes, and none alone removes this failure.',
} as const;

/** These remove the very fact that fails, so there is nothing to try. */
export const CURES: Partial<Record<Reason, string>> = {
  'other-os': 'Give the workload a `kubernetes.io/os` node selector.',
  'no-driver': 'Repair the driver on {related}.',
  'node-leaving': 'Wait until {related} leaves.',
  'node-data': 'Move the data to a volume that follows the pod.',
  'claim-deleted': 'Set `whenScaled: Retain` first.',
  'pod-returns': 'Remove the `nodeName` or the toleration that lets them return.',
  'bare-pod': 'Move the pod first.',
};
