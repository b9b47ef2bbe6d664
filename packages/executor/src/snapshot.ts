import type { ClusterObject, Mirror } from '@planproof/cluster';
import type { Snapshot } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';

const latest = new WeakMap<Mirror, { objects: ClusterObject[]; snapshot: Snapshot }>();

/** A mirror holds all of the cluster, also while it has the pods of nodes that were just deleted. */
export function snapshotOf(mirror: Mirror): Snapshot {
  const objects = mirror.all();
  const last = latest.get(mirror);
  // A mirror replaces each object that changes, so the same objects are the same cluster.
  const isSame = last?.objects.length === objects.length && objects.every((one, index) => one === last.objects[index]);
  const snapshot = isSame ? last.snapshot : toSnapshot(objects, { isWhole: true });
  latest.set(mirror, { objects, snapshot });
  return snapshot;
}
