import { type Sha256, type Snapshot, type SyncFacts, withDigest } from '@planproof/kernel';
import { Store } from './read/store.js';
import { assemble } from './resolve/assemble.js';
import { type ObjectWrite, putWritten, stagesOf } from './sync/stage.js';

export { DUMP_COMMAND, SnapshotError } from './error.js';
export { parseQuantity } from './quantity.js';
export { isCrashing, isLeavingNode } from './read/health.js';
export { type ObjectWrite, WriteError } from './sync/stage.js';

/** Takes objects one by one and keeps little of each, so that a dump of any length can be streamed through it. */
export class SnapshotBuilder {
  private readonly store = new Store();

  /** `isWhole` is for objects that were listed from an API server, all kinds in all namespaces. */
  constructor({ isWhole = false } = {}) {
    this.store.isWhole = isWhole;
  }

  /** Kinds that no verdict depends on are passed over. Throws `SnapshotError` for a malformed object. */
  add(object: unknown): void {
    this.store.add(object);
  }

  /** Throws `SnapshotError` if the objects cannot be a whole cluster. `sha256` changes only the speed. */
  finish(sha256?: Sha256): Snapshot {
    return withDigest(assemble(this.store, []).snapshot, sha256);
  }

  /**
   * As `finish`, with the variants of pods, budgets and quotas that these syncs bring. `standIns` are objects that are
   * taken to exist, of kinds that the dump has none of. Throws `WriteError` for a written object that is malformed.
   */
  finishWithSyncs(
    writes: readonly (readonly ObjectWrite[])[],
    standIns: readonly ObjectWrite[],
    sha256?: Sha256,
  ): { snapshot: Snapshot; syncs: SyncFacts[] } {
    for (const { source, before } of standIns) putWritten(this.store, source, before);
    const { snapshot, syncs } = assemble(this.store, stagesOf(this.store, writes));
    return { snapshot: withDigest(snapshot, sha256), syncs };
  }
}

export function toSnapshot(objects: Iterable<unknown>, options?: { isWhole: boolean }): Snapshot {
  const builder = new SnapshotBuilder(options);
  for (const object of objects) builder.add(object);
  return builder.finish();
}
