import { ClusterError } from '@planproof/cluster';
import { EvidenceError, SetupError } from '@planproof/evidence';
import type { Verdict } from '@planproof/kernel';
import { STOPS, tell } from '@planproof/report/messages';
import { SnapshotError } from '@planproof/snapshot';

/** Why a run did not start, or did not reach its goal. */
export type StopCause =
  | 'not-proved'
  | 'not-approved'
  | 'approval-invalid'
  | 'approval-expired'
  | 'approval-used'
  | 'unfinished-run'
  | 'blocked'
  | 'lease-held'
  | 'lease-lost'
  | 'changed-by-other'
  | 'below-floor'
  | 'timeout'
  | 'write-refused'
  | 'unreachable'
  | 'maintenance-failed'
  | 'maintenance-unknown'
  | 'node-not-replaced'
  | 'evidence-failed'
  | 'interrupted'
  | 'goal-not-met'
  | 'writes-differ';

/** Ends a run in good order. `apply` turns it into its result. */
export class Stop extends Error {
  constructor(
    readonly code: StopCause,
    message: string,
    /** For `not-proved`: the verdict on the steps that were to come. */
    readonly verdict?: Verdict,
  ) {
    super(message);
  }
}

/** Credentials that run out, or a disk that fills, in mid-run must not hide what is done. Throws what is a bug. */
export function asStop(error: unknown): Stop {
  if (error instanceof Stop) return error;
  if (error instanceof ClusterError) return new Stop('unreachable', error.message);
  if (error instanceof SnapshotError) return new Stop('not-proved', tell(STOPS.unreadable, { cause: error.message }));
  if (!(error instanceof SetupError || error instanceof EvidenceError)) throw error;
  return new Stop('evidence-failed', tell(STOPS.unrecorded, { cause: error.message }));
}

/** A stop as plain data. */
export type StopReport = Pick<Stop, 'code' | 'message'> & { verdict?: Verdict | undefined };

export const describeStop = ({ code, message, verdict }: Stop): StopReport => ({ code, message, verdict });
