// The volumes whose content a pod loses when it stops, or leaves behind when it moves.
import type { Shape } from '@planproof/kernel';
import type { LocalVolume } from '../read/local-volumes.js';
import type { Blueprint } from './drafts.js';

/** Whether the next pod of the group can run on another node than the last. `pool` holds the nodes that accept it. */
export function canChangeNode({ group }: Blueprint, pool: readonly number[]): boolean {
  if (pool.length !== 1) return pool.length > 1;
  return group.live.some(({ pods = [] }) => pods.some(({ node }) => node !== pool[0]));
}

/** `hostPathClaims` are the pod's claims whose volume is a directory of whichever node the pod is on. */
export function addLocalVolumes(
  shape: Shape,
  { specs }: Blueprint,
  hostPathClaims: string[],
  moves: () => boolean,
): void {
  const all: LocalVolume[] = specs.flatMap(({ localVolumes }) => localVolumes);
  for (const name of hostPathClaims) all.push({ kind: 'hostPath', name, scratch: false });
  if (all.length === 0) return;
  const lost = all.filter(({ kind }) => kind !== 'hostPath' || moves());
  const namesWhere = (test: (volume: LocalVolume) => boolean): string[] => [
    ...new Set(lost.filter(test).map(({ name }) => name)),
  ];
  shape.emptyDirs = namesWhere(({ kind }) => kind === 'emptyDir');
  const nodeVolumes = namesWhere(({ kind }) => kind !== 'emptyDir');
  const data = namesWhere(({ scratch }) => !scratch);
  const scratch = namesWhere(({ name }) => !data.includes(name));
  if (nodeVolumes.length > 0) shape.nodeVolumes = nodeVolumes;
  if (scratch.length > 0) shape.scratch = scratch;
}
