import type { Harm } from '@planproof/kernel';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'annotation drain grace harm period',
  verbs: 'count crash start',
  others: 'against both longer some',
};

/** One sentence for each workload. */
export const HARMS = {
  downtime: 'DOWNTIME: {object} can have no ready pod for a time.',
  deleted: 'LOSS: the change deletes {object}.',
  'port-lost': 'DOWNTIME: port {related} of {object} can have no ready endpoint.',
  'scaled-to-zero': 'DOWNTIME: the plan scales {object} to zero.',
  preempted: 'DOWNTIME: other pods can preempt the pods of {object}, and the plan does not wait for them.',
  returns: 'DOWNTIME: the pods of {object} ignore the cordon, and can be on {related} after its drain.',
  'pod-lost': 'LOSS: nothing replaces {object}.',
  'claims-deleted': 'DATA LOSS: the plan deletes claim {related} of {object}.',
  'data-lost': 'DATA LOSS: {object} can lose the data in volume {related}.',
  'two-writers': 'DATA: an old and a new pod of {object} can both write to claim {related} at the same time.',
  'job-interrupted': 'JOB: the plan can evict a pod of {object} while it runs, and that pod loses its work.',
  'do-not-disrupt': 'A pod of {object} has an annotation that asks autoscalers not to evict it. The plan can stop it.',
  'crash-loop': 'Pod {related} of {object} crashes or cannot start. The plan does not wait for its new pod.',
  'slow-stop': 'The pods of {object} have a grace period of {count} seconds, which is longer than a wait of the plan.',
} as const satisfies Record<Harm['kind'], string>;

export const ACCEPTED_BY = {
  goal: 'The goal accepts this.',
  step: '`deleteEmptyDirData` in a step accepts this.',
  policy: 'The policy allows this.',
} as const satisfies Record<NonNullable<Harm['acceptedBy']>, string>;

export const HARM_PARTS = {
  lastRetry: 'The Job can then have no retry left.',
  retries: 'The Job then has {count} or more {count|retry|retries} left.',
  deadline: 'The lost time counts against its `activeDeadlineSeconds`.',
  same: 'The same can happen to {count} more: {names}.',
  inResult: 'It can do the harm that CAUTION names.',
} as const;

/** For what the goal accepts though no step does it. */
export const ACCEPTED = {
  downtime: 'The goal accepts a time with no ready pod for {names}.',
  deleted: 'The goal accepts the loss of {count|pod|pods} {names}. Nothing replaces {count|it|them}.',
  dataLoss: 'The goal accepts the loss of the data of {names}.',
} as const;
