import type { Reason, Step, Trigger } from '@planproof/kernel';
import type { Obstacle } from '@planproof/planner';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'blocker downtime harm maintenance planner',
  verbs: 'agree lift prove restart',
  others: 'behind extra least temporary',
};

export const PLANNER = {
  noPlanTitle: 'Plan {name}: No plan',
  unknownTitle: 'Plan {name}: Unknown',
  blockers: 'BLOCKERS',
  changes: 'CHANGES',
  dataLoss: 'DATA LOSS',
  downtime: 'DOWNTIME',
  noPlan: 'The planner found no plan that it can prove. It found {count} {count|blocker|blockers}.',
  unknown: 'The model does not cover {count} {count|item|items}, so the planner can prove no plan.',
  goesDown: '{object} cannot keep a ready pod.',
  budgetBlocks: '{object} permits no eviction: it has {found} ready {found|pod|pods}, and it needs {needed}.',
  inParts:
    'The planner can prove a plan for {count} of the nodes: {names}. Run that plan first. Then ask again for the others.',
  jobFails:
    '{at} {certain|evicts|can evict} {object}. {related} has {found} {found|retry|retries} left, so it {certain|fails|can fail}.',
  harms: 'This does harm, so the person must agree first.',
  restarts:
    'The planner added a restart of {names} to the goal. A restart moves pods from a cordoned node, and starts each new pod first.',
  whyRestarts: 'A temporary replica cannot do that here, or must run until the last node is back.',
  noRollback:
    'The planner can prove no rollback. A rollback can only put back first values, so it cannot add a temporary replica.',
  liftOne: 'To lift it:',
  liftOther: 'Or:',
  same: 'The same blocks {count} more: {objects}.',
  losesData: 'Pod {pod} can lose the data in `emptyDir` {volumes}.',
  unchanged: 'The plan is Proved as it is. The repair changes nothing.',
  edited: 'The repair keeps the goal, and makes {count} {count|change|changes}.',
  added: 'Add {step}:',
  removed: 'Remove old {step}:',
  changed: 'Change {step} to:',
  was: 'It was:',
  moreEdits: '`--format json` shows {count} more.',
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
  'request-not-met': 'Make the plan from the request.',
} as const satisfies Partial<Record<Reason | Trigger, string>>;

export const OBSTACLES = {
  recreate: 'Its strategy is `Recreate`: it stops the old pod first, and so asks for only one.',
  'one-pod-statefulset': 'It is a StatefulSet of one pod, so it asks for only one.',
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
  'no-place': 'An extra pod can fail to find a node.',
  'no-quota': 'A quota refuses an extra pod.',
} as const satisfies Record<Obstacle, string>;

export const LIFTS = {
  replicas: 'If it can run more pods, give {object} at least {to} replicas.',
  node: 'Add or uncordon a node that accepts a pod of {object} and has room for it.',
  strategy: 'If it can run two pods at the same time, change the strategy of {object} to `RollingUpdate`.',
  'job-ends': 'Wait until {object} ends, or raise its `backoffLimit`.',
  budget: 'Set {line} in {object}.',
  quota: 'Raise {name} in {related} to {needed}.',
  policy: 'Add {line} to the policy.',
  goal: 'Add {line} to the goal.',
  request: 'Ask the person to add {line} to the request.',
  'accept-downtime': 'Run again with `--accept-downtime`.',
} as const;
