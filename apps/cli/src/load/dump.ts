import {
  describeProblem,
  dumpFiles,
  fileLabel,
  InputError,
  type Place,
  type Problem,
  readObjects,
} from '@planproof/input';
import { API_VERSION, type Sha256, type Snapshot } from '@planproof/kernel';
import { DUMP_COMMAND, SnapshotBuilder, SnapshotError } from '@planproof/snapshot';
import type { Io } from '../frame/io.js';
import { withProgress } from '../terminal/progress.js';
import { kindOfFile } from './file-kinds.js';

const DUMP_ADVICE = `This command makes a whole dump:\n${DUMP_COMMAND}`;

/** Whether this is a stored snapshot. Any other file of planproof's own is refused. */
function isSnapshot(object: unknown, place: Place): boolean {
  if ((object as { apiVersion?: unknown } | null)?.apiVersion !== API_VERSION) return false;
  const kind = kindOfFile(object);
  if (kind === undefined || kind === 'a cluster dump') return kind !== undefined;
  throw new InputError({ ...place, cause: `this is ${kind}, but a cluster dump belongs here`, fix: DUMP_ADVICE });
}

/** The snapshot of one cluster, whose objects may be spread over files and folders. */
export async function readDump(
  paths: string[],
  io: Io,
  sha256: Sha256,
  finish: (builder: SnapshotBuilder) => Snapshot,
  observe?: (object: unknown) => void,
): Promise<Snapshot> {
  const onNotice = (notice: Problem): void => void io.stderr.write(`planproof: ${describeProblem(notice)}\n`);
  const whole = paths.map(fileLabel).join(', ');
  const builder = new SnapshotBuilder();
  const places: Place[] = [];
  let stored: unknown;
  const add = (object: unknown, place: Place): void => {
    if (isSnapshot(object, place)) stored = object;
    if (places.push(place) > 1 && stored) {
      throw new InputError({ ...place, cause: 'a snapshot must be alone', fix: 'Give one snapshot, or one dump.' });
    }
    if (stored) return;
    builder.add(object);
    observe?.(object);
  };
  try {
    for (const path of paths.flatMap((it) => dumpFiles(it, io, onNotice))) {
      const file = fileLabel(path);
      await withProgress(io, (show) =>
        readObjects(path, io, {
          visit: (object, line) => add(object, { file, line }),
          onProgress: (bytes) => show(`Reading the cluster: ${Math.round(bytes / 1e6)} MB`),
          onNotice,
        }),
      );
    }
    return stored ? (await import('./stored-snapshot.js')).storedSnapshot(stored, whole, sha256) : finish(builder);
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    const place = places[error.index ?? -1] ?? { file: whole, line: 1 };
    throw new InputError({ ...place, cause: error.message, fix: DUMP_ADVICE });
  }
}
