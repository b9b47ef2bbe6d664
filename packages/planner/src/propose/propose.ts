import { check, type Failure, objectOf, type Plan, type Verdict } from '@planproof/kernel';
import type { Obstacle, Proposal } from '../proposal.js';
import { downtimeOf } from './attempt.js';
import { blockerOf } from './blockers.js';
import { dataLossOf } from './data-loss.js';
import type { Outcome } from './refine.js';
import { rollbackOf } from './rollback.js';
import { search } from './search.js';
import { isNoPlace } from './symptoms.js';
import { mayAdd, type ProposeInput, type Task, taskOf } from './task.js';

/** Writes a plan that reaches the goal and that the kernel proves, or lists what blocks one. */
export function propose(input: ProposeInput): Proposal {
  const task = taskOf(input);
  const { best: outcome, furthest } = search(task);
  const obstaclesOf = (object: string): Obstacle[] => {
    const workload = task.workloads.get(object);
    return (workload && outcome.obstacles.get(workload)) ?? [];
  };
  const down = [...outcome.trial.down];
  // Where no node takes even its one pod, that is the blocker, and a new node would lift both.
  const homeless = new Set(outcome.findings.filter(isNoPlace).map(({ object }) => object));
  const outages = down
    .filter(({ object }) => !(homeless.has(object) && obstaclesOf(object).includes('no-place')))
    .filter((workload) => !mayAdd(task, downtimeOf(workload)))
    .map(({ object }): Failure => ({ rule: 'never-zero', reason: 'no-ready-pod', object, certain: true }));
  const findings = [...outages, ...outcome.findings];
  if (findings.length > 0) {
    return {
      result: findings.some((finding) => 'reason' in finding) ? 'No plan' : 'Unknown',
      blockers: findings.map((finding) => blockerOf(task, outcome.plan, finding, obstaclesOf)),
      downtime: [],
      dataLoss: [],
      ...(findings.every(isNoPlace) && isProvableFor(task, furthest) && { provableNodes: furthest }),
    };
  }
  const downtime = down.map(({ object }) => ({ object, obstacles: obstaclesOf(object) }));
  const added = outcome.plan.goal.slice(task.goal.length);
  const restarts = added.filter(({ field }) => field === 'restarted').map(objectOf);
  return { ...provedProposal(task, withProvedRollback(task, outcome)), downtime, restarts };
}

/** A long plan must allow for every place where its pods can have landed. A later dump shows where they did. */
function isProvableFor(task: Task, nodes: string[]): boolean {
  if (nodes.length === 0 || task.request || task.changes.size > 0) return false;
  const names = new Set(nodes);
  const part = taskOf({ ...task, goal: task.goal.filter((entry) => !('node' in entry) || names.has(entry.node)) });
  const { findings, trial } = search(part).best;
  return findings.length === 0 && [...trial.down].every((workload) => mayAdd(task, downtimeOf(workload)));
}

interface Checked {
  plan: Plan;
  verdict: Verdict;
}

/** The one place that answers Proved, and only on the kernel's word. */
export function provedProposal({ snapshot, policy }: Task, { plan, verdict }: Checked): Proposal {
  if (verdict.result !== 'Proved') throw new Error(`the planner chose a plan that is ${verdict.result}`);
  const dataLoss = dataLossOf(snapshot, policy, plan.steps);
  return { result: 'Proved', plan, verdict, blockers: [], downtime: [], dataLoss };
}

/** A rollback may only put values back, so some cannot be proved. The plan then has none. */
function withProvedRollback({ snapshot, policy, request }: Task, outcome: Outcome): Checked {
  if (outcome.verdict.result === 'Proved') return outcome;
  const checked = (plan: Plan): Checked => ({ plan, verdict: check({ snapshot, plan, policy, request }) });
  const { rollback: _, ...plan } = outcome.plan;
  const other = checked({ ...plan, rollback: rollbackOf(snapshot, policy, plan.steps, !outcome.trial.savesRoom) });
  return other.verdict.result === 'Proved' ? other : checked(plan);
}
