// What must hold of a workload for one trial to stand for all later drains.
import { suitsBulkProof } from '../scheduling/bulk.js';
import { hasScale, isRecreated } from '../state/givens.js';
import type { Pods, State, Workload } from '../state/state.js';

/** The members of a budget stand or fall together, so they are summarised together. */
export const withBudgetMates = (workload: Workload): readonly Workload[] => workload.budgets[0]?.members ?? [workload];

export const isPinnedAndReady = ({ pinned, state }: Pods): boolean => pinned && state === 'ready';

/** Each wait for all brings it back to the same state, however often it was hit, and only its mates depend on that. */
export function recovers(state: State, workload: Workload): boolean {
  const { change, budgets, facts, unready } = workload;
  if (change || state.motion.hasOverdrawnQuota || facts.webhook || (facts.ordered && unready > 0)) return false;
  const hasOneBudget = budgets.length <= 1 && budgets.every(({ partial }) => !partial.includes(workload));
  const hasEndlessRetries = facts.kind === 'job' && facts.retries === undefined;
  return hasOneBudget && (hasScale(facts) || isRecreated(state, facts) || hasEndlessRetries);
}

/** Its replacement needs only a node, and a bulk proof can find that. */
export function movesFreely(state: State, pods: Pods): boolean {
  const { shape } = pods.variant;
  const sharesVolume = shape.singleWriter && (shape.singleWriter.shared || pods.group.workload.replicas > 1);
  return pods.state !== 'pending' && !shape.newClaim && !sharesVolume && suitsBulkProof(state, shape);
}
