import type { Step } from '@planproof/kernel';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: `
    daemonset deployment emptydir horizontalpodautoscaler maintenance persistentvolumeclaim poddisruptionbudget replicaset
    resourcequota script statefulset`,
  verbs: 'maintain restart',
  others: 'schedulable static',
};

export const OBJECTS = {
  plan: 'plan {name}',
  node: 'node {name}',
  pod: 'pod {name}',
  budget: 'PodDisruptionBudget {name}',
  quota: 'ResourceQuota {name}',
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
  persistentvolumeclaim: 'PersistentVolumeClaim {name}',
  horizontalpodautoscaler: 'HorizontalPodAutoscaler {name}',
} as const;

export const PHRASES = {
  plan: 'the plan',
  rollback: 'the rollback',
  step: '{inRollback|rollback step|step} {step}',
  stepOnLine: '{step} (line {line})',
  line: '(Line {line}.)',
  named: ' ({name})',
  property: '{field} of {object}',
  containerProperty: '{field} of {object} ({name})',
  noValue: 'none',
  room: 'room',
} as const;

export const GOALS = {
  cordoned: 'Leave {count} {count|node|nodes} cordoned: {names}.',
  uncordoned: 'Leave {count} {count|node|nodes} schedulable: {names}.',
  drained: 'Drain {count} {count|node|nodes}: {names}.',
  maintained: 'Maintain {count} {count|node|nodes}: {names}.',
  restarted: 'Restart {count} {count|workload|workloads}{where}.',
  downtime: 'Accept downtime of {count} {count|workload|workloads}{where}.',
  dataLoss: 'Accept the loss of the data of {count} {count|workload|workloads}{where}.',
  deleted: 'Accept the loss of {count} {count|pod|pods}{where}.',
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
  budgets: 'Evict each pod when its PodDisruptionBudget permits.',
  floors: 'Evict each pod when its PodDisruptionBudget permits and its workload keeps a ready pod.',
  deleteData: 'Delete `emptyDir` data.',
  emptyWait: 'Wait for nothing: the list of workloads is empty.',
  allPods: 'all new pods',
  nodes: 'nodes {names} at the same time',
  podsOf: 'the pods of {names}',
  pre: 'First check that {property} is {value}.',
  post: 'Then check that {property} is {value}.',
} as const;

/** A long plan, node by node. */
export const ROUNDS = {
  node: 'Node {names}:',
  wave: 'Wave of {count} nodes, {names}:',
  scaleTo: 'Scale {what} to {to}.',
  imageTo: 'Give {what} the image {to}.',
  goesOn: 'More steps follow.',
  rest: '{count} more {count|node follows|nodes follow}, in {drains} {drains|drain|drains}: {names}.',
  restDeletes: '{count} of these drains {count|deletes|delete} `emptyDir` data.',
} as const;

/** Steps of one kind in a row. */
export const RUNS = {
  cordon: 'Cordon {what}.',
  uncordon: 'Uncordon {what}.',
  drain: 'Drain {what} with {pace}{deletes|, and delete emptyDir data|}.',
  maintain: 'Maintain {what}.',
  scale: 'Scale {what}.',
  'set-image': 'Change the image of {what}.',
  'rollout-restart': 'Restart {what}.',
  wait: 'Wait.',
} as const satisfies Record<Step['op'], string>;
