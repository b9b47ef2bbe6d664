import { isTerminating } from '@planproof/cluster';
import { nameOf, nodesOf, type Verdict } from '@planproof/kernel';
import type { Validation } from './confirm.js';
import { isRemovedNode } from './drift.js';
import type { Consent, Outcome } from './journal.js';
import type { Session } from './session.js';
import type { StopReport } from './stop.js';
import { type FieldChange, netChanges, stillHolds } from './undo.js';

/** What a run has done so far, and the state in which it leaves the cluster. */
export interface RunSummary {
  id: string;
  isRollback: boolean;
  consent: Consent | undefined;
  steps: number;
  stepsDone: number;
  /** Cordons, counts and images that differ from before the run. */
  changes: FieldChange[];
  /** The counts and images, as `OBJECT FIELD`, that someone else set meanwhile, and that the run then left alone. */
  leftToOthers: string[];
  /** For each node that its maintenance deleted, the one that joined in its place. */
  replacements: Record<string, string>;
  evicted: string[];
  restarted: string[];
  maintained: string[];
  removedNodes: string[];
  /** What this process saw of the workloads that the run moved. `pending` says why one is not at rest. */
  workloads: { object: string; ready: number; lowestReady: number; pending: string | undefined }[];
}

export interface ApplyResult {
  /** `refused`: this call wrote nothing. `stopped`: it began and did not confirm the goal. */
  outcome: 'done' | 'refused' | 'stopped';
  stop?: StopReport | undefined;
  /** The verdict at the gate. */
  verdict?: Verdict | undefined;
  run?: RunSummary | undefined;
  validation?: Validation | undefined;
}

export function summaryOf(session: Session): RunSummary {
  const { run, plan, pods, mirror } = session;
  const made = (field: string): string[] =>
    run.writes.filter((write) => write.field === field && write.result === 'made').map(({ object }) => object);
  const isEvicted = ({ field, result, object, uid }: Outcome): boolean => {
    const pod = mirror.get('Pod', nameOf(object));
    const hasLeft = !pod || pod.metadata.uid !== uid || isTerminating(pod);
    return field === 'evicted' && (result === 'made' || (result === 'unknown' && hasLeft));
  };
  const isUnanswered = ({ object }: FieldChange): boolean =>
    run.begun.some((write) => write.object === object && write.result === 'unknown');
  const nodes = new Set(plan.steps.flatMap(nodesOf));
  return {
    id: run.id,
    isRollback: !!run.start.undo,
    consent: run.consent,
    steps: plan.steps.length,
    stepsDone: run.stepsDone,
    changes: netChanges([run]).filter((change) => !isUnanswered(change) || stillHolds(mirror, change)),
    leftToOthers: [...run.yielded],
    replacements: Object.fromEntries(run.replacements),
    evicted: run.writes.filter(isEvicted).map(({ object }) => object),
    restarted: made('restartedAt'),
    maintained: made('maintained'),
    removedNodes: [...nodes].filter((node) => isRemovedNode(mirror, run, node)).map((node) => `node/${node}`),
    workloads: [...session.lowestReady].map(([object, lowestReady]) => {
      const motion = run.moving.get(object);
      return { object, ready: pods.readyCount(object), lowestReady, pending: motion && session.unsettled([motion]) };
    }),
  };
}
