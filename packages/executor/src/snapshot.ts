import type { Mirror } from '@planproof/cluster';
import type { Snapshot } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';

/** A mirror holds all of the cluster, also while it has the pods of nodes that were just deleted. */
export const snapshotOf = (mirror: Mirror): Snapshot => toSnapshot(mirror.all(), { isWhole: true });
