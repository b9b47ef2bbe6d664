// What leaves the cluster harder to drain than it was, or leaves work to a person. It changes no result.
import { at, type BudgetFacts, type Snapshot, type SyncFacts, type WorkloadFacts } from '@planproof/kernel';
import type { Caution } from './format.js';

interface Moment {
  budgets: BudgetFacts[];
  workloadAt: (index: number) => WorkloadFacts | undefined;
}

function allowsNoEviction({ bound, amount, members }: BudgetFacts, { workloadAt }: Moment): boolean {
  const pods = members.reduce((total, { workload }) => total + (workloadAt(workload)?.replicas ?? 0), 0);
  const count = amount.percent ? Math.ceil((amount.value * pods) / 100) : amount.value;
  return pods > 0 && (bound === 'minAvailable' ? count >= pods : count === 0);
}

function obstaclesAt(moment: Moment, changed: readonly number[]): Caution[] {
  const cautions: Caution[] = [];
  const counted = new Set<number>();
  for (const budget of moment.budgets) {
    if (allowsNoEviction(budget, moment)) cautions.push({ code: 'allows-no-eviction', object: budget.object });
    for (const { workload, whole } of budget.members) {
      const facts = whole ? moment.workloadAt(workload) : undefined;
      if (facts?.replicas && counted.has(workload)) cautions.push({ code: 'budgets-overlap', object: facts.object });
      if (facts) counted.add(workload);
    }
  }
  for (const facts of changed.map(moment.workloadAt))
    if (facts?.replicas === 1 && !facts.autoscaler) cautions.push({ code: 'one-replica', object: facts.object });
  return cautions;
}

export function cautionsOf({ budgets, workloads }: Snapshot, syncs: readonly SyncFacts[]): Caution[] {
  const changes = syncs.flatMap((sync) => sync.workloads);
  const latest = new Map(changes.map(({ workload, to, deletedWith }) => [workload, deletedWith ? undefined : to]));
  const ended = new Set(syncs.flatMap((sync) => sync.budgets.ends));
  const scaled = [...latest.keys()].filter(
    (index) => at(workloads, index).rollout && at(workloads, index).replicas > 1,
  );
  const before = { budgets: budgets.filter(({ absent }) => !absent), workloadAt: (index: number) => workloads[index] };
  const after = {
    budgets: budgets.filter((_, index) => !ended.has(index)),
    workloadAt: (index: number) => (latest.has(index) ? latest.get(index) : workloads[index]),
  };
  const keyOf = ({ code, object }: Caution): string => `${code} ${object}`;
  const old = new Set(obstaclesAt(before, []).map(keyOf));
  const added = obstaclesAt(after, scaled).filter((caution) => !old.has(keyOf(caution)));
  for (const { awaitsDeletion, to } of changes)
    if (awaitsDeletion) added.push({ code: 'awaits-deletion', object: to.object });
  return [...new Map(added.map((caution) => [keyOf(caution), caution])).values()];
}
