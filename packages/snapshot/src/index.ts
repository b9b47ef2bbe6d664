import { type Sha256, type Snapshot, withDigest } from '@planproof/kernel';
import { Store } from './read/store.js';
import { assemble } from './resolve/assemble.js';

export { DUMP_COMMAND, SnapshotError } from './error.js';
export { parseQuantity } from './quantity.js';
export { isCrashing, isLeavingNode } from './read/health.js';

/** Takes objects one by one and keeps little of each, so that a dump of any length can be streamed through it. */
export class SnapshotBuilder {
  private readonly store = new Store();

  /** Kinds that no verdict depends on are passed over. Throws `SnapshotError` for a malformed object. */
  add(object: unknown): void {
    this.store.add(object);
  }

  /** Throws `SnapshotError` if the objects cannot be a whole cluster. `sha256` changes only the speed. */
  finish(sha256?: Sha256): Snapshot {
    return withDigest(assemble(this.store), sha256);
  }
}

export function toSnapshot(objects: Iterable<unknown>): Snapshot {
  const builder = new SnapshotBuilder();
  for (const object of objects) builder.add(object);
  return builder.finish();
}
