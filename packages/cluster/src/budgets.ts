import { type Requirement, selects } from '@planproof/kernel';
import type { ObjectOf } from './kinds.js';
import type { PodIndex } from './pod-index.js';
import { isReady, type Pod } from './pods.js';

type Budget = ObjectOf<'PodDisruptionBudget'>;

/** In policy/v1 an empty selector takes every pod of the namespace, and an absent one takes none. */
function covers({ metadata, spec }: Budget, pod: Pod): boolean {
  if (!spec?.selector || metadata.namespace !== pod.metadata.namespace) return false;
  const { matchLabels = {}, matchExpressions = [] } = spec.selector;
  const equalities = Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));
  const requirements = [...equalities, ...matchExpressions].map((one) => ({ values: [], ...one }) as Requirement);
  return selects(requirements, pod.metadata.labels ?? {});
}

export const budgetsOf = (index: PodIndex, pods: Pod[]): Budget[] =>
  index.mirror.list('PodDisruptionBudget').filter((budget) => pods.some((pod) => covers(budget, pod)));

/** Whether the status, which the Eviction API goes by, agrees with the pods (pkg/controller/disruption/disruption.go). */
function hasCaughtUp(index: PodIndex, budget: Budget): boolean {
  const { metadata, status } = budget;
  if (status?.conditions?.some(({ reason }) => reason === 'SyncFailed')) return true;
  const healthy = index.inNamespace(metadata.namespace ?? '').filter((pod) => isReady(pod) && covers(budget, pod));
  return (
    status?.observedGeneration === metadata.generation &&
    status?.currentHealthy === healthy.length &&
    Object.keys(status.disruptedPods ?? {}).length === 0
  );
}

/** A change of a pod that is under two budgets updates only one of them (getPdbForPod), so neither can be awaited. */
export function staleBudget(index: PodIndex, pods: Pod[]): Budget | undefined {
  const budgets = budgetsOf(index, pods);
  const overlap = pods.some((pod) => budgets.filter((budget) => covers(budget, pod)).length > 1);
  return overlap ? undefined : budgets.find((budget) => !hasCaughtUp(index, budget));
}
