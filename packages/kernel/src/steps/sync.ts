// A sync makes every write at once. So each rule sees all of its changes under way together, and both forms of a
// budget in force. Quotas only hold pods back for a time, so the new form alone decides on those.
import { at, removeFrom } from '../collections.js';
import type { SyncFacts, SyncStep, WorkloadChange } from '../formats/sync.js';
import { followsScale, mostReplicas } from '../state/budgets.js';
import { hasReadyEndpoint } from '../state/endpoints.js';
import { budgetAt, workloadAt } from '../state/lookup.js';
import { charge } from '../state/pods.js';
import { quotaForReplacement } from '../state/quotas.js';
import type { State, Workload } from '../state/state.js';
import type { Effects } from './effects.js';
import { removeWorkload, revise } from './revise.js';
import { wait } from './wait.js';

export function* sync(state: State, step: SyncStep, facts: SyncFacts): Effects {
  const changes = facts.workloads.map((change) => ({
    change,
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

  yield* writeWorkloads(state, step, changes);
  yield { kind: 'reroutes', ports };
  yield { kind: 'schedules', inDrain: false };

  for (const index of facts.budgets.ends) endBudget(state, index);
  if (step.isDelivery) yield* wait(state, { op: 'wait', timeoutSeconds: Infinity }, []);
  yield { kind: 'leaves', bystanders };
}

interface Written {
  change: WorkloadChange;
  workload: Workload;
}

/** The writes land in any order, so no budget may count on one of them for the others. */
function* writeWorkloads(state: State, step: SyncStep, changes: readonly Written[]): Effects {
  const goes = ({ change }: Written): boolean => change.deletedWith !== undefined;
  const landed = new Map<Workload, Workload['bounds']>();
  // What goes comes first: its ready pods can be gone at once.
  for (const { change, workload } of [...changes.filter(goes), ...changes.filter((one) => !goes(one))]) {
    const { bounds } = workload;
    yield* change.deletedWith ? removeWorkload(state, workload, change) : revise(state, workload, change, step);
    // Pods that are down can still be expected by a shared budget, until the write that drops them has landed.
    const dropped = bounds.filter(({ replicas, ready }) => ready < replicas && replicas > mostReplicas(workload));
    if (dropped.length === 0 || !workload.budgets.some((one) => followsScale(one) && one.members.length > 1)) continue;
    landed.set(workload, workload.bounds);
    workload.bounds = [...workload.bounds, ...dropped];
  }
  for (const [workload, bounds] of landed) workload.bounds = bounds;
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
