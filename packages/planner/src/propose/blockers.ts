import type { Plan } from '@planproof/kernel';
import { failureLifts, unknownLifts } from '../advice/lifts.js';
import type { Blocker, Obstacle } from '../proposal.js';
import { isLone, optionsOf } from './moves.js';
import { startsPods } from './steps.js';
import { type Finding, isBelowMinReady, isDataLoss, isFixed, isOutage, isTooFewPods, subjectsOf } from './symptoms.js';
import type { Task } from './task.js';

/** `obstaclesOf` says why a workload was not moved live. */
export function blockerOf(
  task: Task,
  plan: Plan,
  { step, ...finding }: Finding,
  obstaclesOf: (object: string) => Obstacle[],
): Blocker {
  // A wait fails for what came before it.
  const done = (finding.inRollback ? plan.rollback : plan.steps)?.slice(0, step ?? 0) ?? [];
  const during = done.at(-1)?.op === 'wait' ? done.findLast(startsPods) : done.at(-1);
  const place = during ? { during } : {};
  if ('trigger' in finding) return { ...finding, ...place, obstacles: [], lifts: unknownLifts(finding) };
  const { causedBy: _, ...failure } = finding;
  const obstacles = isTooFewPods(failure) ? [...new Set(subjectsOf(failure).flatMap(obstaclesOf))] : [];
  // The pace is the planner's own choice; to the reader the blocker is the floor that it keeps.
  const floor = isBelowMinReady(failure)
    ? ({ rule: 'budget', reason: 'below-min-ready' } as const)
    : ({ rule: 'never-zero', reason: 'no-ready-pod' } as const);
  const told = failure.reason === 'floor-blocks' ? { ...failure, ...floor } : failure;
  return { ...told, ...place, obstacles, lifts: failureLifts(task, plan, told, obstacles) };
}

/** It blocks each node that it is about, whatever other nodes go with that one and in whatever order. */
export function isLasting(task: Task, finding: Finding): boolean {
  const workload = task.workloads.get(finding.object);
  const cannotMove = workload !== undefined && isLone(workload) && optionsOf(task, workload).live.length === 0;
  return isFixed(finding) || isDataLoss(finding) || (isOutage(finding) && cannotMove);
}
