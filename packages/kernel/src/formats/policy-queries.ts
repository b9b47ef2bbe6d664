// What a policy says of one workload. The planner and the executor ask the same questions as the rules.
import { matchesGlob } from '../globs.js';
import { nameOf } from './names.js';
import type { Policy } from './policy.js';
import type { Shape } from './snapshot.js';

export const MESH_VOLUMES = [
  'istio-envoy',
  'istio-data',
  'workload-socket',
  'credential-socket',
  'workload-certs',
  'linkerd-identity-end-entity',
  'linkerd-proxy-init-xtables-lock',
  'consul-connect-inject-data',
];

/** How `scratchVolumes` names the volume of one workload: NAMESPACE/NAME/VOLUME. */
export const scratchEntryOf = (object: string, volume: string): string => `${nameOf(object)}/${volume}`;

/** The volumes of a pod that hold data and do not follow it. With an empty `scratchVolumes`, nothing is scratch. */
export function dataVolumesOf(
  { scratchVolumes }: Policy,
  object: string,
  { emptyDirs, nodeVolumes = [], scratch = [] }: Shape,
): string[] {
  if (emptyDirs.length + nodeVolumes.length === 0) return [];
  // Only a bare name replaces the default, so that an entry for one workload does not block every pod of a mesh.
  const entries = scratchVolumes.every((glob) => glob.includes('/'))
    ? [...MESH_VOLUMES, ...scratchVolumes]
    : scratchVolumes;
  const isScratch = (name: string): boolean =>
    scratch.includes(name) ||
    entries.some((glob) => matchesGlob(glob, glob.includes('/') ? scratchEntryOf(object, name) : name));
  return [...emptyDirs, ...nodeVolumes].filter((name) => scratchVolumes.length === 0 || !isScratch(name));
}

/** The highest `minReady` that names a workload of this many replicas, or 0. */
export function minReadyOf({ minReady = {} }: Policy, object: string, replicas: number): number {
  let highest = 0;
  for (const [glob, floor] of Object.entries(minReady)) {
    if (matchesGlob(glob, nameOf(object)))
      highest = Math.max(highest, floor === 'majority' ? Math.floor(replicas / 2) + 1 : floor);
  }
  return highest;
}
