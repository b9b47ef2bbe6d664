import type { Mirror } from '@planproof/cluster';
import { type GoalEntry, nameOf, type Plan, type Step, type WorkloadTarget } from '@planproof/kernel';
import { containerOf, fieldsOf, isWorkloadStep, kindOf, targetIn, type Value } from './fields.js';
import type { Run } from './journal.js';

export interface FieldChange {
  object: string;
  field: string;
  from: Value;
  to: Value;
}

/**
 * Each cordon, count and image that these runs, one after the other, left changed. An eviction, a restart or a
 * maintenance has no way back. A write with no answer counts, so ask `stillHolds` of the result.
 */
export function netChanges(runs: Run[]): FieldChange[] {
  const changes = new Map<string, FieldChange>();
  for (const run of runs) {
    for (const { object, field, from, to, result } of run.writes) {
      if (result === 'not-made' || from === undefined || field === 'restartedAt') continue;
      const key = `${object} ${field}`;
      const earlier = changes.get(key);
      // A way back that may not have been made leaves the change to be looked for.
      if (result === 'unknown' && earlier?.to === from && earlier.from === to) continue;
      // A webhook can make more of an image's name than was asked.
      const stored = (result === 'made' && containerOf(field) && run.expected.get(object)?.[field]) || to;
      const goesOn = earlier && (earlier.to === from || containerOf(field));
      changes.set(key, { object, field, from: goesOn ? earlier.from : from, to: stored });
    }
    for (const key of run.yielded) changes.delete(key);
  }
  return [...changes.values()].filter(({ from, to }) => from !== to);
}

/** Whether a field still has the value that the run gave it. What someone else has set since is not ours to undo. */
export function stillHolds(mirror: Mirror, { object, field, to }: FieldChange): boolean {
  const target = targetIn(mirror, object);
  return !!target && fieldsOf(target)[field] === to;
}

/**
 * The plan's own rollback if the whole plan ran and nobody has changed its results; else the reverse of what ran.
 * The nodes in `held` keep their cordon.
 */
export function undoSteps(mirror: Mirror, run: Run, plan: Plan, held: string[]): Step[] {
  const all = netChanges([run]);
  const ours = all.filter((change) => stillHolds(mirror, change) && !held.includes(change.object));
  const isAsPlanned = run.stepsDone === plan.steps.length && ours.length === all.length && run.yielded.size === 0;
  if (plan.rollback?.length && isAsPlanned) return plan.rollback;
  const timeoutSeconds = plan.steps.findLast((step) => step.op === 'wait')?.timeoutSeconds;
  return reverseSteps(ours).flatMap((step): Step[] =>
    isWorkloadStep(step) ? [step, { op: 'wait', timeoutSeconds }] : [step],
  );
}

export const reverseSteps = (changes: FieldChange[]): Step[] =>
  changes.toSorted((one, other) => rankOf(one) - rankOf(other)).map(reverseOf);

/** Room comes back first and goes last: uncordons, images, more replicas, fewer replicas, cordons. */
function rankOf({ field, from, to }: FieldChange): number {
  if (field === 'unschedulable') return to ? 0 : 4;
  if (field !== 'replicas') return 1;
  return from > to ? 2 : 3;
}

const workloadOf = (object: string): WorkloadTarget =>
  kindOf(object) === 'Deployment' ? { deployment: nameOf(object) } : { statefulset: nameOf(object) };

function reverseOf({ object, field, from }: FieldChange): Step {
  if (field === 'unschedulable') return { op: from ? 'cordon' : 'uncordon', node: nameOf(object) };
  const container = containerOf(field);
  return container
    ? { op: 'set-image', ...workloadOf(object), container, image: String(from) }
    : { op: 'scale', ...workloadOf(object), replicas: Number(from) };
}

/** A plan of its own for the way back. Its goal is the last value that its steps set, and the harm already accepted. */
export function undoPlan({ apiVersion, kind, metadata, goal }: Plan, steps: Step[]): Plan {
  const entries = steps.flatMap(goalOf);
  const last = new Map(entries.map((entry) => [JSON.stringify({ ...entry, to: undefined }), entry]));
  const accepted = goal.filter(({ field }) => field === 'downtime' || field === 'dataLoss');
  const name = `${metadata.name.slice(0, 200)} (rollback)`;
  return { apiVersion, kind, metadata: { ...metadata, name }, goal: [...last.values(), ...accepted], steps };
}

function goalOf(step: Step): GoalEntry[] {
  if (step.op === 'cordon' || step.op === 'uncordon') {
    return [{ node: step.node, field: 'unschedulable', to: step.op === 'cordon' }];
  }
  if (step.op !== 'scale' && step.op !== 'set-image') return [];
  const workload = { deployment: step.deployment, statefulset: step.statefulset };
  return step.op === 'scale'
    ? [{ ...workload, field: 'replicas', to: step.replicas }]
    : [{ ...workload, field: 'image', container: step.container, to: step.image }];
}
