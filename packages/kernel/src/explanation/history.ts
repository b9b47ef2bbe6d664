// What all runs of a plan have in common, read off its text and the snapshot's own pods. No simulation takes part.
import { addTo, getOrAdd } from '../collections.js';
import { objectsOf, type Step, waitsForAll } from '../formats/plan.js';
import type { GroupFacts, WorkloadFacts } from '../formats/snapshot.js';
import type { PlacedStep } from '../rules/rule.js';
import { isStaying, type SnapshotIndex, workloadFacts } from '../state/snapshot-index.js';

export type SnapshotPod = GroupFacts['pods'][number];

/** Steps go by their number in the plan. */
export class History {
  readonly steps = new Map<number, Step>();
  private readonly firstDrains = new Map<number, number>();
  private readonly changes = new Map<string, number[]>();
  /** The steps in which pods have time to come back. */
  private readonly pauses: number[] = [];
  private readonly delays: number[] = [];

  constructor(
    readonly index: SnapshotIndex,
    steps: readonly PlacedStep[],
  ) {
    const hasTiedPod = index.snapshot.workloads.some(({ groups }) => groups.some(({ tiedToNode }) => tiedToNode));
    for (const { step, place } of steps) {
      const { step: number, inRollback } = place;
      if (number === undefined || inRollback) continue;
      this.steps.set(number, step);
      if (step.op === 'wait' || step.op === 'maintain' || isPaced(step)) this.pauses.push(number);
      if (step.op === 'uncordon' && hasTiedPod) this.delays.push(number);
      for (const object of objectsOf(step)) {
        if (step.op === 'drain') getOrAdd(this.firstDrains, index.nodes.get(object) ?? -1, () => number);
        else if (step.op !== 'wait') addTo(this.changes, object, number);
      }
    }
  }

  /** The workload, if its pods are all that the snapshot shows, and only the plan will change them. */
  steady(object: string): WorkloadFacts | undefined {
    const workload = workloadFacts(this.index, object);
    if (!workload || workload.autoscaler || workload.unknown || workload.undo) return undefined;
    const isSettled = ({ pending, pods }: GroupFacts): boolean => pending === 0 && pods.every((pod) => this.stays(pod));
    return workload.groups.every(isSettled) ? workload : undefined;
  }

  /** The steps that scale or roll a workload, or that cordon, uncordon or maintain a node. */
  changesOf(object: string): readonly number[] {
    return this.changes.get(object) ?? [];
  }

  isUnchanged(object: string, before: number): boolean {
    return (this.changesOf(object)[0] ?? Infinity) >= before;
  }

  /** The first drain of the pod's node. */
  evictedAt({ node }: SnapshotPod): number {
    return this.firstDrains.get(node) ?? Infinity;
  }

  /** The workload's pods that are where the snapshot shows them, in every run, as this step begins. */
  podsBefore({ object, kind, groups }: WorkloadFacts, step: number): SnapshotPod[] {
    if (!this.isUnchanged(object, step)) return [];
    const pods = groups.flatMap((group) => group.pods).filter((pod) => this.stays(pod));
    return kind === 'fixed' ? pods : pods.filter((pod) => this.evictedAt(pod) >= step);
  }

  /** Its pods that this step evicts in every run. */
  podsEvicted(workload: WorkloadFacts, step: number): SnapshotPod[] {
    if (workload.kind === 'fixed') return [];
    return this.podsBefore(workload, step).filter((pod) => this.evictedAt(pod) === step);
  }

  isWaitFor(object: string, step: number): boolean {
    const written = this.steps.get(step);
    return written?.op === 'wait' && (waitsForAll(written) || objectsOf(written).includes(object));
  }

  private stays({ state, node }: SnapshotPod): boolean {
    return isStaying(state) && !this.index.snapshot.nodes[node]?.leaving;
  }

  lastPauseBefore(step: number): number {
    return this.pauses.findLast((pause) => pause < step) ?? 0;
  }

  /** The last step in which a pod can come back: a pause, or an uncordon that an operator answers with a tied pod. */
  lastDelayBefore(step: number): number {
    const delay = this.delays.findLast((one) => one < step) ?? 0;
    return Math.max(delay, this.lastPauseBefore(step));
  }
}

export const isPaced = (step: Step | undefined): boolean => step?.op === 'drain' && (step.pace ?? 'none') !== 'none';

export const podsOfWorkload = ({ groups }: WorkloadFacts): SnapshotPod[] => groups.flatMap(({ pods }) => pods);
