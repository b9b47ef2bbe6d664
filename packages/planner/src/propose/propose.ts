import { objectOf } from '@planproof/kernel';
import { withCheckedLifts } from '../advice/check-lifts.js';
import type { NewNodes, Proposal } from '../proposal.js';
import { withNewNodes } from '../whatif/new-nodes.js';
import { dataLossOf } from './data-loss.js';
import { type Checked, obstaclesIn, provedPlan, requireProved, solve } from './solve.js';
import { isNoPlace } from './symptoms.js';
import { forNodes, type ProposeInput, type Task, taskOf } from './task.js';

/**
 * Writes a plan that reaches the goal and that the kernel proves, or lists what blocks one.
 * With `newNodes`, the answer is about the cluster as it will be once they have joined.
 */
export function propose({ newNodes = [], ...input }: ProposeInput & { newNodes?: NewNodes[] | undefined }): Proposal {
  const task = taskOf({ ...input, snapshot: withNewNodes(input.snapshot, newNodes) });
  return { ...proposalFor(task), ...(newNodes.length > 0 && { newNodes }) };
}

function proposalFor(task: Task): Proposal {
  const solution = solve(task);
  const { best, blockers, furthest } = solution;
  if (blockers.length > 0) {
    return {
      result: blockers.some((blocker) => 'reason' in blocker) ? 'No plan' : 'Unknown',
      blockers: withCheckedLifts(task, blockers),
      downtime: [],
      dataLoss: [],
      ...(blockers.every(isNoPlace) && isProvableFor(task, furthest) && { provableNodes: furthest }),
    };
  }
  const downtime = [...best.trial.down].map(({ object }) => ({ object, obstacles: obstaclesIn(task, best, object) }));
  const added = best.plan.goal.slice(task.goal.length);
  const restarts = added.filter(({ field }) => field === 'restarted').map(objectOf);
  return { ...provedProposal(task, provedPlan(task, solution)), downtime, restarts };
}

/** A long plan must allow for every place where its pods can have landed. A later dump shows where they did. */
function isProvableFor(task: Task, nodes: string[]): boolean {
  if (nodes.length === 0 || task.request || task.changes.size > 0) return false;
  return solve(taskOf(forNodes(task, nodes))).blockers.length === 0;
}

export function provedProposal(task: Task, checked: Checked): Proposal {
  const { plan, verdict } = requireProved(checked);
  return { result: 'Proved', plan, verdict, blockers: [], downtime: [], dataLoss: dataLossOf(task, plan.steps) };
}
