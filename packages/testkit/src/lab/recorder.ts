import { isReady, isTerminating, keyOf, type PodIndex, parseWorkload } from '@planproof/cluster';

export interface PodEvent {
  /** The value of the recorder's `step` when the event arrived. */
  step: number;
  pod: string;
  uid: string;
  workload: string | undefined;
  node: string | undefined;
  state: 'unready' | 'ready' | 'terminating' | 'gone';
  /** Why the control plane ends the pod, such as EvictionByEvictionAPI or PreemptionByScheduler. */
  disruption: string | undefined;
  /** How many ready pods its workload has after this event. */
  ready: number;
}

/** Notes every pod event from now on, and the fewest ready pods of each Deployment, StatefulSet and ReplicaSet. */
export class Recorder {
  step = 0;
  readonly events: PodEvent[] = [];
  /** By the ids that a verdict uses. A terminating pod is not ready. */
  readonly lowestReady: Record<string, number> = {};
  readonly stop: () => void;

  constructor(index: PodIndex) {
    const note = (workload: string | undefined): number => {
      const ready = index.readyCount(workload ?? '');
      if (workload && parseWorkload(workload).kind) {
        this.lowestReady[workload] = Math.min(ready, this.lowestReady[workload] ?? ready);
      }
      return ready;
    };
    for (const pod of index.mirror.list('Pod')) note(index.workloadOf(pod));
    this.stop = index.mirror.subscribe((change) => {
      const pod = change?.kind === 'Pod' && (change.after ?? change.before);
      if (!pod) return;
      const workload = index.workloadOf(pod);
      const live = isReady(pod) ? 'ready' : 'unready';
      this.events.push({
        step: this.step,
        pod: keyOf(pod.metadata),
        uid: pod.metadata.uid,
        workload,
        node: pod.spec?.nodeName,
        state: !change.after ? 'gone' : isTerminating(pod) ? 'terminating' : live,
        disruption: pod.status?.conditions?.find(({ type }) => type === 'DisruptionTarget')?.reason,
        ready: note(workload),
      });
    });
  }
}
