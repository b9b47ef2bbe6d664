import type { Assumption, Verdict } from '@planproof/kernel';
import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns:
    'approval author caution context data default dump fact kubernetes loss minimum procedure resource scratch space state ticket toleration traffic triangle',
  verbs:
    'approve assume become/became follow let/let mark open own prove see/saw settle tolerate touch undo/undid want work',
  others:
    'always between broken complete critical done else fewest into little nearest next nobody others protected proved refuted those unknown',
};

export const HEADINGS = {
  title: 'Plan {name}: {result}',
  titleWithTicket: 'Plan {name}, ticket {ticket}: {result}',
  caution: 'CAUTION',
  goal: 'GOAL',
  result: 'RESULT',
  checksDone: 'CHECKS DONE',
  notChecked: 'NOT CHECKED',
  procedure: 'PROCEDURE',
  rollback: 'ROLLBACK',
} as const;

export const CLUSTER = {
  live: 'Cluster: context {context}, at {server}.',
  dump: 'Cluster: the dump {dump}.',
  piped: 'Cluster: a dump from `stdin`.',
} as const;

export const VERDICTS = { Proved: 'Proved', Refuted: 'Refuted', Unknown: 'Unknown' } as const;

export const RESULTS = {
  Proved: 'Proved. In every run that Kubernetes allows, the plan breaks no rule and ends.',
  Refuted: 'Refuted. The plan {certain|breaks|can break} {count} {count|rule|rules}: {rules}.',
  Unknown: 'Unknown. The result needs {count} {count|fact|facts} that the model does not have.',
} as const satisfies Record<Verdict['result'], string>;

export const CHECK = {
  doNotRun: 'Do not run this plan.',
  settleFirst: 'Do not run this plan until you settle each item here.',
  rationale: 'The author says: {rationale}',
  derivedGoal: 'The script has no goal of its own. This goal comes from what its commands change.',
  moreWorkloads: 'The change touches {count} more {count|workload|workloads}.',
  approval: 'A person must approve this plan, because {reason}.',
  approvalAlso: 'Also, {reason}.',
  noApproval: 'The policy needs no approval for this plan.',
  inputOnly: 'The plan does not match the cluster, so the check of the other rules is not complete.',
  noFailure: '{whole|The|Where the model covers the plan, the} check found no failure of these rules: {rules}.',
  inputs: 'Digests: plan {plan}, snapshot {snapshot}, policy {policy}.',
  policyFile: 'The policy is {file}.',
  defaultPolicy: 'The policy is the default one.',
  question: 'Is this the goal that you asked for?',
  requestMatches: 'The check compared the goal with the request {request}, and they match.',
  requestCompared: 'The check compared the goal with the request {request}.',
  notModelled: 'The check does not know if an image works, or if the ready pods can take the traffic.',
  absentKinds: 'The dump held no {kinds}. If the cluster has any, use a dump that has them.',
  scratch:
    'The check takes {count} {count|volume|volumes} for scratch space, and does not count {count|its|their} loss: {names}.',
  noRollback: 'The plan has no rollback.',
} as const;

export const PROVED_CHECKS = {
  policy: 'Each name is in the cluster, and the policy allows each step.',
  ready: 'No step breaks a PodDisruptionBudget, or stops the last ready pod of a workload that must keep one.',
  moves:
    'Each drain follows a cordon. The plan loses no pod and no data, other than scratch data and what this report names.',
  places: 'Each new pod has a node, room and quota, in any order. The plan waits for them all.',
  frame: 'The plan changes its goal and nothing else, and each assertion holds.',
  rollback: 'The rollback breaks no rule, and puts back each cordon, count and image.',
} as const;

export const APPROVALS = {
  always: 'the policy always asks for that',
  drain: 'it drains a node',
  critical: 'it moves or changes a critical workload',
  'scale-down': 'it removes replicas',
  image: 'it changes an image',
  harm: 'it accepts harm',
} as const satisfies Record<Verdict['approval'][number], string>;

export const ASSUMPTIONS = {
  'pods-become-ready': 'Each new pod becomes ready in time.',
  'no-node-fails': 'No node fails.',
  'cordon-is-seen': 'Controllers see a cordon, and the end of a drain, before the next step.',
  'no-other-change': 'Nobody else changes the cluster or adds pods.',
  'node-comes-back': 'Each node is Ready again after its maintenance.',
  'autoscaler-holds': 'The autoscaler adds no pods to {subjects}.',
  recreated: 'The controller of {subjects} replaces each evicted pod.',
  handover: 'After the cordon, a controller makes PodDisruptionBudget {subjects} permit an eviction.',
  'elastic-nodes': 'An autoscaler adds a node for {subjects}.',
  'gitops-paused': 'No GitOps controller puts back {subjects}.',
  'otherwise-valid': 'The API server finds nothing else to refuse. Each Secret that a ready pod uses exists.',
  exists: 'These objects exist: {subjects}.',
  harmless: 'The change to {subjects} breaks no rule.',
} as const satisfies Record<Assumption['code'], string>;

export const LABELS = {
  assumes: 'The result assumes this:',
  workload: 'Workload',
  readyNow: 'Ready now',
  fewest: 'Fewest ready',
  floor: 'Minimum',
  workloadChart:
    'The fewest ready pods that any run can have at each step. The broken line is the minimum. A triangle marks a failure.',
  moreDips: '{count} more {count|workload loses|workloads lose} ready pods',
  flat: '{count} {count|workload keeps all its|workloads keep all their} ready pods',
  fewestOf: '{lowestReady} of {readyBefore}, minimum {floor}',
  nodeChart: 'The state of each node that the plan changes.',
  nodeRange: '{count} nodes, in the order of the plan',
  step: 'Step',
  now: 'now',
} as const;

export const NODE_STATES = {
  open: 'schedulable',
  cordoned: 'cordoned',
  draining: 'drain',
  empty: 'empty',
  maintenance: 'maintenance',
} as const;
