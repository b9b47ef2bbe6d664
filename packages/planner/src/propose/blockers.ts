import type { Plan } from '@planproof/kernel';
import type { Blocker, Obstacle } from '../proposal.js';
import { failureLifts, unknownLifts } from './lifts.js';
import { startsPods } from './steps.js';
import { type Finding, isTooFewPods, subjectsOf } from './symptoms.js';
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
  // The pace is the planner's own choice; to the reader the blocker is the outage.
  const told = failure.reason === 'floor-blocks' ? ({ rule: 'never-zero', reason: 'no-ready-pod' } as const) : {};
  return { ...failure, ...told, ...place, obstacles, lifts: failureLifts(task, plan, failure, obstacles) };
}
