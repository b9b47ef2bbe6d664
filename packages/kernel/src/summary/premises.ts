// What must hold of a workload for one trial to stand for all later drains.
import { suitsBulkProof } from '../scheduling/bulk.js';
import { hasScale, isHandedOver, isRecreated } from '../state/givens.js';
import { poolAt } from '../state/lookup.js';
import { leastSeconds } from '../state/motion.js';
import type { Node, Pods, State, Workload } from '../state/state.js';
import { isCordoned, mayBeOn } from '../state/whereabouts.js';
import type { WorstDrain } from './worst-drain.js';

/** The members of a budget stand or fall together, so they are summarised together. */
export const withBudgetMates = (workload: Workload): readonly Workload[] => workload.budgets[0]?.members ?? [workload];

export const isPinnedAndReady = ({ pinned, state }: Pods): boolean => pinned && state === 'ready';

/** Each wait for all brings it back to the same state, however often it was hit, and only its mates depend on that. */
export function recovers(state: State, workload: Workload, worst: WorstDrain): boolean {
  const { change, budgets, facts, unready } = workload;
  if (change || state.motion.hasOverdrawnQuota || facts.webhook || (facts.ordered && unready > 0)) return false;
  // A handover and a tied pod depend on which nodes are cordoned, and a slow pod on the length of each wait.
  if (takesPartInHandover(state, workload) || workload.groups.some(({ tiedToNode }) => tiedToNode)) return false;
  if (leastSeconds(facts, { started: workload.replicas }) >= worst.shortestWait) return false;
  const hasOneBudget = budgets.length <= 1 && budgets.every(({ partial }) => !partial.includes(workload));
  const hasEndlessRetries = facts.kind === 'job' && facts.retries === undefined;
  return hasOneBudget && (hasScale(facts) || isRecreated(state, facts) || hasEndlessRetries);
}

function takesPartInHandover(state: State, { facts, budgets }: Workload): boolean {
  const mayBeStandby = facts.peerGroup !== undefined && state.policy.assume.handover.length > 0;
  return mayBeStandby || budgets.some((budget) => isHandedOver(state, budget.facts));
}

/** Its replacement needs only a node, and a bulk proof can find that. */
export function movesFreely(state: State, pods: Pods, worst: WorstDrain): boolean {
  const { shape } = pods.variant;
  const sharesVolume = shape.singleWriter && (shape.singleWriter.shared || pods.group.workload.replicas > 1);
  const staysClosed = (node: Node): boolean =>
    isCordoned(node) && !worst.opened.has(node.facts.name) && (pods.node !== undefined || !mayBeOn(state, pods, node));
  if (shape.unfit?.some(({ pool }) => !poolAt(state, pool).nodes.every(staysClosed))) return false;
  // Its own terminating self can tie it to a full zone, and the summary keeps no such pod.
  if (shape.affinity && shape.preempts) return false;
  return pods.state !== 'pending' && !shape.newClaim && !sharesVolume && suitsBulkProof(state, shape);
}
