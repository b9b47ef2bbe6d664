import { fileLabel, InputError, readObjects } from '@planproof/input';
import type { GoalEntry, Snapshot } from '@planproof/kernel';
import { goalFromManifests, type OtherChange } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster } from '../load/cluster.js';
import { wholeFileError } from '../load/file-kinds.js';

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

function labelOf(object: unknown): string | undefined {
  const { kind, metadata } = (object ?? {}) as { kind?: unknown; metadata?: { name?: unknown } };
  return typeof kind === 'string' && typeof metadata?.name === 'string' ? `${kind}/${metadata.name}` : undefined;
}

async function readManifests(path: string, io: Io): Promise<object[]> {
  const objects: object[] = [];
  const visit = (object: unknown, line: number): void => {
    if (labelOf(object) === undefined) {
      const fix = 'Give rendered manifests, such as the output of helm template or kustomize build.';
      throw new InputError({
        file: fileLabel(path),
        line,
        cause: 'this object has no `kind` or no `metadata.name`',
        fix,
      });
    }
    objects.push(object as object);
  };
  await readObjects(path, io, { visit });
  return objects;
}

/** Reads the manifests and the cluster, and compares them. */
export async function loadManifestGoal(path: string, options: ManifestOptions, io: Io): Promise<ManifestGoal> {
  const manifests = await readManifests(path, io);
  if (manifests.length === 0) {
    const fix = 'Check that the command which rendered it succeeded.';
    throw wholeFileError(path, 'the file holds no objects', fix);
  }
  const base = options.base === undefined ? undefined : await readManifests(options.base, io);
  const named = new Set([...manifests, ...(base ?? [])].map(labelOf));
  const live: object[] = [];
  let sawObjects = false;
  const snapshot = await loadCluster(options, io, (object) => {
    sawObjects = true;
    if (named.has(labelOf(object))) live.push(object as object);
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
