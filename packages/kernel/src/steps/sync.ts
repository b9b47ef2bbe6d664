// A sync makes every write at once. So each rule sees all of its changes under way together, and both forms of a
// budget in force. Quotas only hold pods back for a time, so the new form alone decides on those.
import { at, removeFrom } from '../collections.js';
import type { SyncFacts, SyncStep, WorkloadChange } from '../formats/sync.js';
import { matchesAny } from '../globs.js';
import { hasReadyEndpoint } from '../state/endpoints.js';
import { budgetAt, workloadAt } from '../state/lookup.js';
import { charge } from '../state/pods.js';
import { quotaForReplacement } from '../state/quotas.js';
import type { State } from '../state/state.js';
import type { Effects } from './effects.js';
import { removeWorkload, revise } from './revise.js';
import { wait } from './wait.js';

/** Whether the policy says that its owner replaces the pods of this `OnDelete` StatefulSet. */
export function isRolledByHand({ policy }: State, { rolls, to }: WorkloadChange): boolean {
  const waitsForDeletion = rolls && to.kind === 'statefulset' && to.rollout?.blockedBy === 'on-delete';
  return waitsForDeletion && matchesAny(policy.assume.harmless ?? [], to.object);
}

export function* sync(state: State, step: SyncStep, facts: SyncFacts): Effects {
  const changes = facts.workloads.map((change) => ({
    change: isRolledByHand(state, change) ? { ...change, rolls: false } : change,
    workload: workloadAt(state, change.workload),
  }));
  const ports = facts.ports.flatMap((port) => {
    const workloads = port.workloads.map((index) => workloadAt(state, index));
    const servers = workloads.filter((workload) => hasReadyEndpoint(workload, port.before));
    return servers.length > 0 ? [{ ...port, workloads, servers }] : [];
  });
  const bystanders = changes
    .filter(({ change }) => !change.rolls && !change.deletedWith)
    .map(({ workload }) => ({
      workload,
      shapes: workload.groups.map(({ variant }) => variant.shape),
      hadQuota: quotaForReplacement(state, workload) === undefined,
    }));

  for (const index of facts.quotas.starts) at(state.quotas, index).hard = at(state.snapshot.quotas, index).hard;
  yield { kind: 'writes', facts };
  for (const { charges } of facts.writes) charge(state, charges, 1);
  for (const index of facts.quotas.ends) at(state.quotas, index).hard = Infinity;
  yield* startBudgets(state, facts.budgets.starts);

  // What goes comes first, so that no budget counts on it for the others.
  const goes = ({ change }: { change: WorkloadChange }): boolean => change.deletedWith !== undefined;
  for (const { change, workload } of changes.filter(goes)) yield* removeWorkload(state, workload, change);
  for (const { change, workload } of changes.filter((one) => !goes(one))) yield* revise(state, workload, change, step);
  yield { kind: 'reroutes', ports };
  yield { kind: 'schedules', inDrain: false };

  for (const index of facts.budgets.ends) endBudget(state, index);
  if (step.isDelivery) yield* wait(state, { op: 'wait', timeoutSeconds: Infinity }, []);
  yield { kind: 'leaves', bystanders };
}

function* startBudgets(state: State, indexes: readonly number[]): Effects {
  for (const index of indexes) {
    const budget = budgetAt(state, index);
    state.absentBudgets.delete(index);
    for (const member of budget.members) member.budgets.push(budget);
    // It can ask for more than a rollout that is under way leaves, as a higher count can.
    for (const workload of budget.members.slice(0, 1)) yield { kind: 'grew', workload };
  }
}

function endBudget(state: State, index: number): void {
  const budget = budgetAt(state, index);
  state.absentBudgets.add(index);
  for (const member of budget.members) removeFrom(member.budgets, budget);
}
