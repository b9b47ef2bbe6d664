// No new pod can land on a node where it never runs: one of another OS, without its CSI driver, or on its way out.
import { poolAt } from '../state/lookup.js';
import { mayBeOn } from '../state/whereabouts.js';
import { fail, type Rule } from './rule.js';

export const unfitNodes: Rule = {
  *awaits({ cohorts }, state) {
    for (const cohort of cohorts) {
      for (const { pool, cause, name } of cohort.shape.unfit ?? []) {
        const related = poolAt(state, pool)
          .nodes.filter((node) => mayBeOn(state, cohort, node))
          .map(({ object }) => object);
        if (related.length > 0)
          yield fail(cause, cohort.group.workload.facts.object, { related, ...(name && { name }) });
      }
    }
  },
};
