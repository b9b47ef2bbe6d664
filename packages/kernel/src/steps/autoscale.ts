import { at } from '../collections.js';
import { objectsOf, type Step } from '../formats/plan.js';
import { nodeNamed, podsOn, workloadNamed } from '../state/lookup.js';
import { addCohort, addGroup } from '../state/pods.js';
import type { State, Workload } from '../state/state.js';

/** Before the first step, an autoscaler may have added pods, on any node that is open in the snapshot. */
export function autoscale(state: State, steps: readonly Step[]): void {
  for (const workload of new Set(steps.flatMap((step) => workloadsMovedBy(state, step)))) {
    const { autoscaler, replicas } = workload.facts;
    if (!autoscaler || autoscaler.max <= replicas) continue;
    const variant = workload.laterOrdinals ?? at(workload.groups, 0).variant;
    const extra = addCohort(state, addGroup(workload, variant, { isExtra: true }), variant, 'new', 0);
    extra.until = 1;
  }
}

function workloadsMovedBy(state: State, step: Step): Workload[] {
  if (step.op === 'wait') return [];
  return objectsOf(step).flatMap((object) => {
    const node = step.op === 'drain' ? nodeNamed(state, object) : undefined;
    return node ? podsOn(state, node).map(({ group }) => group.workload) : (workloadNamed(state, object) ?? []);
  });
}
