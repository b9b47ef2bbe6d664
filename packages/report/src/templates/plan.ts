import type { Step } from '@planproof/kernel';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'daemonset deployment maintenance replicaset script statefulset',
  verbs: 'maintain repeat restart',
  others: 'static',
};

export const OBJECTS = {
  plan: 'plan {name}',
  node: 'node {name}',
  pod: 'pod {name}',
  budget: 'budget {name}',
  quota: 'quota {name}',
  deployment: 'Deployment {name}',
  statefulset: 'StatefulSet {name}',
  replicaset: 'ReplicaSet {name}',
  daemonset: 'DaemonSet {name}',
  staticpod: 'static pod {name}',
  job: 'Job {name}',
  cronjob: 'CronJob {name}',
  service: 'Service {name}',
  ingress: 'Ingress {name}',
  networkpolicy: 'NetworkPolicy {name}',
  configmap: 'ConfigMap {name}',
  secret: 'Secret {name}',
  serviceaccount: 'ServiceAccount {name}',
  limitrange: 'LimitRange {name}',
  storageclass: 'StorageClass {name}',
  namespace: 'namespace {name}',
  persistentvolumeclaim: 'claim {name}',
  horizontalpodautoscaler: 'autoscaler {name}',
} as const;

export const PHRASES = {
  plan: 'the plan',
  rollback: 'the rollback',
  step: '{inRollback|rollback step|step} {step}',
  stepOnLine: '{step} (line {line})',
  line: '(Line {line}.)',
  andMore: '{names} and {count} more',
  named: ' ({name})',
  property: '{field} of {object}',
  containerProperty: '{field} of {object} ({name})',
  range: '{first} to {last}',
  counted: '{count} {what}',
  noValue: 'none',
  room: 'room',
} as const;

export const GOALS = {
  cordoned: 'Leave {count} {count|node|nodes} cordoned: {names}.',
  uncordoned: 'Leave {count} {count|node|nodes} open to pods: {names}.',
  drained: 'Drain {count} {count|node|nodes}: {names}.',
  maintained: 'Maintain {count} {count|node|nodes}: {names}.',
  restarted: 'Restart {count} {count|workload|workloads}: {names}.',
  downtime: 'Accept a time with no ready pod for {names}.',
  dataLoss: 'Accept the loss of the data of {names}.',
  deleted: 'Accept the loss of {count|pod|pods} {names}.',
  replicas: 'Scale {object} to {to} {to|replica|replicas}.',
  replicasFrom: 'Scale {object} from {from} to {to} {to|replica|replicas}.',
  image: 'Give container {container} of {object} the image {to}.',
  imageFrom: 'Change container {container} of {object} from {from} to {to}.',
  none: 'Change nothing.',
} as const;

export const STEPS = {
  cordon: 'Cordon {object}.',
  uncordon: 'Uncordon {object}.',
  drain: 'Drain {object}.',
  maintain: 'Run the maintenance command on {object}.',
  scale: GOALS.replicas,
  'set-image': GOALS.image,
  'rollout-restart': 'Restart the pods of {object}.',
  wait: 'Wait until {pods} are ready, for at most {seconds} {seconds|second|seconds}.',
} as const satisfies Record<Step['op'], string>;

export const STEP_PARTS = {
  none: 'Evict all its pods at the same time.',
  budgets: 'Evict each pod when its budget permits.',
  floors: 'Evict each pod when its budget permits and its workload keeps a ready pod.',
  deleteData: 'Delete `emptyDir` data.',
  emptyWait: 'Wait for nothing: the list of workloads is empty.',
  allPods: 'all new pods',
  nodes: 'nodes {names} at the same time',
  podsOf: 'the pods of {names}',
  pre: 'First check that {property} is {value}.',
  post: 'Then check that {property} is {value}.',
  repeat: 'Do {single|step|steps} {range} again {rounds} {rounds|time|times}.',
  repeatFor: 'Do {single|step|steps} {range} again {rounds} {rounds|time|times}, for {names}.',
  rest: 'Do {count} more steps, which the plan file lists: {kinds}.',
} as const;
