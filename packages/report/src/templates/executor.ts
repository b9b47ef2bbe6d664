import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: `
    action audit code credential deletion evidence executor exit folder group lease log option process progress proof signal
    signature terminal turn watch`,
  verbs: `
    belong call die expire interrupt join kill look predict record renew repeat retire sign stand/stood terminate`,
  others: `about alone among anew gone good lowest over may meanwhile older rest s since someone stopped terminating uncordoned under waiting yes`,
};

/** Why a run does not start, or stops. */
export const STOPS = {
  interrupted: 'A signal interrupted the {isUpgrade|upgrade|run}.',
  unreadable: 'The executor cannot read the cluster: {cause}.',
  unrecorded: 'The executor makes no write that it cannot record: {cause}.',
  notProved: 'The plan is {result} on the live cluster.',
  withCause: '{reason} The cause is {object}.',
  restNotProved: 'The steps from {step} on are {result} on the cluster as it is now.',
  needsApproval: 'The next steps now need approval ({reasons}).',
  goalNotMet: 'All steps ran, but the cluster does not show this goal: {goals}.',
  belowFloor: 'The ready pods of {object} fell to {ready}. The proof predicts at least {floor}.',
  timeout: 'After {seconds} s, {reason}.',
  noProgress: 'After {seconds} s with no progress, {reason}.',
  outage: 'For {seconds} s, {reason}.',
  callFails: 'The executor {reason}.',
  refused: 'The API server refuses the eviction of {pod}: {answer}.',
  deletedByOther: 'Someone else deleted {object}.',
  changedByOther: 'Someone else changed {field} of {object} from {from} to {to}.',
  podCame: '{pod} came to {object} after its drain.',
  leaseHeld: 'Another executor ({holder}) holds the Lease {lease}. If it has died, the Lease is free in {seconds} s.',
  leaseTaken: 'Another executor started while this one made its checks.',
  leaseLost: 'This executor lost its Lease, which {holder} holds now.',
  leavesCordoned: 'The rollback leaves {nodes} cordoned.',
  allBlocked: 'The upgrade can drain none of the nodes.',
  someBlocked: 'The upgrade cannot do {count} of the nodes now.',
  waveNotRun: 'A wave did not run, because {excess}.',
  waveEnds: 'The wave does not go on, because {excess}.',
  noWayBack: 'The executor cannot prove a way to put back these changes of a stopped wave:',
} as const;

/** What a run waits for. */
export const WAITS = {
  goal: 'the cluster does not show the goal',
  lease: 'the executor cannot renew its Lease',
  proof: 'the next steps are not Proved',
  wayBack: 'the way back from the stopped wave is not Proved',
  anyNode: 'the upgrade can drain none of the other nodes now',
  notAtRest: '{workload} is not at rest: {pod}',
  job: '{job} still runs',
  command: 'the maintenance command still runs for {nodes}',
  nodeLeaves: '{object} has a deletion time',
  nodeNotReady: '{object} is not Ready',
  nodeGone: '{object} is gone, and no node like it has joined and is Ready',
  watch: 'the API server does not yet show the change of {object}',
  taints: 'the taints of {object} do not yet show the {op}',
  cannotRead: 'cannot read {object}: {answer}',
  cannotSet: 'cannot set {field} of {object}: {answer}',
  eviction: 'the API server refuses the eviction of {pod}: {answer}',
  terminating: '{pod} is still terminating',
  otherPod: '{pod} cannot go while {other}',
  secondPod: '{pod} cannot go until {workload} has another ready pod',
} as const;

export const CONSENT = {
  used: 'An earlier run used the approval. It is good for one.',
  older: 'The approval is older than this evidence log, so an earlier run may have used it.',
  fromApprover:
    'One of the `approvers` of the policy must approve this. Have them run {command}, and give its file with `--approval`.',
  noTerminal:
    'A person must approve this, and there is no terminal. Run it at a terminal. Or add a key to the `approvers` of the policy, run {command}, and give its file with `--approval`.',
  declined: 'The answer at the terminal was not yes.',
  noApprovers: 'No signature counts, because the `approvers` list of the policy is empty.',
  badSignature: 'No key in the `approvers` of the policy signed this approval as it stands.',
  otherSubject: 'The approval is for another {what}.',
  otherAction: 'The approval is for the action "{found}", not "{needed}".',
  expired: 'The approval expired at {time}.',
  forPlan: 'The approval is for a plan, not for an upgrade.',
  otherRetire: 'The approval is for an upgrade {retire|with|without} `--retire`.',
  otherNodes: 'The approval is for other nodes.',
} as const;

/** What a wave does that its approval does not cover. */
export const EXCESS = {
  width: 'it has {count} nodes, and may have 1 to {width}',
  node: '{object} is not among the nodes that are still to do',
  step: 'it has the step {step}',
  maintenance: '{maintains|it does not maintain each of its nodes once|it has a maintain step}',
  entry: 'its goal has {field} of {object}',
  short: 'its goal does not have {object} drained{retire| and cordoned|}',
  harm: 'it does harm that the approval does not name: {kind} of {object}',
  result: 'it is {result}',
  approval: 'it needs approval ({reasons})',
} as const;

export const UNFINISHED = {
  run: 'The run of "{name}" has not ended, and these of its changes stand:',
  upgrade: 'An upgrade has not ended, and these of its changes stand:',
  died: 'The executor of "{name}" died, and may have left cordons and extra replicas.',
  cordon: '{object} is {to|cordoned|uncordoned}',
  field: '{field} of {object} is {to}, and was {from}',
  more: 'and {count} more',
  resumeUpgrade: 'Go on with `planproof upgrade --resume`.',
  resumeRun: 'Give that plan to `planproof apply` with `--resume` or `--rollback`.',
  elsewhere: 'Its evidence log is in {log}: go on there with `--resume`.',
  abandon: 'To leave it as it is and start anew, add `--abandon`.',
  doneBefore: 'An upgrade that has not ended has done {count} of these nodes, such as {node}.',
  resumeOrAbandon: 'Go on with `--resume`. To do all of them again, add `--abandon`.',
  notNamed: 'The approval does not name it.',
  notBack: 'Its maintenance did not end well, or it is not Ready again.',
} as const;

export const MAINTENANCE = {
  notDone: 'The maintenance of {object} did not finish.',
  failed: 'The maintenance of {object} ended with exit code {status}.',
  killed: 'The maintenance command for {object} ended, killed by signal {signal}.',
  runs: 'The maintenance command for {object} still runs, as process group {group}.',
  lost: 'The maintenance of {object} started, and nothing shows how it ended.',
  ifUnknown: 'Look at the node, then resume with `--maintenance done` or `--maintenance again`.',
  ifFailed: 'A resume runs it again. If you have done the work by hand, add `--maintenance done`.',
  ifRollback: 'A rollback leaves such a node cordoned. When it is fit for pods, add `--maintenance done`.',
  noneLikeIt: '{object} is gone after its maintenance, and in {seconds} s no node like it became Ready.',
  noneWithLabels:
    '{object} is gone after its maintenance, and in {seconds} s no node with the labels {labels} became Ready.',
  ifNotReplaced: 'Resume when one has joined. To go on without it, resume with `--maintenance done`.',
} as const;

export const STRAY_WRITES = {
  notInStep: 'A write set {field} of {object} to {to}, which step {step} does not call for.',
  outOfOrder: 'A write set {field} of {object} to {to} for step {step}, after a later step.',
  notInPlan: 'The audit log shows a write that the plan does not call for: {write}.',
  missing: 'The audit log does not show the write of step {step} to {object}.',
} as const;

/** The report after a run. */
export const RUN = {
  notStarted: 'NOT {isResumed|RESUMED|STARTED}. The executor wrote nothing to the cluster.',
  done: '{isRollback|ROLLED BACK|DONE}. Every step ran, and the cluster shows the goal.',
  inPart: 'ROLLED BACK IN PART.',
  stoppedAt: 'STOPPED at step {step} of {steps}.',
  stoppedAfter: 'STOPPED after the last step.',
  why: 'WHY',
  next: 'NEXT',
  state: 'STATE',
  sameOptions: 'Use the same options as before.',
  resume: 'To go on{isChanged| after you put that change back|}: {command}',
  rollback: 'To undo the cordons, counts and images: {command}',
  stepsDone: 'Steps done: {stepsDone} of {steps}.',
  set: 'Set {field} of {object} from {from} to {to}.',
  workload: '{object}: {ready} ready, {lowestReady} at the lowest{isResumed| since the resume|}.',
  pending: 'Not at rest: {reason}.',
  writes: 'Writes in the evidence log: {count}. Each belongs to its step.',
  audited: 'Writes of this run in the audit log: {count}. The two logs agree.',
  otherWrites: 'Other programs wrote with the same credentials meanwhile: {names}.',
} as const;

export const RUN_LISTS = {
  cordoned: 'Cordoned: {names}.',
  uncordoned: 'Uncordoned: {names}.',
  evicted: 'Evicted: {names}.',
  restarted: 'Restarted: {names}.',
  maintained: 'Maintained: {names}.',
  replaced: 'Replaced: {names}.',
  gone: 'Gone from the cluster: {names}.',
  leftToOthers: 'Set by someone else, and left so: {names}.',
  done: 'Done: {names}.',
  retired: 'Retired: {names}.',
  goneBefore: 'Gone from the cluster before their turn: {names}.',
  left: 'Still to do: {names}.',
} as const;

export const UPGRADE = {
  title: '{isDone|DONE|STOPPED}. {done} of {count} nodes are done.',
  by: '{old} by {joined}',
  counts: 'Waves: {waves}. Pods evicted: {evictions}.',
  notPutBack: 'Not put back: {change}.',
  atRest: 'The upgrade leaves no temporary replica{retire||, and no cordon of its own}.',
  blocked: 'WHAT BLOCKS THEM',
  resume: 'To go on, repeat the command with `--resume`. It does no node twice.',
} as const;

/** What a run shows while it goes. */
export const PROGRESS = {
  step: 'Step {number} of {steps}: {step}',
  workload: '{object}: {ready} ready, minimum {floor}',
  waiting: 'Waiting: {reason}',
  some: '{names} and {count} more',
  more: UNFINISHED.more,
  wave: 'Wave {number}: {nodes}',
  between: 'Between waves',
  toRest: 'The upgrade puts back its cordons and temporary replicas',
  nodesDone: '{nodesDone} of {nodes} nodes done',
  setback: 'The upgrade plans again. {reason}',
  yourWork: 'Node {node} is cordoned and empty. Do your work on it now.',
  stopsRun: 'The run stops after the write or command that is under way.',
  stopsUpgrade: 'The upgrade lets the commands under way end. Then it puts back the cordons and temporary replicas.',
  secondSignal: 'A second signal ends this program at once. It does not stop a maintenance command.',
  stepsDone: 'Steps done: {count}. The report judges the steps after those, from the cluster as it is now.',
} as const;
