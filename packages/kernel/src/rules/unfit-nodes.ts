// No new pod can land on a node where it never runs: one of another OS, without its CSI driver, or on its way out.
import { poolAt } from '../state/lookup.js';
import type { Cohort, State } from '../state/state.js';
import { mayBeOn } from '../state/whereabouts.js';
import { type Findings, fail, type Rule } from './rule.js';

export const unfitNodes: Rule = {
  *awaits({ cohorts }, state) {
    for (const cohort of cohorts) yield* check(state, cohort);
  },

  // After the drain, nothing shows that it can have been there.
  *drains({ pods }, state) {
    for (const one of pods) if (!one.node && one.state === 'new' && one.until === Infinity) yield* check(state, one);
  },
};

function* check(state: State, cohort: Cohort): Findings {
  for (const { pool, cause, name } of cohort.shape.unfit ?? []) {
    const related = poolAt(state, pool)
      .nodes.filter((node) => mayBeOn(state, cohort, node))
      .map(({ object }) => object);
    if (related.length > 0) yield fail(cause, cohort.group.workload.facts.object, { related, ...(name && { name }) });
  }
}
