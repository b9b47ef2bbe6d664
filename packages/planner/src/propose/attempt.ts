// One recipe, written as a plan and put to the kernel.
import {
  API_VERSION,
  check,
  dataLossGoal,
  type Failure,
  type GoalEntry,
  getOrAdd,
  minReadyOf,
  nodesOf,
  objectOf,
  type Plan,
  type Verdict,
  type WorkloadFacts,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { inventoryOf } from '../inventory.js';
import { needsGoalEntry } from './data-loss.js';
import { rollbackOf } from './rollback.js';
import { type Recipe, stepsOf } from './steps.js';
import type { Finding } from './symptoms.js';
import { harmKey, type Task } from './task.js';

export interface Trial extends Recipe {
  /** Workloads and pods whose harm the trial accepts, whether or not the task does. */
  down: Set<WorkloadFacts>;
  /** With the failure that says what each one loses. */
  losesData: Map<WorkloadFacts, Failure>;
  deleted: Set<string>;
}

export interface Attempt {
  trial: Trial;
  plan: Plan;
  verdict: Verdict;
  /** A rollback that is not proved is left out later, so it counts here only if the policy needs one. */
  findings: Finding[];
}

/**
 * How many checks a search may make: a count, so that the result does not depend on the machine. A check costs more
 * with each pod of the cluster, and with each drain.
 */
export function checksAllowed({ snapshot, sites }: Task): number {
  const { size } = inventoryOf(snapshot);
  return Math.max(8, Math.min(1000, Math.floor(200_000 / size / (1 + sites.length / 10))));
}

export const downtimeOf = ({ object }: WorkloadFacts): GoalEntry => ({
  ...targetOf(object),
  field: 'downtime',
  to: true,
});

/** The task's goal, with what the steps do on the way and the harm that the trial accepts. */
function goalOf(task: Task, { down, losesData, deleted }: Trial, steps: Plan['steps']): GoalEntry[] {
  const { goal, keepsGoal } = task;
  const done = steps.flatMap((step): GoalEntry[] => {
    if (step.op === 'drain' && !keepsGoal) return nodesOf(step).map((node) => ({ node, field: 'drained', to: true }));
    return step.op === 'rollout-restart' ? [{ ...targetOf(objectOf(step)), field: 'restarted', to: true }] : [];
  });
  const added = new Map(done.map((entry) => [harmKey(entry), entry]));
  for (const entry of goal) added.delete(harmKey(entry));
  return [
    ...goal,
    ...added.values(),
    ...[...down].map(downtimeOf),
    ...[...losesData.values()].filter((loss) => needsGoalEntry(task, loss)).map(({ object }) => dataLossGoal(object)),
    ...[...deleted].map((pod): GoalEntry => ({ pod, field: 'deleted', to: true })),
  ];
}

export const verdictOn = (
  { snapshot, policy, request }: Pick<Task, 'snapshot' | 'policy' | 'request'>,
  plan: Plan,
): Verdict => check({ snapshot, plan, policy, request }, { index: inventoryOf(snapshot).index });

/** Says which floor holds an eviction back, if it is the policy's `minReady`. */
function withFloor({ policy, workloads }: Task, failure: Failure): Failure {
  if (failure.reason !== 'floor-blocks') return failure;
  const needed = minReadyOf(policy, failure.object, workloads.get(failure.object)?.replicas ?? 0);
  return needed > 0 ? { ...failure, needed } : failure;
}

/** Puts trials to the kernel. Many approaches come to the same plan, which it checks once. */
export class Prover {
  private readonly verdicts = new Map<string, Verdict>();
  private readonly allowed: number;

  constructor(private readonly task: Task) {
    this.allowed = checksAllowed(task);
  }

  get isSpent(): boolean {
    return this.verdicts.size >= this.allowed;
  }

  attempt({ moves, down, losesData, deleted, ...rest }: Trial): Attempt {
    const trial = {
      ...rest,
      moves: new Map(moves),
      down: new Set(down),
      losesData: new Map(losesData),
      deleted: new Set(deleted),
    };
    const { snapshot, policy, metadata = { name: 'proposal' } } = this.task;
    const steps = stepsOf(this.task, trial);
    const rollback = rollbackOf(snapshot, policy, steps, trial.savesRoom);
    const goal = goalOf(this.task, trial, steps);
    const plan: Plan = { apiVersion: API_VERSION, kind: 'Plan', metadata, goal, steps, rollback };
    const verdict = getOrAdd(this.verdicts, JSON.stringify(plan), () => verdictOn(this.task, plan));
    // Whether the request allows a workload's harm is judged at the end.
    const supposed = new Set([
      ...[...down].map(({ object }) => `downtime ${object}`),
      ...[...losesData.keys()].map(({ object }) => `dataLoss ${object}`),
    ]);
    const isSupposed = (finding: Finding): boolean =>
      'reason' in finding && finding.reason === 'not-requested' && supposed.has(`${finding.field} ${finding.object}`);
    const findings = [...verdict.failures.map((failure) => withFloor(this.task, failure)), ...verdict.unknowns].filter(
      (finding) => (!finding.inRollback || policy.limits.requireRollback) && !isSupposed(finding),
    );
    return { trial, plan, verdict, findings };
  }
}
