/** PodDisruptionBudgets, and the Eviction API that asks them. */
import { isInForce } from './forms.js';
import { controllerOf, has, isHealthy, type Pod, podsOf, type State } from './state.js';
import { hasLabels } from './template.js';
import { type Budget, share, type Workload, type World } from './world.js';

function selects({ part }: Budget, state: State, { workload, template, ordinal }: Pod): boolean {
  if (!part.selects) return true;
  const { primary } = controllerOf(state, workload);
  const role = primary !== undefined && { role: primary === ordinal ? 'primary' : 'replica' };
  return hasLabels({ ...template.labels, ...role }, part.selects);
}

export const budgetsOf = (state: State, pod: Pod): Budget[] =>
  pod.workload.budgets.filter((budget) => isInForce(state, budget) && selects(budget, state, pod));

export const podsUnder = (budget: Budget, state: State): Pod[] =>
  budget.members.flatMap((member) => podsOf(state, member)).filter((pod) => selects(budget, state, pod));

const expectedOf = (state: State, members: Workload[]): number =>
  members.reduce((sum, member) => sum + (member.isService ? controllerOf(state, member).replicas : 0), 0);

/** pkg/controller/disruption: percentages round up. */
export function minimumOf({ part, members }: Budget, state: State, counted = members): number {
  if (typeof part.minAvailable === 'number') return part.minAvailable;
  const expected = expectedOf(state, counted);
  if (part.maxUnavailable === undefined) return share(part.minAvailable ?? 0, expected, Math.ceil);
  return Math.max(0, expected - share(part.maxUnavailable, expected, Math.ceil));
}

/** A budget that counts from its members' scale never syncs if one of them has none. */
export const lacksScale = ({ part, members }: Budget): boolean =>
  typeof part.minAvailable !== 'number' &&
  members.some(({ part, isService }) => !isService && part.on.length > 0 && (part.kind !== 'Pod' || part.owner));

/** pkg/registry/core/pod/storage/eviction.go */
export function allowsEviction(world: World, state: State, pod: Pod): boolean {
  const [budget, second] = budgetsOf(state, pod);
  // A pod that is starting may still be in the Pending phase, which skips the budget.
  if (!budget || pod.phase === 'starting') return true;
  if (second) return false;
  if (!isHealthy(pod) && budget.part.alwaysAllow) return true;
  if (budget.isHandedOver && pod.workload.tiedTo) return standbysOf(world, state, pod).length > 0;

  // The disruption controller finds owners through the pods that exist now, and needs each owner's scale.
  const pods = podsUnder(budget, state);
  const present = budget.members.filter((member) => pods.some(({ workload }) => workload === member));
  const needsScale = typeof budget.part.minAvailable !== 'number';
  if (lacksScale(budget) || (needsScale && expectedOf(state, present) === 0)) return false;
  const minimum = minimumOf(budget, state, present);
  const healthy = pods.filter(isHealthy).length;
  return healthy > minimum || (!isHealthy(pod) && healthy === minimum && minimum > 0);
}

/** The pods to which an operator can hand over from one on a cordoned node: its ready peers on open nodes. */
export function standbysOf(world: World, state: State, { workload, node }: Pod): Pod[] {
  if (!node || !has(state.cordoned, node)) return [];
  const peers = workload.tiedTo ? world.workloads.filter(({ tiedTo }) => tiedTo) : [workload];
  return peers
    .flatMap((peer) => podsOf(state, peer))
    .filter((pod) => pod.phase === 'ready' && pod.node && !has(state.cordoned, pod.node));
}
