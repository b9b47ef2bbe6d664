import type { Reason, RefusalCause } from '@planproof/kernel';
import type { WordList } from '../language/words.js';
import { SYNC_FAILURES } from './sync.js';

export const words: WordList = {
  nouns: `
    affinity anti-affinity assertion budget claim cluster constraint container controller count csi digest digit driver eviction finalizer
    host image job namespace node order owner partition plugin pod policy port priority quota range replica retry rollback
    rollout room scheduler selector snapshot spread strategy taint topology volume wait workload`,
  verbs: `
    admit attach block break/broke come/came cordon correct cover delete drain evict finish go/went happen have/had ignore mean/meant
    leave/left lose/lost lower manage match mount move permit preempt protect raise reach refuse repair replace resume
    return scale select uncordon wait`,
  others: `
    above away back below cordoned down earlier empty every few fewer hexadecimal many nothing old open paused ready still two
    never out valid way well zero`,
};

/** Whether more replicas or a looser budget help, only a trial can say: remedies.ts. */
const ASK_OWNER = 'If no change to the plan removes this failure, ask the owner of the workload.';

/** What to change, by the admission plugin that refuses a pod. */
export const ADMISSION: Record<string, string> = {
  Priority: 'Set `priorityClassName` to a class that exists, and leave `priority` out.',
  RuntimeClass: 'Set `runtimeClassName` to a class that exists.',
  PodSecurity: 'Change the pod so that it passes the `pod-security.kubernetes.io/enforce` label of its namespace.',
};

/** What goes wrong, then what to change where no change was tried. */
export const FAILURES = {
  ...SYNC_FAILURES,
  'missing-object': ['{at} names {object}, which is not in the cluster.', 'Correct the name, or use a new dump.'],
  'missing-container': ['{object} has no container {name}, which {at} names.', 'Use one of its containers: {related}.'],
  'bad-image': [
    'The image {found} in {at} is not valid.',
    'Correct the image. A digest is `sha256:` and 64 hexadecimal digits.',
  ],
  'snapshot-differs': [
    'The plan is only for snapshot {needed}, but this is snapshot {found}.',
    'Make the plan again from this cluster, or remove `snapshot`.',
  ],
  'namespace-not-managed': [
    '{at} changes {object}, in a namespace that the policy does not manage.',
    'Remove the step, or add the namespace to `managedNamespaces`.',
  ],
  'node-not-managed': [
    '{at} changes {object}, which the policy does not manage.',
    'Remove the step, or add the node to `managedNodes`.',
  ],
  'workload-protected': [
    '{at} changes {object}, which the policy protects.',
    'Remove the step, or ask the owner of the policy to change `protectedWorkloads`.',
  ],
  'max-replicas': [
    '{at} gives {object} {found} replicas, and the limit is {needed}.',
    'Use fewer replicas, or raise `limits.maxReplicas`.',
  ],
  'max-unschedulable': [
    'After {at}, {found} {found|node is|nodes are} cordoned, and the limit is {needed}.',
    'Uncordon a node before this step, or raise `limits.maxUnschedulableNodes`.',
  ],
  'min-schedulable': [
    'After {at}, {found} {found|node is|nodes are} schedulable, and the policy needs {needed}.',
    'Uncordon a node before this step, or lower `limits.minSchedulableNodes`.',
  ],
  'max-wait': [
    '{at} can wait {found} seconds, and the limit is {needed}.',
    'Lower `timeoutSeconds`, or raise `limits.maxWaitSeconds`.',
  ],
  'digest-required': [
    'The image {found} in {at} has no digest, and the policy needs one.',
    'Write the image as `NAME@sha256:DIGEST`.',
  ],
  'rollback-required': [
    'The plan has no rollback, and the policy needs one.',
    'Add `rollback` steps that put back each change.',
  ],
  'pre-fails': [
    'Before {at}, {property} {certain|is|can be} {found}, but the assertion needs {needed}.',
    'Correct `pre`, or the steps before it.',
  ],
  'post-fails': [
    'After {at}, {property} {certain|is|can be} {found}, but the assertion needs {needed}.',
    'Correct `post`, or the steps before it.',
  ],
  'not-cordoned': ['{object} is not cordoned at {at}, so pods can return to it.', 'Add a `cordon` step before {at}.'],
  'not-empty': [
    'At {at}, {object} {certain|still has|can still have} {found} {found|pod|pods}.',
    'Add a `drain` step before {at}.',
  ],
  'bare-pod': [
    '{at} {certain|evicts|can evict} {object}, and no controller replaces it.',
    'Move the pod first, or accept its loss in the goal with `field: deleted`.',
  ],
  'job-out-of-retries': [
    '{at} {certain|evicts|can evict} {object}, and {related} has too few retries left.',
    'Let the Job finish first, or accept the loss in the goal with `field: deleted`.',
  ],
  'empty-dir': [
    '{at} {certain|deletes|can delete} the data that {object} keeps in `emptyDir` {related}.',
    'If the data has no value, give the drain `deleteEmptyDirData: true`, or add the volume to `scratchVolumes`.',
  ],
  'node-data': [
    '{at} {certain|moves|can move} a pod of {object} away from its data in volume {related}, which does not follow it.',
    'Move the data first. If it has no value, add the volume to `scratchVolumes`, or accept the loss with `field: dataLoss`.',
  ],
  'claim-deleted': [
    '{at} deletes PersistentVolumeClaim {related} and its data, because {object} has `whenScaled: Delete`.',
    'Set `whenScaled: Retain` first, or accept the loss in the goal with `field: dataLoss`.',
  ],
  'below-min-ready': [
    'During {at}, {object} {certain|has|can have} only {found} ready {found|pod|pods}, and `minReady` needs {needed}.',
    ASK_OWNER,
  ],
  'below-minimum': [
    'During {at}, {object} {certain|has|can have} only {found} ready {found|pod|pods}, and it needs {needed}.',
    ASK_OWNER,
  ],
  'no-ready-pod': ['During {at}, {certain|no|it can happen that no} {subject} pod is ready.', ASK_OWNER],
  'scale-to-zero': [
    '{at} scales {object} to zero.',
    'Keep one replica, or add the workload to `allowScaleToZero`. A critical workload always needs one.',
  ],
  'no-node': [
    'At {at}, {certain|no|it can happen that no} node accepts a new pod of {object}.',
    'Add or uncordon a node that accepts the pod, or change where the pod can run.',
  ],
  'other-os': [
    'At {at}, a new pod of {object} can go to {related}, which runs {name}, and never start.',
    'Give the workload a `kubernetes.io/os` node selector, or cordon the nodes first.',
  ],
  'no-driver': [
    'At {at}, a new pod of {object} can go to {related}, which has no CSI driver {name} for its volume.',
    'Repair the driver, or cordon the nodes first.',
  ],
  'node-leaving': [
    'At {at}, a new pod of {object} can go to {related}, which leaves the cluster.',
    'Cordon the nodes first, or wait until they leave.',
  ],
  'volume-in-use': [
    'At {at}, a new pod of {object} {certain|waits|can wait} for PersistentVolumeClaim {name}, which an old pod holds on another node.',
    'Use a rollout strategy that stops the old pod first, or a volume that many nodes can mount.',
  ],
  'not-admitted': [
    'At {at}, the admission plugin {name} {certain|refuses|can refuse} a new pod of {object}.',
    'Change the workload so that the cluster admits its pods.',
  ],
  'no-room': [
    'At {at}, {certain|no|it can happen that no} node has room for a new pod of {object}.',
    'Add or uncordon a node, move fewer pods at a time, or lower the requests of the pods.',
  ],
  preempts: [
    'At {at}, a new pod of {object} {certain|preempts|can preempt} a pod of lower priority.',
    'Add or uncordon a node that has room for the new pod.',
  ],
  'quota-exceeded': [
    'At {at}, the new pods of {object} take {name} to {needed}, and {related} permits {found}.',
    'Raise the quota, or use fewer pods.',
  ],
  'quota-needs-value': [
    'At {at}, {related} refuses a new pod of {object}, because a container does not set {name}.',
    'Set that value in each container first.',
  ],
  'limit-range': [
    'At {at}, a LimitRange refuses the {name} of a new pod of {object}.',
    'Change the value in the workload, or change the LimitRange.',
  ],
  'budget-blocks': [
    '{at} {certain|does not|can fail to} end: {object} has {found} ready {found|pod|pods} and needs {needed}, so it permits no eviction.',
    ASK_OWNER,
  ],
  'budgets-overlap': [
    '{at} cannot evict a pod of {object}, because more than one PodDisruptionBudget selects it: {related}.',
    'Change the PodDisruptionBudgets so that only one selects the pod.',
  ],
  'budget-has-no-scale': [
    '{at} {certain|does not|can fail to} end: {object} covers pods with no replica count, so it permits no eviction.',
    'Give the PodDisruptionBudget a number in `minAvailable`, or change its selector.',
  ],
  'no-standby': [
    '{at} {certain|does not|can fail to} end: {object} permits an eviction only while another pod of {related} is ready on a schedulable node.',
    'Keep the node of another pod schedulable, or add a replica in the owner of the workload.',
  ],
  'crash-loop': [
    '{at} can fail to end: a pod of {object} cannot start now, and its new pods can fail in the same way.',
    'Repair that pod first, or give the workload an image that works.',
  ],
  'wait-too-short': [
    '{at} can fail to end: the new pods of {object} need {needed} seconds or more, and it waits {found}.',
    'Raise its `timeoutSeconds` well above {needed}.',
  ],
  'floor-blocks': [
    '{at} {certain|does not|can fail to} end: `pace: floors` evicts no pod that {object} needs for its minimum of ready pods.',
    ASK_OWNER,
  ],
  'node-not-ready': [
    '{at} {certain|does not|can fail to} end: {object} is not Ready, so its pods cannot stop.',
    'Repair the node first, or delete it from the cluster.',
  ],
  'pod-stuck': [
    '{at} {certain|does not|can fail to} end: a finalizer holds {object}.',
    'Find the controller that owns the finalizer, and let it finish first.',
  ],
  'pod-returns': [
    'During {at}, the pods of {object} ignore the cordon, and {certain|return|can return} to {related}.',
    'Remove the `nodeName` or the toleration that lets them return.',
  ],
  paused: [
    '{at} {certain|does not|can fail to} end: {object} is paused.',
    'Resume its rollout first, or remove the step.',
  ],
  'on-delete': [
    'At {at}, {object} does not replace its pods, because its strategy is `OnDelete`.',
    'Change its strategy to `RollingUpdate` first, or remove the step.',
  ],
  partition: [
    'At {at}, {object} keeps the old pods below its partition.',
    'Set its `partition` to 0 first, or remove the step.',
  ],
  'sick-pod-blocks': [
    '{at} {certain|does not|can fail to} end: a pod of {object} is not Ready now, and it blocks the others.',
    'Repair that pod first.',
  ],
  'not-awaited': [
    'The plan {certain|ends|can end} before the new pods of {object} are ready.',
    'Add a `wait` step after {cause}.',
  ],
  'goal-not-reached': [
    'The goal needs {needed} for {property}, but the plan {certain|leaves|can leave} {found}.',
    'Add the step that makes this change, or correct the goal.',
  ],
  'change-not-in-goal': [
    '{at} changes {property} to {found}, and the goal does not say so.',
    'Put it back or remove the step. If you want this change, add it to the goal.',
  ],
  'from-differs': [
    'The goal says that {property} is now {needed}, but it is {found}.',
    'Find what changed the cluster. Then correct `from`.',
  ],
  'not-restored': [
    'The rollback leaves {property} at {found}, and it was {needed}.',
    'Add a rollback step that puts it back.',
  ],
  'rollback-does-more': [
    '{at} changes {property}, but does not put back its first value.',
    'Remove that step from the rollback.',
  ],
  'request-not-met': [
    'The request needs {needed} for {property}, and the goal does not say so.',
    'Add it to the goal, with the steps that reach it.',
  ],
  'not-requested': [
    'The goal sets {property} to {found}, and the request does not ask for that.',
    'Remove it from the plan, or ask the person to add it to the request.',
  ],
} as const satisfies Record<Reason, readonly [string, string]>;

export const SLIPS = { meant: 'Did you mean {related}?' } as const;

export const AVAILABILITY = {
  leaving: 'The pods on node {name} do not count, because that node leaves the cluster.',
  noPodForBudget:
    'During {at}, {certain|no|it can happen that no} {subject} pod is ready, and its PodDisruptionBudget needs {needed}.',
  fewPodsForBudget:
    'During {at}, {certain|only|it can happen that only} {found} {subject} {found|pod is|pods are} ready, and its PodDisruptionBudget needs {needed}.',
} as const;

export const REFUSALS = {
  'not-ready': '{nodes} {nodes|node is|nodes are} not Ready.',
  cordoned: '{nodes} {nodes|node is|nodes are} cordoned.',
  taint: '{nodes} {nodes|node has|nodes have} a taint that the pod does not tolerate.',
  selector: '{nodes} {nodes|node does|nodes do} not match its selector.',
  volume: '{nodes} {nodes|node|nodes} cannot attach its volume.',
  affinity: '{nodes} {nodes|node breaks|nodes break} its pod affinity.',
  'anti-affinity': '{nodes} {nodes|node breaks|nodes break} a pod anti-affinity rule.',
  'host-port': '{nodes} {nodes|node has|nodes have} its host port in use.',
  spread: '{nodes} {nodes|node breaks|nodes break} its topology spread constraint.',
  resource: '{nodes} {nodes|node|nodes} can have too little {name}.',
} as const satisfies Record<RefusalCause, string>;

export const FOLDED = {
  down: '{count} more {count|workload|workloads} {certain|will|can} have no ready pod{where}.',
  same: 'The same {certain|happens|can happen} to {count} more{where}.',
  unknown: 'The same is unknown for {count} more{where}.',
} as const;
