import { hash } from 'node:crypto';
import type { Cluster } from '@planproof/cluster';
import { InputError } from '@planproof/input';
import type { Sha256, Snapshot } from '@planproof/kernel';
import { SnapshotBuilder, SnapshotError } from '@planproof/snapshot';
import type { Io } from '../frame/io.js';
import { noteLiveCluster } from '../terminal/live.js';
import { withProgress } from '../terminal/progress.js';
import { readDump } from './dump.js';

export interface ClusterOptions {
  /** Files or folders. */
  cluster?: string | string[] | undefined;
  context?: string | undefined;
}

/** Sees each Kubernetes object as it is read. A stored snapshot has none. */
export type Observer = (object: unknown) => void;

/** How a check of writes reads a cluster. */
export interface Reading {
  /** Further objects of a live cluster. */
  readMore(cluster: Cluster): Promise<object[]>;
  finish(builder: SnapshotBuilder, sha256: Sha256): Snapshot;
}

const finished = (builder: SnapshotBuilder, reading?: Reading): Snapshot =>
  reading ? reading.finish(builder, sha256) : builder.finish(sha256);

const sha256 = (text: string): string => hash('sha256', text);

/** Who cannot read the live cluster may not know that a file will do. */
function offerDump(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const offer = 'To work without the live cluster, give a dump or a snapshot with --cluster.';
  const [first, ...others] = error.problems;
  throw new InputError({ ...first, fix: first.fix ? `${first.fix}\n${offer}` : offer }, ...others);
}

async function readLive(context: string | undefined, io: Io, observe?: Observer, reading?: Reading): Promise<Snapshot> {
  const { connect, readCluster } = await import('@planproof/cluster');
  const cluster = await connect({ context, env: io.env, cwd: io.cwd }).catch(offerDump);
  noteLiveCluster(cluster, io);
  let builder = new SnapshotBuilder();
  const add = (object: unknown): void => {
    builder.add(object);
    observe?.(object);
  };
  const startAnew = (): void => {
    builder = new SnapshotBuilder();
  };
  const more = reading?.readMore(cluster);
  // The lists of each check come first, and say more of what is wrong.
  more?.catch(() => {});
  try {
    await withProgress(io, (show) =>
      readCluster(cluster, add, {
        onProgress: (count) => show(`Reading the cluster: ${count} objects`),
        // An observer cannot forget, so it sees no object before the read is whole.
        onRestart: observe ? undefined : startAnew,
        forWrites: reading !== undefined,
        onForbidden: (resource) =>
          io.stderr.write(`note: you may not list ${resource}, so those that pods need are taken to exist\n`),
      }),
    );
    for (const object of (await more) ?? []) add(object);
    return finished(builder, reading);
  } catch (error) {
    if (!(error instanceof SnapshotError)) return offerDump(error);
    throw new InputError({
      cause: `context ${cluster.context} at ${cluster.server}: ${error.message}`,
      fix: 'Check that it is the right context.',
    });
  }
}

/** The snapshot of `--cluster`, which is a dump or a stored snapshot, or else of the live cluster. */
export function loadCluster(
  { cluster, context }: ClusterOptions,
  io: Io,
  observe?: Observer,
  reading?: Reading,
): Promise<Snapshot> {
  if (cluster !== undefined && context !== undefined)
    throw new InputError({ cause: '--cluster and --context name two clusters', fix: 'Keep one of them.' });
  return cluster === undefined
    ? readLive(context, io, observe, reading)
    : readDump([cluster].flat(), io, sha256, (builder) => finished(builder, reading), observe);
}
