// Under `OnDelete` a sync replaces no pod, and someone else will. So the same sync is judged again as a rollout, for
// whether the new pods can start and serve. When they go down is the choice of whoever deletes them.
import type { SyncFacts, WorkloadChange } from '../formats/sync.js';
import type { Failure, Rule, Verdict } from '../formats/verdict.js';

const ABOUT_NEW_PODS: Rule[] = ['references', 'placement', 'capacity', 'quota'];

function asRollout(change: WorkloadChange): WorkloadChange {
  const { to, awaitsDeletion } = change;
  if (!awaitsDeletion || !to.rollout) return change;
  return { ...change, rolls: true, to: { ...to, rollout: { ...to.rollout, blockedBy: undefined } } };
}

export function withPodsReplaced(
  verdict: Verdict,
  syncs: readonly SyncFacts[],
  simulate: (syncs: SyncFacts[]) => Verdict,
): Verdict {
  const waiting = syncs
    .flatMap(({ workloads }) => workloads)
    .flatMap(({ awaitsDeletion, to }) => (awaitsDeletion ? to.object : []));
  if (waiting.length === 0) return verdict;
  const rolled = simulate(syncs.map((sync) => ({ ...sync, workloads: sync.workloads.map(asRollout) })));

  const counts = ({ rule, object, field, related = [] }: Failure): boolean =>
    rule === 'endpoints'
      ? field !== 'pods' && related.some((server) => waiting.includes(server))
      : ABOUT_NEW_PODS.includes(rule) && waiting.includes(object);
  const failures = rolled.failures.filter(counts).map((failure) => ({ ...failure, certain: false }));
  const unknowns =
    verdict.unknowns.length > 0
      ? verdict.unknowns
      : rolled.unknowns.filter(({ trigger, object }) => trigger === 'work-limit' || waiting.includes(object));
  const result = failures.length > 0 ? 'Refuted' : unknowns.length > 0 ? 'Unknown' : 'Proved';
  return { ...verdict, result, failures, unknowns };
}
