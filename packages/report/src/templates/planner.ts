import type { Reason, Step, Trigger } from '@planproof/kernel';
import type { Obstacle } from '@planproof/planner';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'blocker downtime harm maintenance operator planner zone',
  verbs: 'agree exist follow free prove restart try',
  others: 'why behind blocked extra least like temporary',
};

export const PLANNER = {
  noPlanTitle: 'Plan {name}: No plan',
  unknownTitle: 'Plan {name}: Unknown',
  blockers: 'BLOCKERS',
  changes: 'CHANGES',
  downtime: 'WHY THERE IS DOWNTIME',
  noPlan: 'The planner found no plan that it can prove. It found {count} {count|blocker|blockers}.',
  unknown: 'The model does not cover {count} {count|item|items}, so the planner can prove no plan.',
  goesDown: '{object} cannot keep a ready pod.',
  budgetBlocks: '{object} permits no eviction: it has {found} ready {found|pod|pods}, and it needs {needed}.',
  inParts:
    'The planner can prove a plan for {count} of the nodes: {names}. Run that plan first. Then ask again for the others.',
  jobFails:
    '{at} {certain|evicts|can evict} {object}. {related} has {found} {found|retry|retries} left, so it {certain|fails|can fail}.',
  keepsData: '{object} keeps data in `emptyDir` {related}, which does not follow a pod that moves.',
  keepsNodeData: '{object} keeps data in volume {related}, which does not follow a pod that moves.',
  belowMinReady: '{object} cannot keep the {needed} ready {needed|pod|pods} that `minReady` needs.',
  handover: 'If an operator moves the role of that pod to another after a cordon, add {line} to the policy.',
  scratch: 'If the data has no value, add {line} to the policy.',
  harms: 'This does harm, so the person must agree first.',
  restarts:
    'The planner added a restart of {count} {count|workload|workloads} to the goal{where}. A restart moves pods from a cordoned node, and starts each new pod first.',
  whyRestarts: 'A temporary replica cannot do that here, or starts more pods.',
  noRollback:
    'The planner can prove no rollback. A rollback can only put back first values, so it cannot add a temporary replica.',
  liftOne: 'To go on:',
  liftOther: 'Or:',
  same: 'The same blocks {count} more{where}.',
  sameDowntime: 'The same holds for {count} more{where}.',
  unchanged: 'The plan is Proved as it is. The repair changes nothing.',
  edited: 'The repair keeps the goal, and makes {count} {count|change|changes}.',
  added: 'Add {step}:',
  removed: 'Remove old {step}:',
  changed: 'Change {step} to:',
  was: 'It was:',
} as const;

/** A blocker has no step number, since there is no plan. */
export const DURING = {
  cordon: 'the cordon of {object}',
  uncordon: 'the uncordon of {object}',
  drain: 'the drain of {object}',
  maintain: 'the maintenance of {object}',
  scale: 'the scale of {object}',
  'set-image': 'the rollout of {object}',
  'rollout-restart': 'the restart of {object}',
} as const satisfies Record<Exclude<Step['op'], 'wait'>, string>;

/** In place of the remedies that speak of a step, which a goal does not have. */
export const REMEDIES = {
  'workload-protected': 'Remove it from the goal, or ask the owner of the policy to change `protectedWorkloads`.',
  paused: 'Resume its rollout first.',
  'on-delete': 'Change its strategy to `RollingUpdate` first.',
  partition: 'Set its `partition` to 0 first.',
  autoscaler: 'Change the range of the autoscaler, and remove the count from the goal.',
  operator: 'Make the change in the owner of the workload.',
  'overlapping-rollouts': 'Let the rollout that runs now finish.',
  'empty-dir': 'Keep the data in a PersistentVolumeClaim. If it has no value, add the volume to `scratchVolumes`.',
  'node-data':
    'Keep the data in a PersistentVolumeClaim that other nodes can attach. If it has no value, add the volume to `scratchVolumes`.',
  'no-ready-pod': 'Let it run a second pod, or accept its downtime.',
  'below-min-ready': 'Give it more replicas, or lower `minReady`.',
  'budget-blocks':
    'Change the PodDisruptionBudget so that it permits an eviction. If pods are not Ready, repair them first.',
  'no-room': 'Add or uncordon a node that has room for it, or lower its requests.',
  'request-not-met': 'Make the plan from the request.',
} as const satisfies Partial<Record<Reason | Trigger, string>>;

export const OBSTACLES = {
  recreate: 'Its strategy is `Recreate`: it stops the old pod before it starts a new one.',
  'one-pod-statefulset': 'It is a StatefulSet with one replica.',
  'single-writer': 'Only one node can attach its volume.',
  'no-controller': 'No step can restart or scale it.',
  protected: 'The policy protects it.',
  'not-managed': 'The policy does not manage its namespace.',
  'no-surge': 'Its rollout can stop the old pod first.',
  'rollout-blocked': 'Its rollout cannot run now.',
  'restart-not-allowed': 'The goal does not allow a restart.',
  autoscaler: 'An autoscaler can undo a temporary replica.',
  gitops: 'A GitOps controller can undo a temporary replica.',
  operator: 'Its owner can undo a temporary replica.',
  'max-replicas': 'A temporary replica breaks `limits.maxReplicas`.',
  'leaves-volume': 'A temporary replica leaves a volume behind.',
  'loses-data': 'Its other pods can lose their data.',
  'crash-loop': 'One of its pods cannot start, and a new pod can fail in the same way.',
  'no-place': 'An extra pod can fail to find a node.',
  'no-quota': 'A ResourceQuota refuses an extra pod.',
} as const satisfies Record<Obstacle, string>;

export const LIFTS = {
  replicas: 'If it can run more pods, give {object} at least {to} replicas.',
  strategy: 'If it can run two pods at the same time, change the strategy of {object} to `RollingUpdate`.',
  'job-ends': 'Wait until {object} ends, or raise its `backoffLimit`.',
  budget: 'Set {line} in {object}.',
  quota: 'Raise {name} in {object} to {to}.',
  policy: 'Add {line} to the policy.',
  goal: 'Add {line} to the goal.',
  request: 'Ask the person to add {line} to the request.',
  'accept-downtime': 'Run again with `--accept-downtime`.',
  'accept-data-loss': 'Run again with `--accept-data-loss`.',
} as const;

export const NEW_NODES = {
  add: 'Add {count} {count|node|nodes} like {like}.',
  addInZone: 'Add {count} {count|node|nodes} like {like} in zone {zone}.',
  option: 'To try it first, give {option} to `planproof propose` or `planproof upgrade --dry-run`.',
  supposed: 'This result needs nodes that do not exist yet.',
  like: 'It counts on {count} like {like}.',
} as const;

export const BLOCKED = {
  heading: 'BLOCKED',
  advice: 'WHAT TO CHANGE FIRST',
  aDrain: 'the drain',
  blocks: 'This blocks {count} {count|node|nodes}: {names}.',
  same: 'The same holds for {count} more, on {nodes} {nodes|node|nodes}{where}.',
  allVolumes: '`planproof policy init` lists these volumes, so that you can add all that have no value at one time.',
  others: '{count} other {count|cause blocks|causes block} {nodes} {nodes|node|nodes}.',
  helps: 'This removes a blocker of {count} {count|node|nodes}.',
  frees: 'This frees {count} {count|node|nodes}: {names}.',
} as const;
