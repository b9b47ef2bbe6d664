import { hash } from 'node:crypto';
import { fileLabel, InputError, readObjects } from '@planproof/input';
import { API_VERSION, type Snapshot } from '@planproof/kernel';
import { DUMP_COMMAND, SnapshotBuilder, SnapshotError } from '@planproof/snapshot';
import type { Io } from '../frame/io.js';
import { withProgress } from '../terminal/progress.js';
import { kindOfFile } from './file-kinds.js';

export interface ClusterOptions {
  cluster?: string | undefined;
  context?: string | undefined;
}

/** Sees each Kubernetes object as it is read. A stored snapshot has none. */
export type Observer = (object: unknown) => void;

const DUMP_ADVICE = `This command makes a whole dump:\n${DUMP_COMMAND}`;

const sha256 = (text: string): string => hash('sha256', text);

async function readDump(path: string, io: Io, observe: Observer): Promise<Snapshot> {
  const file = fileLabel(path);
  const builder = new SnapshotBuilder();
  const lines: number[] = [];
  let stored: unknown;
  const visit = (object: unknown, line: number): void => {
    const kind =
      (object as { apiVersion?: unknown } | null)?.apiVersion === API_VERSION ? kindOfFile(object) : undefined;
    if (kind !== undefined && kind !== 'a cluster dump') {
      throw new InputError({
        file,
        line,
        cause: `this is ${kind}, but a cluster dump belongs here`,
        fix: DUMP_ADVICE,
      });
    }
    if (lines.push(line) > 1 && (kind || stored)) {
      throw new InputError({
        file,
        line,
        cause: 'a snapshot must be alone in its file',
        fix: 'Give one snapshot, or one dump.',
      });
    }
    if (kind) stored = object;
    else {
      builder.add(object);
      observe(object);
    }
  };
  try {
    await withProgress(io, (show) =>
      readObjects(path, io, {
        visit,
        onProgress: (bytes) => show(`Reading the cluster: ${Math.round(bytes / 1e6)} MB`),
      }),
    );
    return stored
      ? (await import('./stored-snapshot.js')).storedSnapshot(stored, file, sha256)
      : builder.finish(sha256);
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    throw new InputError({
      file,
      line: error.index === undefined ? 1 : lines[error.index],
      cause: error.message,
      fix: DUMP_ADVICE,
    });
  }
}

/** Who cannot read the live cluster may not know that a file will do. */
function offerDump(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const offer = 'To work without the live cluster, give a dump or a snapshot with --cluster.';
  const [first, ...others] = error.problems;
  throw new InputError({ ...first, fix: first.fix ? `${first.fix}\n${offer}` : offer }, ...others);
}

async function readLive(context: string | undefined, io: Io, observe: Observer): Promise<Snapshot> {
  const { connect, readCluster } = await import('@planproof/cluster');
  const cluster = await connect({ context, env: io.env, cwd: io.cwd }).catch(offerDump);
  const builder = new SnapshotBuilder();
  const add = (object: unknown): void => {
    builder.add(object);
    observe(object);
  };
  try {
    await withProgress(io, (show) =>
      readCluster(cluster, add, { onProgress: (count) => show(`Reading the cluster: ${count} objects`) }),
    );
    return builder.finish(sha256);
  } catch (error) {
    if (!(error instanceof SnapshotError)) return offerDump(error);
    throw new InputError({
      cause: `context ${cluster.context}: ${error.message}`,
      fix: 'Check that it is the right context.',
    });
  }
}

/** The snapshot of `--cluster`, which is a dump or a stored snapshot, or else of the live cluster. */
export function loadCluster(
  { cluster, context }: ClusterOptions,
  io: Io,
  observe: Observer = () => {},
): Promise<Snapshot> {
  if (cluster !== undefined && context !== undefined)
    throw new InputError({ cause: '--cluster and --context name two clusters', fix: 'Keep one of them.' });
  return cluster === undefined ? readLive(context, io, observe) : readDump(cluster, io, observe);
}
