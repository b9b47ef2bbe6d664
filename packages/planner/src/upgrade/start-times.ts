// How long the pods of a cluster took to get ready, by their own statuses. A snapshot holds no times.
import { DEFAULT_WAIT_SECONDS } from '@planproof/kernel';

interface TimedPod {
  kind?: string;
  metadata?: { creationTimestamp?: string; ownerReferences?: { kind?: string }[] };
  status?: {
    conditions?: { type?: string; status?: string; lastTransitionTime?: string }[];
    containerStatuses?: { restartCount?: number }[];
  };
}

/** A wave waits for its slowest pod, so the median would promise too much. */
const SHARE_READY = 0.9;

export class StartTimes {
  private readonly all: number[] = [];

  /** Takes any object that a snapshot has taken. */
  readonly add = (object: unknown): void => {
    const { kind, metadata, status } = object as TimedPod;
    if (kind !== 'Pod' || metadata?.ownerReferences?.some((owner) => owner.kind === 'DaemonSet')) return;
    const ready = status?.conditions?.find((one) => one.type === 'Ready' && one.status === 'True');
    const seconds =
      (Date.parse(ready?.lastTransitionTime ?? '') - Date.parse(metadata?.creationTimestamp ?? '')) / 1000;
    // The condition has the time of its last change, which after a restart or a failed probe is not the start.
    const hasRestarted = [status?.containerStatuses].flat().some((container) => container?.restartCount);
    if (!hasRestarted && seconds >= 0 && seconds <= DEFAULT_WAIT_SECONDS) this.all.push(seconds);
  };

  /** Within this time most were ready. Nothing if no pod tells. */
  get seconds(): number | undefined {
    return this.all.toSorted((a, b) => a - b)[Math.ceil(SHARE_READY * this.all.length) - 1];
  }
}
