// From the best outcome of a search to a proved plan, or to what blocks one.
import type { Failure, Plan, Verdict } from '@planproof/kernel';
import type { Blocker, Obstacle } from '../proposal.js';
import { downtimeOf, verdictOn } from './attempt.js';
import { blockerOf } from './blockers.js';
import { isAcceptedLoss } from './data-loss.js';
import type { Outcome } from './refine.js';
import { rollbackOf } from './rollback.js';
import { type Searched, search } from './search.js';
import { causeOf, type Finding, isDataLoss, isNoPlace } from './symptoms.js';
import { mayAdd, type Task } from './task.js';

export interface Checked {
  plan: Plan;
  verdict: Verdict;
}

export interface Solution extends Searched {
  /** Their lifts are not checked yet. With none, `provedPlan` gives the plan. */
  blockers: Blocker[];
}

export function obstaclesIn({ workloads }: Task, { obstacles }: Outcome, object: string): Obstacle[] {
  const workload = workloads.get(object);
  return (workload && obstacles.get(workload)) ?? [];
}

export function solve(task: Task): Solution {
  const searched = search(task);
  const { trial, findings, plan } = searched.best;
  const obstaclesOf = (object: string): Obstacle[] => obstaclesIn(task, searched.best, object);
  // Where no node takes even its one pod, that is the blocker, and a new node would lift both.
  const homeless = new Set(findings.filter(isNoPlace).map(({ object }) => object));
  const outages = [...trial.down]
    .filter(({ object }) => !(homeless.has(object) && obstaclesOf(object).includes('no-place')))
    .filter((workload) => !mayAdd(task, downtimeOf(workload)))
    .map(({ object }): Failure => ({ rule: 'never-zero', reason: 'no-ready-pod', object, certain: true }));
  const losses = [...trial.losesData.values()].filter((loss) => !isAcceptedLoss(task, loss));
  const lossy = new Set(losses.map(({ object }) => object));
  // A node that pods return to is not drained. That is the same blocker, and no further step would lift it.
  const refilled = new Set(
    findings.flatMap((one) => ('reason' in one && one.reason === 'pod-returns' && one.related) || []),
  );
  const isToldAlready = (finding: Finding): boolean =>
    isDataLoss(finding)
      ? lossy.has(finding.object)
      : causeOf(finding) === 'goal-not-reached' && refilled.has(finding.object);
  const others = findings.filter((finding) => !isToldAlready(finding));
  const blockers = [...outages, ...losses, ...others].map((finding) => blockerOf(task, plan, finding, obstaclesOf));
  return { ...searched, blockers };
}

/** A rollback may only put values back, so some cannot be proved. The plan then has none. */
export function provedPlan(task: Task, { best }: Solution): Checked {
  const checked = (plan: Plan): Checked => ({ plan, verdict: verdictOn(task, plan) });
  if (best.verdict.result === 'Proved') return { plan: best.plan, verdict: best.verdict };
  const { rollback: _, ...plan } = best.plan;
  const rollback = rollbackOf(task.snapshot, task.policy, plan.steps, !best.trial.savesRoom);
  const other = checked({ ...plan, rollback });
  return requireProved(other.verdict.result === 'Proved' ? other : checked(plan));
}

/** The planner answers Proved only on the kernel's word. */
export function requireProved(checked: Checked): Checked {
  if (checked.verdict.result !== 'Proved')
    throw new Error(`the planner chose a plan that is ${checked.verdict.result}`);
  return checked;
}
