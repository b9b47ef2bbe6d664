import type { Harm } from '@planproof/kernel';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'annotation drain grace harm period',
  verbs: 'count crash start',
  others: 'against both longer some',
};

/** The sentence for one object, then for many. `where` names them, or counts them by namespace. */
export const HARMS = {
  downtime: [
    'DOWNTIME: {object} can have no ready pod for a time.',
    'DOWNTIME: {count} workloads can have no ready pod for a time{where}.',
  ],
  deleted: ['LOSS: the change deletes {object}.', 'LOSS: the change deletes {count} objects{where}.'],
  'port-lost': [
    'DOWNTIME: port {related} of {object} can have no ready endpoint.',
    'DOWNTIME: a port of {count} Services can have no ready endpoint{where}.',
  ],
  'scaled-to-zero': [
    'DOWNTIME: the plan scales {object} to zero.',
    'DOWNTIME: the plan scales {count} workloads to zero{where}.',
  ],
  preempted: [
    'DOWNTIME: other pods can preempt the pods of {object}, and the plan does not wait for them.',
    'DOWNTIME: other pods can preempt the pods of {count} workloads{where}.',
  ],
  returns: [
    'DOWNTIME: the pods of {object} ignore the cordon, and can be on {related} after its drain.',
    'DOWNTIME: the pods of {count} workloads ignore the cordon, and can be on a node after its drain{where}.',
  ],
  'pod-lost': ['LOSS: nothing replaces {object}.', 'LOSS: nothing replaces {count} pods{where}.'],
  'claims-deleted': [
    'DATA LOSS: the plan deletes PersistentVolumeClaim {related} of {object}.',
    'DATA LOSS: the plan deletes PersistentVolumeClaims of {count} StatefulSets{where}.',
  ],
  'data-lost': [
    'DATA LOSS: {object} can lose the data in volume {related}.',
    'DATA LOSS: {count} workloads can lose the data that they keep on a node{where}.',
  ],
  'two-writers': [
    'DATA: an old and a new pod of {object} can both write to PersistentVolumeClaim {related} at the same time.',
    'DATA: in {count} workloads, an old and a new pod can write to one volume at the same time{where}.',
  ],
  'job-interrupted': [
    'JOB: the plan can evict a pod of {object} while it runs, and that pod loses its work.',
    'JOB: the plan can evict pods of {count} Jobs while they run{where}.',
  ],
  'do-not-disrupt': [
    'A pod of {object} has an annotation that asks autoscalers not to evict it. The plan can stop it.',
    'The plan can stop pods of {count} workloads that ask autoscalers not to evict them{where}.',
  ],
  'crash-loop': [
    'Pod {related} of {object} crashes or cannot start. The plan does not wait for its new pod.',
    'The plan does not wait for pods of {count} workloads that crash or cannot start{where}.',
  ],
  'slow-stop': [
    'The pods of {object} have a grace period of {count} seconds, which is longer than a wait of the plan.',
    'The grace period of {count} workloads is longer than a wait of the plan{where}.',
  ],
} as const satisfies Record<Harm['kind'], readonly [string, string]>;

/** For harms of several kinds, where the first screen has no room for a line each. */
export const HARM_CLASSES = {
  downtime: 'DOWNTIME: {count} {count|object|objects} can be down{where}.',
  loss: 'LOSS: the change deletes {count} {count|object|objects}{where}.',
  data: 'DATA LOSS: {count} {count|workload|workloads} can lose data{where}.',
  job: 'JOB: {count} {count|Job|Jobs} can lose work{where}.',
  other: 'The change can do other harm to {count} {count|workload|workloads}{where}.',
} as const;

export const ACCEPTED_BY = {
  goal: 'The goal accepts this.',
  step: '`deleteEmptyDirData` in a step accepts this.',
  policy: 'The policy allows this.',
} as const satisfies Record<NonNullable<Harm['acceptedBy']>, string>;

export const HARM_PARTS = {
  lastRetry: 'The Job can then have no retry left.',
  retries: 'The Job then has {count} or more {count|retry|retries} left.',
  deadline: 'The lost time counts against its `activeDeadlineSeconds`.',
  inResult: 'It can do the harm that CAUTION names.',
} as const;

/** For harm that a goal accepts, whether or not a step does it. */
export const ACCEPTED = {
  downtime: 'DOWNTIME: the goal accepts a time with no ready pod for {count} {count|workload|workloads}{where}.',
  deleted: 'LOSS: the goal accepts that nothing replaces {count} {count|pod|pods}{where}.',
  dataLoss: 'DATA LOSS: the goal accepts the loss of the data of {count} {count|workload|workloads}{where}.',
} as const;
