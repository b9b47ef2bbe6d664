import { fileLabel, InputError, type Manifest, readManifests } from '@planproof/input';
import type { GoalEntry, Snapshot } from '@planproof/kernel';
import { goalFromManifests, LiveObjects, type OtherChange } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster } from '../load/cluster.js';
import { wholeFileError } from '../load/file-kinds.js';
import { readBase } from './base.js';

export interface ManifestOptions extends ClusterOptions {
  base?: string | undefined;
  namespace?: string | undefined;
}

export interface ManifestGoal {
  file: string;
  snapshot: Snapshot;
  goal: GoalEntry[];
  /** If there are any, the answer is Unknown. */
  otherChanges: OtherChange[];
}

const objectsOf = (manifests: Manifest[]): Manifest['object'][] => manifests.map(({ object }) => object);

/** Reads the manifests and the cluster, and compares them. */
export async function loadManifestGoal(path: string, options: ManifestOptions, io: Io): Promise<ManifestGoal> {
  const manifests = objectsOf(await readManifests(path, io));
  if (manifests.length === 0) {
    const fix = 'Check that the command which rendered it succeeded.';
    throw wholeFileError(path, 'the file holds no objects', fix);
  }
  const base = options.base === undefined ? undefined : objectsOf(await readBase(options.base, io));
  const live = new LiveObjects(new Set([...manifests, ...(base ?? [])].map(({ metadata }) => metadata.name)));
  let sawObjects = false;
  const snapshot = await loadCluster(options, io, (object) => {
    sawObjects = true;
    live.add(object);
  });
  if (!sawObjects) {
    const cause = 'a snapshot holds no env or args, so manifests cannot be compared with it';
    throw new InputError({
      file: options.cluster?.toString(),
      cause,
      fix: 'Give a dump from kubectl get, or use the live cluster.',
    });
  }
  return {
    file: fileLabel(path),
    snapshot,
    ...goalFromManifests({ manifests, base, live, namespace: options.namespace }),
  };
}
