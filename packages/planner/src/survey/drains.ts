// What it takes to drain each node by itself.
import { API_VERSION, type NodeFacts, type Plan, type Policy, type Snapshot, type Verdict } from '@planproof/kernel';
import type { Blocker } from '../proposal.js';
import { verdictOn } from '../propose/attempt.js';
import { isAcceptedLoss, lossByDrains } from '../propose/data-loss.js';
import { goalForNodes } from '../propose/goals.js';
import { solve } from '../propose/solve.js';
import { waitStep } from '../propose/steps.js';
import { type Task, taskOf } from '../propose/task.js';
import type { DrainAnswer } from './format.js';

export interface Setting {
  snapshot: Snapshot;
  policy: Policy;
}

export interface Drain {
  node: NodeFacts;
  answer: DrainAnswer;
  /** On `kubectl drain`, or on the nearest plan for a node that is blocked. */
  verdict: Verdict;
  /** Their lifts are not checked. */
  blockers: Blocker[];
}

export const drainTask = (setting: Setting, node: NodeFacts): Task =>
  taskOf({ ...setting, goal: goalForNodes('drain', [node]) });

export function drainOf(setting: Setting, node: NodeFacts): Drain {
  const task = drainTask(setting, node);
  // No drain is Proved that loses data, so the planner alone can tell.
  const lossy = [...lossByDrains(task).values()].some((loss) => !isAcceptedLoss(task, loss)) ? solve(task) : undefined;
  if (lossy) return { node, answer: 'blocked', verdict: lossy.best.verdict, blockers: lossy.blockers };
  const steps: Plan['steps'] = [
    { op: 'cordon', node: node.name },
    { op: 'drain', node: node.name, pace: 'budgets' },
    waitStep(task.policy),
  ];
  const verdict = verdictOn(task, {
    apiVersion: API_VERSION,
    kind: 'Plan',
    metadata: { name: 'drain' },
    goal: task.goal,
    steps,
  });
  if (verdict.result === 'Proved') return { node, answer: 'plain', verdict, blockers: [] };
  const { blockers } = solve(task);
  const answer = blockers.length === 0 ? 'planned' : blockers.some((one) => 'reason' in one) ? 'blocked' : 'unknown';
  return { node, answer, verdict, blockers };
}

/** For each node that cannot be drained, its blockers. */
export const blockedDrains = (setting: Setting): Blocker[][] =>
  setting.snapshot.nodes.map((node) => drainOf(setting, node).blockers).filter((blockers) => blockers.length > 0);
