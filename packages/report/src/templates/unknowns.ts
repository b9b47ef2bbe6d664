import type { Trigger } from '@planproof/kernel';
import type { WordList } from '../language/words.js';
import { SYNC_UNKNOWNS } from './sync.js';

export const words: WordList = {
  nouns: 'autoscaler field kind model repository webhook work',
  verbs: 'divide know/knew pause place',
  others: 'bound gitops near smaller',
};

/** What the model does not cover, then what would settle it. */
export const UNKNOWNS = {
  ...SYNC_UNKNOWNS,
  autoscaler: [
    'An autoscaler{named} sets the replicas of {object}, and can undo {at}.',
    'Change the range of the autoscaler, and remove the step.',
  ],
  gitops: [
    'A GitOps controller{named} owns {object}, and can undo {at}.',
    'Make the change in its repository. Or pause the controller, and add the workload to `assume.gitopsPaused`.',
  ],
  operator: [
    'A controller{named} owns {object}, and can undo {at}.',
    'Make the change in the owner of the workload, and remove the step.',
  ],
  'unknown-owner': [
    '{at} evicts a pod of {subject}, and the model does not know if that owner{named} replaces it.',
    'If it does, add the kind of the owner to `assume.recreated`.',
  ],
  'other-scheduler': [
    'At {at}, another scheduler{named} places the new pods of {object}, and the model does not know its rules.',
    'Move these pods first. Then check the plan again.',
  ],
  'resource-claims': [
    'At {at}, the new pods of {object} need a resource claim{named}, which the model does not cover.',
    'Move these pods first. Then check the plan again.',
  ],
  'overlapping-rollouts': [
    '{at} changes {object} before an earlier change to it ends.',
    'Add a `wait` step between the two. If a rollout runs now, let it finish and check again.',
  ],
  volume: [
    'At {at}, {object} needs a volume{named} that is not bound, or not in the dump.',
    'Use a dump that has all claims and volumes, and check that the claim is bound.',
  ],
  'moving-affinity': [
    'At {at}, the pods of {object} must be near pods that the plan also moves.',
    'Move one workload first. Then check the other steps with a new dump.',
  ],
  'admission-webhook': [
    '{at} can stop {object}, while new pods need its webhook{named}.',
    'Keep one pod of the webhook ready: add a replica first, and use `pace: floors`.',
  ],
  'webhook-down': [
    '{at} can change pods of {object}, but its webhook{named} has no ready pod.',
    'Make one pod of the webhook ready, or remove the webhook.',
  ],
  'eviction-webhook': [
    '{at} can move a pod of {object}, and a webhook{named} can refuse that.',
    'Move these pods first, as the owner of the webhook says.',
  ],
  'unmodelled-field': [
    'At {at}, {object} has a field{named} that the model does not cover.',
    'Move or change this workload first. Then check the other steps with a new dump.',
  ],
  'work-limit': [
    'At {at}, the check of {object} reached its limit of work.',
    'Divide the plan into smaller plans, or add a node.',
  ],
} as const satisfies Record<Trigger, readonly [string, string]>;
