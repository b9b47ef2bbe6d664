import type { Snapshot } from '@planproof/kernel';

/** A cluster that does not exist. It has no real digest, so that no verdict on it passes for one on the real cluster. */
export const supposed = (snapshot: Snapshot, changes: Partial<Snapshot>): Snapshot => ({
  ...snapshot,
  ...changes,
  digest: snapshot.digest.replace(/^sha256:/, 'supposed:'),
});
