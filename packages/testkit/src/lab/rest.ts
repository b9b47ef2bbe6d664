import { type ClusterObject, isTerminating, keyOf, type Mirror } from '@planproof/cluster';

/** Marks the usage that a quota was loaded with. Its controller drops each resource that has no limit. */
export const NOT_COUNTED = 'lab.example/not-counted';

/** Whether the controller or scheduler that answers for an object has looked at it. */
function isSeen(object: ClusterObject): boolean {
  switch (object.kind) {
    case 'Deployment':
      // The controller leaves observedGeneration behind while a quota refuses the new ReplicaSet.
      return (
        object.status?.observedGeneration === object.metadata.generation ||
        !!object.status?.conditions?.some(({ reason }) => reason === 'ReplicaSetCreateError')
      );
    case 'ReplicaSet':
    case 'StatefulSet':
    case 'DaemonSet':
      return object.status?.observedGeneration === object.metadata.generation;
    case 'PodDisruptionBudget':
      return object.status?.conditions !== undefined;
    case 'ResourceQuota':
      return object.status?.used !== undefined && !(NOT_COUNTED in object.status.used);
    case 'PersistentVolumeClaim':
      return !object.spec?.volumeName || object.status?.phase !== 'Pending';
    case 'Pod': {
      const awaitsScheduler = !object.spec?.nodeName && object.spec?.schedulerName === 'default-scheduler';
      return !awaitsScheduler || isTerminating(object) || object.status?.conditions !== undefined;
    }
    default:
      return true;
  }
}

/** The objects that the control plane has yet to look at. */
export const unseen = (mirror: Mirror): string[] =>
  mirror
    .all()
    .filter((object) => !isSeen(object))
    .map(({ kind, metadata }) => `${kind} ${keyOf(metadata)}`);
