// What a pod's status or a node's taints say of their future. The executor asks the same of the live objects.
import type { Raw } from './pod-spec.js';

/** Why a container waits, where a new pod of the same template would wait too: pkg/kubelet/{container,images}. */
const CANNOT_START = new Set([
  'CrashLoopBackOff',
  'CreateContainerConfigError',
  'CreateContainerError',
  'ErrImageNeverPull',
  'ErrImagePull',
  'ImagePullBackOff',
  'InvalidImageName',
  'RunContainerError',
]);

/** Between two back-offs a container runs or has just ended, and only its restarts show the loop. */
const RESTARTS_OF_A_LOOP = 3;

const keepsFailing = ({ ready, state, restartCount }: Raw): boolean =>
  !ready && (CANNOT_START.has(state?.waiting?.reason) || restartCount >= RESTARTS_OF_A_LOOP);

/** Whether a pod, as the API server sends it, has a container that crashes or cannot start. */
export const isCrashing = ({ status }: Raw): boolean =>
  Boolean(status?.containerStatuses?.some(keepsFailing) || status?.initContainerStatuses?.some(keepsFailing));

/** Each is put on a node once its removal has begun. `DeletionCandidateOfClusterAutoscaler` is only a thought of it. */
const REMOVAL_TAINTS = new Set([
  'ToBeDeletedByClusterAutoscaler',
  'karpenter.sh/disrupted',
  'karpenter.sh/disruption',
  'cloud.google.com/impending-node-termination',
  'aws-node-termination-handler/spot-itn',
  'aws-node-termination-handler/asg-lifecycle-termination',
  'aws-node-termination-handler/scheduled-maintenance',
  'node.cloudprovider.kubernetes.io/shutdown',
  'node.kubernetes.io/out-of-service',
]);

/** Whether a node is being deleted, or something has begun to remove it. */
export const isLeavingNode = ({ metadata, spec }: Raw): boolean =>
  Boolean(metadata?.deletionTimestamp || spec?.taints?.some(({ key }: Raw) => REMOVAL_TAINTS.has(key)));
