// From the world at the end of a plan to its verdict.
import { compareText, largest, smallest } from './collections.js';
import { digestOf } from './digest.js';
import { inOrder } from './findings.js';
import type { RequestedGoal } from './formats/goal.js';
import type { Plan } from './formats/plan.js';
import { type Failure, RULE_OF, type Verdict, type WorkloadOutcome } from './formats/verdict.js';
import { floorOf } from './model/budgets.js';
import { readyInSnapshot } from './model/movement.js';
import type { Workload, World } from './model/state.js';
import { hasScale, mustStayUp } from './rules/downtime.js';
import { approvalFor } from './rules/policy.js';

type Outcome = Pick<Verdict, 'workloads' | 'approval'>;

export function outcomeOf(world: World, plan: Plan): Outcome {
  const inSnapshotOrder = [...world.workloads].sort(([a], [b]) => a - b);
  const workloads = inSnapshotOrder.flatMap(([, workload]) => workloadOutcome(world, workload) ?? []);
  return { workloads, approval: approvalFor(world, plan) };
}

function workloadOutcome(world: World, workload: Workload): WorkloadOutcome | undefined {
  const { facts, history, budgets, levels } = workload;
  if (!history || (!hasScale(workload) && history.losesData.size === 0 && budgets.length === 0)) return undefined;
  const readyBefore = readyInSnapshot(workload);
  const lowestReady = smallest([{ ready: readyBefore }, ...history.timeline], ({ ready }) => ready);
  const byBudget = largest(budgets, (budget) => smallest(levels, (level) => floorOf(budget, workload, level)));
  const floor = Math.max(byBudget, Number(mustStayUp(world, workload) && workload.replicas > 0));
  const [timeline, losesData] = [[...history.timeline], [...history.losesData].sort(compareText)];
  return { object: facts.object, readyBefore, lowestReady, floor, timeline, losesData };
}

export function verdictOf(world: World, plan: Plan, outcome: Outcome, request?: RequestedGoal): Verdict {
  const { findings, snapshot, policy } = world;
  const unknowns = inOrder(findings.unknowns);
  const overtaken = new Set(unknowns.flatMap((one) => (one.trigger === 'overlapping-rollouts' ? one.object : [])));
  // A rollout that may not end is not followed, but it can begin.
  for (const { reason, object, certain } of findings.failures.values())
    if (!certain && (reason === 'sick-pod-blocks' || reason === 'partition')) overtaken.add(object);
  const mayBeAverted = ({ reason, object, related = [], field }: Failure): boolean => {
    // A scale-down can drop the need for a pod that admission refuses.
    if (['not-admitted', 'quota-needs-value', 'limit-range'].includes(reason) && world.scaledDown) return true;
    // An overtaken rollout can leave its pods anywhere, and a revived node can take any pod.
    if (['placement', 'capacity'].includes(RULE_OF[reason]) || field === 'podsOnNode' || reason === 'node-not-ready')
      return overtaken.size > 0 || world.revived !== undefined;
    // A later change can overtake a rollout before it has done its harm.
    const isHarm = ['never-zero', 'budget', 'progress', 'quota'].includes(RULE_OF[reason]);
    return isHarm && [object, ...related].some((one) => overtaken.has(one));
  };
  const failures = inOrder(findings.failures).map((one) => (mayBeAverted(one) ? { ...one, certain: false } : one));
  const asked = request && { request: digestOf({ goal: request.goal, mayAlso: request.mayAlso ?? [] }) };
  return {
    result: failures.length > 0 ? 'Refuted' : unknowns.length > 0 ? 'Unknown' : 'Proved',
    failures,
    unknowns,
    ...outcome,
    assumptions: [...findings.assumptions].sort(([a], [b]) => compareText(a, b)).map(([, assumption]) => assumption),
    absentKinds: snapshot.absentKinds,
    digests: { snapshot: snapshot.digest, plan: digestOf(plan), policy: digestOf(policy), ...asked },
  };
}
