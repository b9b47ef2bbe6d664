import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Snapshot } from '@planproof/kernel';
import type { Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster, type Observer } from './cluster.js';

interface Kept {
  dump?: { version: string; snapshot: Snapshot } | undefined;
}

/**
 * Equal versions have equal bytes. The time of change also shows an edit that was undone.
 * Undefined for a pipe, which can be read only once, and for a file that cannot be read.
 */
async function versionOf(path: string): Promise<string | undefined> {
  try {
    const stats = statSync(path, { bigint: true });
    if (!stats.isFile()) return undefined;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
    return `${stats.ino} ${stats.ctimeNs} ${hash.digest('hex')}`;
  } catch {
    return undefined;
  }
}

/** As `loadCluster`. A process that serves many calls keeps the snapshot of its last dump while the file is unchanged. */
export async function loadOrReuseCluster(options: ClusterOptions, io: Io, observe?: Observer): Promise<Snapshot> {
  const { cluster, context } = options;
  const kept: Kept | undefined = io.kept;
  if (!kept || typeof cluster !== 'string' || cluster === '-' || context !== undefined)
    return loadCluster(options, io, observe);

  const path = resolve(io.cwd, cluster);
  const version = await versionOf(path);
  if (kept.dump && kept.dump.version === version) return kept.dump.snapshot;
  kept.dump = undefined;
  const snapshot = await loadCluster(options, io, observe);
  // If the file changed meanwhile, the snapshot may be of other bytes than the version.
  if (version !== undefined && version === (await versionOf(path))) kept.dump = { version, snapshot };
  return snapshot;
}
