// Which pods each disruption budget selects: pkg/controller/disruption/disruption.go.
import { addTo, type BudgetFacts, groupBy } from '@planproof/kernel';
import type { Kept } from '../read/kinds.js';
import type { Pod } from '../read/pod.js';
import type { Store } from '../read/store.js';
import { type Blueprint, blueprintsOf, type DraftWorkload, isLeaving, unmodelled } from './drafts.js';
import type { Population } from './population.js';
import { LabelIndex } from './selectors.js';
import { isFinished } from './workloads.js';

export interface Budgets {
  facts: BudgetFacts[];
  of: Map<Blueprint, number[]>;
}

/** `forms` are the cluster's budgets, and then the forms that syncs give them. */
export function resolveBudgets(
  store: Store,
  forms: readonly Kept<'PodDisruptionBudget'>[],
  population: Population,
  workloads: readonly DraftWorkload[],
): Budgets {
  const indexOf = new Map(workloads.map((workload, index) => [workload, index]));
  const finishedJobPods = store.all('Pod').filter((pod) => isFinished(pod) && pod.owner?.kind === 'Job');
  const finished = new Map(
    [...groupBy(finishedJobPods, ({ namespace }) => namespace)].map(([name, pods]) => [
      name,
      new LabelIndex<Pod>(pods),
    ]),
  );
  const of = new Map<Blueprint, number[]>();

  const resolve = (form: Kept<'PodDisruptionBudget'>, index: number): BudgetFacts => {
    const {
      metadata: { namespace, name },
      spec,
      status,
    } = form;
    const selected = spec.selector
      ? population.select([namespace], spec.selector).filter((one) => !isLeaving(one))
      : [];
    for (const blueprint of selected) addTo(of, blueprint, index);
    const members = [...groupBy(selected, ({ group }) => group.workload)];
    const kinds = members.map(([{ facts }]) => facts.kind);
    const amount = spec.maxUnavailable ?? spec.minAvailable;
    const needsScale = Boolean(spec.maxUnavailable ?? amount?.percent);
    const counted = members.reduce((total, [{ facts }]) => total + (facts.kind === 'bare' ? 0 : facts.replicas), 0);
    // Finished pods are listed too, so an old Job breaks the budget for as long as its pod is kept.
    const lacksScale =
      kinds.some((kind) => kind === 'job' || kind === 'fixed') ||
      Boolean(spec.selector && finished.get(namespace)?.select(spec.selector).length) ||
      kinds.every((kind) => kind === 'bare') ||
      (kinds.includes('bare') && counted === 0) ||
      (kinds.includes('other') && status.expectedPods === 0);
    // Once the pods that have an owner are gone, the controller expects none, and then allows no disruption.
    for (const [{ facts }] of needsScale && !lacksScale ? members : [])
      if (facts.kind === 'bare') facts.unknown ??= unmodelled('ownerReferences');
    return {
      ...(store.get('PodDisruptionBudget', name, namespace) !== form && { absent: true }),
      alwaysEvictsSick: spec.unhealthyPodEvictionPolicy === 'AlwaysAllow',
      amount: amount ?? { percent: false, value: 0 },
      bound: spec.maxUnavailable ? 'maxUnavailable' : 'minAvailable',
      // With neither bound the controller expects no pod, and then allows no disruption.
      broken: !amount || (needsScale && lacksScale) || status.conditions.some(({ reason }) => reason === 'SyncFailed'),
      members: members
        .map(([workload, own]) => ({
          whole: workload.facts.kind !== 'bare' && own.length === blueprintsOf(workload).length,
          workload: indexOf.get(workload) ?? 0,
        }))
        .sort((a, b) => a.workload - b.workload),
      missingPods: needsScale && kinds.includes('other') ? Math.max(0, (status.expectedPods ?? 0) - counted) : 0,
      object: `budget/${namespace}/${name}`,
    };
  };
  return { facts: forms.map(resolve), of };
}
